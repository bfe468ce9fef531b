// Multiplication modulo q by 16-bit dot products, for the x86 transforms. Include it after the
// backend's vector.h and its add_dot_halves.
//
// vpmaddwd reads a 32-bit lane as two signed halves. Flipping bit 15 of x gives halves (l, h) with
// l + 2^16 * h = x - 2^15. For a factor w, write w and 2^16 * w, centred modulo q, as
// 1023 * H0 + L0 and 1023 * H1 + L1, with |H| <= 2^12 and |L| <= 511. Then
//
//   w * (x - 2^15) = 1023 * P + (l * L0 + h * L1),   where P = l * H0 + h * H1.
//
// Since q = 1023 * 2^13 + 1, 1023 * 2^16 is -8 modulo q. So the halves of P, by the same flip, give
// 1023 * (P - 2^15) as a third dot product, with (1023, -8). The result is
//
//   w * x - 2^15 * (w + 1023)   modulo q.
//
// Any 32-bit x is allowed: |P| <= 2^28, and the result is within 511 * (2^15 + |h|) + 1023 * 2^15 +
// 8 * (2^12 + 1), which is below 2^26. What it lacks of w * x does not depend on x, so a transform
// built on it is affine, and one table of corrections at its end makes it exact.
#ifndef DL_HALVES_H
#define DL_HALVES_H

#include "kernels/tables.h"

// In each lane, the pairs (H0, H1) and (L0, L1).
typedef struct {
  vector high, low;
} factor;

DL_INLINE factor one_factor(const dl_split_factors *table, size_t index) {
  return (factor){splat(table->high[index]), splat(table->low[index])};
}

DL_INLINE factor lane_factors(const dl_split_factors *table, size_t index) {
  return (factor){load(table->high + index), load(table->low + index)};
}

DL_INLINE vector flip(vector x) { return exclusive_or(x, splat(1 << 15)); }

// The first and third dot products. `small` has the second.
DL_INLINE vector finish_product(vector small, vector halves, factor w) {
  const vector p = flip(dot_halves(halves, w.high));
  return add_dot_halves(small, p, splat(1023 - 8 * (1 << 16)));
}

DL_INLINE vector multiply(vector x, factor w) {
  return finish_product(dot_halves(flip(x), w.low), flip(x), w);
}

DL_INLINE vector multiply_and_add(vector x, factor w, vector addend) {
  return finish_product(add_dot_halves(addend, flip(x), w.low), flip(x), w);
}

DL_INLINE void add_and_subtract(vector *a, vector *b) {
  const vector sum = add(*a, *b);
  *b = sub(*a, *b);
  *a = sum;
}

DL_INLINE void butterfly(vector *a, vector *b, factor w) {
  *b = multiply(*b, w);
  add_and_subtract(a, b);
}

// The index of the first vector of butterfly i, when its two are `apart`.
DL_INLINE size_t first_of(size_t i, size_t apart) { return i / apart * 2 * apart + i % apart; }

// x - (x >> 23) * q, which is (x mod 2^23) + (x >> 23) * (2^13 - 1). For |x| < 2^29 that lies
// within 2^19 of [0, 2^23), and it is not negative if x is not.
DL_INLINE vector reduce_roughly(vector x) {
  return add_dot_halves(and_bits(x, splat((1 << 23) - 1)), shift_right(x, 23),
                        splat((1 << 13) - 1));
}

// Stores `count` vectors of the forward transform, from coefficient n on. The input of any layer is
// below 2^29, so |h| <= 2^13 and the layer adds less than 1.63 * 2^25. The output is then below
// 2^23 + 13.1 * 2^25 + q / 2 < 2^29. Small inputs are promised a smaller output.
DL_INLINE void finish_forward(dl_ntt_poly *out, size_t n, vector *v, size_t count, unsigned bits) {
  DL_UNROLL for (size_t i = 0; i < count; i++) {
    v[i] = add(v[i], load(dl_forward_corrections + n + LANES * i));
  }
  if (bits <= DL_D) {
    DL_UNROLL for (size_t i = 0; i < count; i++) { v[i] = reduce_roughly(v[i]); }
  }
  DL_UNROLL for (size_t i = 0; i < count; i++) { store(out->c + n + LANES * i, v[i]); }
}

// The same for the inverse transform, scaled and in [0, q). A reduced dot product is within 2.6 q.
// Three layers may double that and five add 2^26 each, so no sum reaches 2^30. The corrections lie
// in [2^26, 2^26 + q), so the scaled value is positive and below 2^28.
DL_INLINE void finish_inverse(dl_poly *out, size_t n, vector *v, size_t count,
                              const int32_t corrections[DL_N]) {
  DL_UNROLL for (size_t i = 0, m = n; i < count; i++, m += LANES) {
    v[i] = multiply_and_add(v[i], lane_factors(&dl_split_inverse_scales, m), load(corrections + m));
  }
  DL_TOUCH(out); // All the products start before the first is reduced.
  DL_UNROLL for (size_t i = 0; i < count; i++) {
    store(out->c + n + LANES * i, reduce_once(reduce_roughly(v[i])));
  }
}

#endif
