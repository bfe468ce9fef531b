// The contracts of the kernels behind the lab's signing methods. The rules of kernels.h apply.
#ifndef DL_METHOD_KERNELS_H
#define DL_METHOD_KERNELS_H

#include "kernels/kernels.h"
#include "pydilithium_methods.h"

// Early evaluation by block works on this many coefficients at a time.
enum { DL_BLOCK = 64 };

// Packed-word PSPM

enum { DL_MAX_FIELDS = 8 };

// A word holds one coefficient of each of `count` polynomials, polynomial j from bit j * bits on.
// Their coefficients are within `bound`, and 2 * tau * bound < 2^bits, so no field ever carries.
// bits is 8 or 9 for s1 and s2, 19 for t0 and 17 for t1.
typedef struct {
  unsigned count, bits;
  int32_t bound;
} dl_word_layout;

// A table is 3 * DL_N words, aligned to 64 bytes, whose fields are bound + a, bound - a, bound + a.
// The product of a and a term of c is the run of DL_N words that starts at this index.
DL_INLINE size_t dl_word_run(uint16_t term) { return 2 * DL_N - (size_t)term; }

// The word with `value` in every field.
DL_INLINE uint64_t dl_in_each_field(dl_word_layout layout, uint32_t value) {
  uint64_t word = 0;
  for (unsigned j = 0; j < layout.count; j++) {
    word = word << layout.bits | value;
  }
  return word;
}

typedef struct {
  // Takes layout.count polynomials.
  void (*build_table)(void *table, const dl_poly *a, dl_word_layout layout);
  // Coefficients start to start + length - 1 of products[j] = c * a[j], over the integers. Both
  // numbers are multiples of DL_BLOCK. Addresses show c.
  void (*multiply)(dl_poly *products, const void *table, dl_word_layout layout,
                   const dl_challenge *c, size_t start, size_t length);
} dl_word_kernels;

// Defines a group from a file's inline build_table and multiply, whose last argument is `variant`.
#define DL_WORD_KERNELS(name, variant)                                                             \
  static void name##_build_table(void *table, const dl_poly *a, dl_word_layout layout) {           \
    build_table(table, a, layout, variant);                                                        \
  }                                                                                                \
  static void name##_multiply(dl_poly *products, const void *table, dl_word_layout layout,         \
                              const dl_challenge *c, size_t start, size_t length) {                \
    multiply(products, table, layout, c, start, length, variant);                                  \
  }                                                                                                \
  const dl_word_kernels name = {name##_build_table, name##_multiply}

// Transforms modulo a small prime p
//
// These have seven layers, and leave 128 residues of degree 1. The order and scale of what they
// store are private to a group.

typedef struct {
  _Alignas(64) int16_t c[DL_N];
} dl_small_ntt_poly;

// For each residue c0 + c1 * X modulo X^2 - root: c0, c1 and c1 * root, ready to multiply by.
typedef union {
  _Alignas(64) uint32_t words[3][DL_N / 2];
  int16_t halves[3][2][DL_N / 2];
} dl_small_challenge;

typedef struct {
  // Takes |a| <= 2^12.
  void (*transform)(dl_small_ntt_poly *out, const dl_poly *a);
  // Takes |c| <= 1, and may overwrite it.
  void (*transform_challenge)(dl_small_challenge *out, dl_poly *c);
  // c * a modulo p, with |product| <= (p - 1) / 2.
  void (*multiply)(dl_poly *product, const dl_small_ntt_poly *a, const dl_small_challenge *c);
} dl_small_ntt_kernels;

// Defines a group's functions from a file's own three, whose first argument is `ring`.
#define DL_SMALL_NTT_FUNCTIONS(p, ring)                                                            \
  static void transform_##p(dl_small_ntt_poly *out, const dl_poly *a) { transform(ring, out, a); } \
  static void transform_challenge_##p(dl_small_challenge *out, dl_poly *c) {                       \
    transform_challenge(ring, out, c);                                                             \
  }                                                                                                \
  static void multiply_##p(dl_poly *product, const dl_small_ntt_poly *a,                           \
                           const dl_small_challenge *c) {                                          \
    multiply(ring, product, a, c);                                                                 \
  }

typedef struct {
  dl_small_ntt_kernels mod769, mod3329;
  // The explicit CRT on two such products. u769 becomes the product modulo 769 * 3329, centred.
  void (*combine)(dl_poly *u769, const dl_poly *u3329);
} dl_two_prime_kernels;

// Checks on part of a polynomial
//
// Each returns whether any |sum| >= bound in that part, which is secret until the caller says
// otherwise. They take |sum| <= 2^22 and 0 < bound <= 2^23.

typedef struct {
  // sum += product, centred. Takes -q / 2 < product < q, and a multiple of DL_BLOCK for length.
  bool (*add_exceeds)(int32_t *sum, const int32_t *product, size_t length, int32_t bound);
  // add_product_exceeds of kernels.h, on the DL_BLOCK coefficients from start on.
  bool (*add_byte_lanes_exceeds)(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                 const dl_challenge *c, size_t start, int32_t bound);
} dl_block_kernels;

// Reductions modulo q, and the transforms that use them

typedef struct {
  // Reduces z = a * b, coefficient by coefficient.
  //   Montgomery's: z / 2^32 modulo q, with |out| < q. Takes |z| < 2^31 * q.
  //   Tailored:     z - floor(z / 2^23) * q, with |out| < 2^30 + 2^23. Takes |z| <= 2^40.
  void (*multiply)(dl_poly *out, const dl_poly *a, const dl_poly *b);
  // Only the first forward layer can have the tailored reduction. All others have Montgomery's.
  dl_transform_kernels transform;
} dl_reduction_kernels;

// An instruction set's kernels. It sets the groups that it improves on, and `fallback` has the
// rest.
typedef struct dl_method_kernels {
  const char *name;
  const struct dl_method_kernels *fallback;
  const dl_word_kernels *words64, *words32;         // Of uint64_t and of uint32_t.
  const dl_word_kernels *index, *index_nonnegative; // One polynomial, in a table of their own form.
  const dl_two_prime_kernels *two_primes;
  const dl_small_ntt_kernels *mod257;
  const dl_block_kernels *blocks;
  const dl_reduction_kernels *montgomery, *tailored;
} dl_method_kernels;

// clang-format off
#define DL_EACH_METHOD_GROUP(apply)                                                                \
  apply(words64) apply(words32) apply(index) apply(index_nonnegative) apply(two_primes)            \
  apply(mod257) apply(blocks) apply(montgomery) apply(tailored)
// clang-format on

extern const dl_method_kernels dl_portable_methods, dl_avx2_methods, dl_avx512_methods,
    dl_ifma_methods, dl_neon_methods;

// Those that go with a backend's name, with every group set.
dl_method_kernels dl_methods_of(const dl_backend *backend);

DL_INLINE const dl_reduction_kernels *dl_reduction_of(const dl_backend *backend,
                                                      dl_reduction reduction) {
  const dl_method_kernels methods = dl_methods_of(backend);
  return reduction == DL_TAILORED ? methods.tailored : methods.montgomery;
}

#endif
