// What the two groups of 32-bit transforms share, on the products of multiply.h and the factors of
// tables.h.
//
// Shoup's quotient is rounded here, so for |a| <= 2^29 a product lies within 7/8 q on either side
// of zero. The forward transform therefore stays within 2^23 + 7 q.
#ifndef DL_ARMV7M_TRANSFORM_H
#define DL_ARMV7M_TRANSFORM_H

#include "kernels/armv7m/layers.h"
#include "kernels/armv7m/multiply.h"
#include "kernels/tables.h"
#include "support/secrets.h"

// Eight words leave too few registers for the limbs.
enum { MERGED = DL_BY_LIMBS ? 2 : 3 };

// sum + a * the factor
DL_INLINE int32_t add_multiple(int32_t sum, int32_t a, const dl_factors *table, size_t index) {
  const int32_t quotient = rounded_high_product(a, table->quotient[index]);
  return multiply_subtract(multiply_add(sum, a, table->value[index]), quotient, DL_Q);
}

DL_INLINE void butterfly(int32_t *a, int32_t *b, const dl_factors *table, size_t index) {
  const int32_t sum = add_multiple(*a, *b, table, index);
  *b = 2 * *a - sum;
  *a = sum;
}

DL_INLINE void forward_butterfly(int32_t *a, int32_t *b, dl_place at, const void *roots) {
  butterfly(a, b, roots, dl_root_index(at));
}

// x / 2^32 modulo q, within |x| / 2^32 + q / 2.
DL_INLINE int32_t montgomery_reduce(wide x) {
  return add_wide_product(x, (int32_t)(x.low * DL_Q_INVERSE), -DL_Q).high;
}

DL_INLINE void forward_transform(dl_ntt_poly *out, const dl_poly *in) {
  const dl_layers how = {DL_N, false, forward_butterfly, NULL, &dl_forward_roots};
  if (MERGED == 3) {
    dl_run_layers(how, out->c, in->c, 32, 3);
    dl_run_layers(how, out->c, out->c, 4, 3);
  } else {
    dl_run_layers(how, out->c, in->c, 64, 2);
    dl_run_layers(how, out->c, out->c, 16, 2);
    dl_run_layers(how, out->c, out->c, 4, 2);
  }
  dl_run_layers(how, out->c, out->c, 1, 2);
}

// Reduced once for the whole row, so within 2.6 q.
DL_INLINE void dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b, unsigned count) {
  enum { ABREAST = DL_BY_LIMBS ? 2 : 4 };
  for (size_t n = 0; n < DL_N; n += ABREAST) {
    wide sums[ABREAST] = {{0, 0}};
    const int32_t *x = (const int32_t *)a + n, *y = (const int32_t *)b + n;
    for (const int32_t *last = x + (count - 1) * DL_N;; x += DL_N, y += DL_N) {
      DL_UNROLL for (size_t i = 0; i < ABREAST; i++) {
        sums[i] = add_wide_product(sums[i], x[i], y[i]);
      }
      if (x == last) { // One more step would point outside the arrays.
        break;
      }
    }
    DL_UNROLL for (size_t i = 0; i < ABREAST; i++) { out->c[n + i] = montgomery_reduce(sums[i]); }
  }
}

#endif
