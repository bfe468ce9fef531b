// The contract of every kernel. Each backend meets it for the groups that it supplies.
//
// Kernels run in constant time unless their contract says what they may show. They read and write
// exactly the bytes stated, and arguments do not overlap unless stated.
#ifndef DL_KERNELS_H
#define DL_KERNELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "support/target.h"

enum {
  DL_N = 256,
  DL_Q = 8380417,
  DL_Q_INVERSE = 58728449, // q^-1 mod 2^32
  DL_D = 13,
  DL_GAMMA2_88 = (DL_Q - 1) / 88,
  DL_GAMMA2_32 = (DL_Q - 1) / 32,
  DL_MAX_TAU = 60
};

typedef struct {
  _Alignas(DL_ALIGNMENT) int32_t c[DL_N];
} dl_poly;

// On every backend these are FIPS 204's values modulo q, in its order, with no Montgomery factor.
typedef struct {
  _Alignas(DL_ALIGNMENT) int32_t c[DL_N];
} dl_ntt_poly;

// The input of a transform that will be computed in place.
DL_INLINE dl_poly *dl_before_ntt(dl_ntt_poly *result) { return (dl_poly *)result; }

// w1, a byte for each coefficient.
typedef struct {
  _Alignas(DL_ALIGNMENT) uint8_t c[DL_N];
} dl_high_bits;

// Keccak

enum { DL_KECCAK_WORDS = 25, DL_SHAKE128_RATE = 168, DL_SHAKE256_RATE = 136 };

// Hardware or assembly that runs whole sponges. The state starts as zeros, and its byte order is
// private. Output lengths are multiples of the rate, and not zero.
typedef struct {
  // Absorbs a multiple of the rate.
  void (*absorb)(uint64_t state[DL_KECCAK_WORDS], size_t rate, const uint8_t *in, size_t length);
  // Absorbs any length, pads, and squeezes.
  void (*finish)(uint64_t state[DL_KECCAK_WORDS], size_t rate, const uint8_t *in, size_t length,
                 uint8_t *out, size_t out_length);
  // Squeezes on after finish.
  void (*squeeze)(uint64_t state[DL_KECCAK_WORDS], size_t rate, uint8_t *out, size_t out_length);
} dl_shake_kernels;

typedef struct dl_keccak_kernels {
  // States that permute_lanes can hold, up to DL_MAX_LANES. With 1, only permute is set.
  unsigned width;
  // Running this many lanes costs little more than running one.
  unsigned cheap_width;

  // Keccak-f[1600] on one state.
  void (*permute)(uint64_t state[DL_KECCAK_WORDS]);
  // The same on at least the first `lanes` states; the others may change. Word i of lane j is
  // states[i * width + j], and states is aligned to 64 bytes.
  void (*permute_lanes)(uint64_t *states, unsigned lanes);
  // Writes the first `rate` bytes of lane j to out[j], for at least the first `lanes` lanes. All
  // `width` pointers are valid, and some may be equal.
  void (*read_lanes)(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate);

  // If set, width is 1, and sponges run on these rather than on permute.
  const dl_shake_kernels *shake;
} dl_keccak_kernels;

// AES

enum { DL_AES_BLOCK = 16, DL_AES_KEY_BYTES = 32 };

typedef struct dl_aes_kernels {
  // AES-256 of `blocks` counter blocks: the nonce in two little-endian bytes, ten zeros, and a
  // big-endian count that starts at first_block.
  void (*keystream)(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                    uint16_t nonce, uint32_t first_block);
} dl_aes_kernels;

// Transforms

enum { DL_MAX_COLUMNS = 8 };

// The transforms of c, t0 and t1 are multiplied by each other, so theirs is the tighter bound. All
// others meet entries of the matrix, which are below q.
DL_INLINE int32_t dl_ntt_bound(unsigned bits) { return bits <= DL_D ? 1 << 27 : 1 << 29; }

typedef struct dl_transform_kernels {
  // Algorithm 41. Takes |in| <= 2^bits, for bits <= 23, and gives |out| < dl_ntt_bound(bits).
  // in and out may be the same memory.
  void (*ntt)(dl_ntt_poly *out, const dl_poly *in, unsigned bits);
  // A row of a matrix product, followed by Algorithm 42: NTT^-1(sum of a[j] * b[j]), in [0, q).
  // Takes 1 <= count <= DL_MAX_COLUMNS and, at each coefficient, sum of |a[j] * b[j]| <= 2^56.
  void (*inverse_ntt_of_dot)(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                             unsigned count);
} dl_transform_kernels;

// inverse_ntt_of_dot in steps, with its limits, for a row that is never whole in memory. It may
// take variable time. The sum starts as zeros, has a private form, and becomes the result in place.
typedef struct dl_stepwise_kernels {
  void (*add_product_vartime)(dl_poly *sum, const dl_ntt_poly *a, const dl_ntt_poly *b);
  void (*inverse_ntt_of_sum_vartime)(dl_poly *sum);
} dl_stepwise_kernels;

// Challenge products

// c as a list of terms. Bits 0 to 7 of a term are its power of X; bit 8 is set for a minus sign.
typedef struct {
  unsigned tau;
  uint16_t terms[DL_MAX_TAU];
} dl_challenge;

// scale * c, with all its coefficients.
DL_INLINE void dl_challenge_to_poly(dl_poly *out, const dl_challenge *c, int32_t scale) {
  size_t size = sizeof *out;
  DL_OPAQUE(size); // The library's memset is faster than what compilers inline.
  memset(out, 0, size);
  for (unsigned t = 0; t < c->tau; t++) {
    out->c[c->terms[t] % DL_N] += scale - 2 * scale * (c->terms[t] / DL_N);
  }
}

