// One interface to all the challenge products.
#ifndef DL_PRODUCTS_H
#define DL_PRODUCTS_H

#include "lab/kernels/methods.h"
#include "pydilithium_methods.h"
#include "support/arena.h"

// A vector of polynomials, prepared for one product. They are multiplied a group at a time: as many
// as share a word, or else one.
typedef struct {
  dl_product product;
  unsigned count;
  dl_word_layout full_group;
  size_t group_bytes;
  uint8_t *groups;
} dl_operand;

// Coefficients are within bound.
dl_operand dl_operand_take(dl_arena *arena, const dl_params *params, dl_product product,
                           unsigned count, int32_t bound);

// a / b, for small public numbers. No code that handles secrets has a division instruction, so that
// its disassembly can show that none is divided.
DL_INLINE unsigned dl_quotient_vartime(unsigned a, unsigned b) {
  unsigned quotient = 0;
  for (; a >= b; a -= b, quotient++) {
    DL_OPAQUE(a);
  }
  return quotient;
}

// The place of a polynomial in its group.
DL_INLINE unsigned dl_field_of(const dl_operand *operand, unsigned index) {
  return index - operand->full_group.count * dl_quotient_vartime(index, operand->full_group.count);
}

// The size of the group that starts with polynomial `first`.
DL_INLINE unsigned dl_group_size(const dl_operand *operand, unsigned first) {
  const unsigned left = operand->count - first;
  return left < operand->full_group.count ? left : operand->full_group.count;
}

// Takes the polynomials of that group.
void dl_group_prepare(const dl_backend *kernels, const dl_operand *operand, unsigned first,
                      const dl_poly *a);

typedef enum { DL_MOD_257, DL_MOD_769, DL_MOD_3329, DL_MOD_Q } dl_modulus;

// A challenge, and each transform of it from when it is first needed. So c * s and c * t0 share one
// if they have a modulus in common.
typedef struct {
  dl_poly products[DL_MAX_FIELDS];
  dl_ntt_poly c_hat;
  dl_small_challenge small_c_hat[DL_MOD_Q];
  dl_prepared_challenge for_pspm;
  const dl_backend *kernels;
  dl_method_kernels methods;
  const dl_challenge *c;
  unsigned transformed; // A bit for each dl_modulus.
} dl_multiplier;

DL_INLINE void dl_multiplier_start(dl_multiplier *m, const dl_suite *suite, const dl_challenge *c) {
  m->kernels = &suite->backend;
  m->methods = dl_methods_of(m->kernels);
  m->kernels->challenge->prepare_for_secrets(&m->for_pspm, c, suite->params.eta);
  m->c = c;
  m->transformed = 0;
}

// A group's products whole, or one block of them. Blocks must be asked for in order.
typedef struct {
  unsigned first;
  size_t start, length;
} dl_part;

// Leaves that part in m->products: in [0, q) from DL_NTT, else over the integers. Not for DL_PSPM8,
// whose kernels are fused with their checks.
void dl_multiply(dl_multiplier *m, const dl_operand *operand, dl_part part);

typedef struct {
  dl_poly *sum;
  int32_t bound;
} dl_checked_sum;

// Adds that part to the sums, of which there is one for each polynomial of the operand. Returns
// whether it reaches a bound, which is secret until the caller says otherwise.
bool dl_add_products_exceed(dl_multiplier *m, const dl_operand *operand, dl_part part,
                            const dl_checked_sum *sums);

#endif