// A secret s for byte-lane PSPM: the bytes eta + s, eta - s, eta + s. The product of s and any term
// of c is a run of 256 of them.
//
// Each fits a nibble, so a group may pack the table: byte i then has in its high nibble the value
// of byte (i + 128) mod 512, and a run of 128 bytes holds the whole product.
typedef struct {
  _Alignas(DL_ALIGNMENT) uint8_t bytes[3 * DL_N];
} dl_pspm_table;

// With eta 2, the sum of three terms still fits a nibble.
enum { DL_PACKED_RUN = DL_N / 2, DL_TERMS_PER_NIBBLE = 3 };

DL_INLINE const uint8_t *dl_pspm_run(const dl_pspm_table *table, uint16_t term) {
  const uint8_t *unshifted = table->bytes + 2 * DL_N;
  DL_OPAQUE(unshifted); // Keeps a term's address to one subtraction.
  return unshifted - term;
}

// How many terms can be summed in a byte: 2 * eta * terms <= 255.
DL_INLINE unsigned dl_pspm_terms_per_sum(unsigned eta) { return eta == 2 ? 63 : 31; }

// The operands, prepared. Which member is in use is private to the group: PSPM and the NTT modulo
// q, or residues from transforms modulo small primes.
typedef union {
  dl_pspm_table pspm;
  int16_t residues[DL_N];
  int32_t residue_pairs[DL_N / 2];
} dl_prepared_secret;

typedef union {
  dl_ntt_poly ntt;
  int16_t residues[2][DL_N];
} dl_prepared_t0;

typedef struct {
  union {
    dl_challenge terms;
    int32_t residues[3 * DL_N / 2];
  } for_secrets;
  union {
    dl_ntt_poly ntt;
    int32_t residues[3 * DL_N / 2];
  } for_t0;
} dl_prepared_challenge;

// Addresses may show c. Takes eta 2 with tau <= 60, or eta 4 with tau <= 49. The products with t0
// may use the backend's transform group.
typedef struct dl_challenge_kernels {
  // Takes |s| <= eta.
  void (*prepare_secret)(dl_prepared_secret *out, const dl_poly *s, unsigned eta);
  void (*prepare_for_secrets)(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta);
  // sum += c * s. Returns whether any |sum| >= bound, which is secret until the caller says
  // otherwise. Takes |sum| <= 2^23 and 0 < bound <= 2^23.
  bool (*add_product_exceeds)(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                              const dl_prepared_challenge *c, int32_t bound);

  // Takes |t0| <= 2^12.
  void (*prepare_t0)(dl_prepared_t0 *out, const dl_poly *t0, const dl_transform_kernels *transform);
  // Adds to what prepare_for_secrets made of the same c. Most attempts never get this far.
  void (*prepare_for_t0)(dl_prepared_challenge *out, const dl_challenge *c,
                         const dl_transform_kernels *transform);
  // c * t0, in [0, q).
  void (*multiply_t0)(dl_poly *out, const dl_prepared_t0 *t0, const dl_prepared_challenge *c,
                      const dl_transform_kernels *transform);
} dl_challenge_kernels;

// Rejection sampling
//
// Both kernels append to the `filled` coefficients already there, until the bytes run out or there
// are DL_N, and return the new count. Coefficients past that count may change.

typedef struct dl_sampling_kernels {
  // The loop of Algorithm 30, in variable time. length is a multiple of 3.
  unsigned (*uniform_vartime)(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                              size_t length);
  // The loop of Algorithm 31, for eta 2 or 4. length is a multiple of 8. Shows which candidates
  // were skipped.
  unsigned (*bounded)(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                      unsigned eta);
} dl_sampling_kernels;

// Rounding

// How many values w1 takes.
DL_INLINE int32_t dl_high_bits_count(int32_t gamma2) { return gamma2 == DL_GAMMA2_88 ? 44 : 16; }

// For r in [0, q), (((r + gamma2 - 1) >> 9) * reciprocal) >> 24 is (r + gamma2 - 1) / (2 * gamma2).
// Both factors fit 16 bits.
DL_INLINE int32_t dl_decompose_reciprocal(int32_t gamma2) {
  return gamma2 == DL_GAMMA2_88 ? 45101 : 16401;
}

typedef struct dl_rounding_kernels {
  // Algorithm 35 on t + s2, for t in [0, q) and |s2| < q. t becomes t0. t1 comes negated: that is
  // how pack writes it plainly, and how verification uses it.
  void (*power2round_sum)(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2);
  // Algorithm 36, for w in [0, q). w becomes w0.
  void (*decompose)(dl_high_bits *w1, dl_poly *w, int32_t gamma2);
  // Algorithm 39, given r0 = w0 - c * s2 with |r0| < gamma2, and c * t0 in [0, q). Sets bit i % 8
  // of hint[i / 8] for coefficient i. Returns whether any |c * t0| >= gamma2, centred; the hint is
  // meaningless then.
  bool (*make_hint)(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                    const dl_high_bits *w1, int32_t gamma2);
  // Whether any |a| >= bound. Takes |a| <= 2^23 and 0 < bound <= 2^23.
  bool (*exceeds)(const dl_poly *a, int32_t bound);
} dl_rounding_kernels;

// Packing

typedef struct dl_packing_kernels {
  // Algorithm 17: top - a, which lies in [0, 2^bits), into 32 * bits bytes.
  // bits is 3, 4, 10, 13, 18 or 20, and 0 <= top < 2^bits.
  void (*pack)(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top);
  // Algorithm 19, its inverse.
  void (*unpack)(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top);
  // One polynomial of Algorithm 28. bits is 4 or 6.
  void (*pack_w1)(uint8_t *out, const dl_high_bits *w1, unsigned bits);
} dl_packing_kernels;

#endif
