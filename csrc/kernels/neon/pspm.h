// Byte-lane PSPM-TEE on `length` coefficients from `start` on. length is a constant.
#ifndef DL_NEON_PSPM_H
#define DL_NEON_PSPM_H

#include "kernels/neon/vector.h"

// The product with some terms, as signed bytes.
DL_INLINE void sum_terms(int8_t *product, const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count, size_t start, size_t length) {
  uint8x16_t sums[DL_N / VECTOR_BYTES];
  DL_UNROLL for (size_t i = 0; i < length / VECTOR_BYTES; i++) {
    sums[i] = vdupq_n_u8((uint8_t)(0 - count * eta));
  }
  DL_NO_UNROLL for (const uint16_t *term = terms; term < terms + count; term++) {
    const uint8_t *run = dl_pspm_run(s, *term) + start;
    DL_OPAQUE(run); // From one base register, the loads go in pairs.
    DL_UNROLL for (size_t i = 0; i < length / VECTOR_BYTES; i++) {
      sums[i] = vaddq_u8(sums[i], vld1q_u8(run + VECTOR_BYTES * i));
    }
  }
  DL_UNROLL for (size_t i = 0; i < length / VECTOR_BYTES; i++) {
    vst1q_s8(product + VECTOR_BYTES * i, vreinterpretq_s8_u8(sums[i]));
  }
}

// Adds one part of the product, or two that lie end to end.
DL_INLINE bool add_parts_exceeds(int32_t *sum, const int8_t *parts, bool two, size_t length,
                                 int32_t bound) {
  vector largest = splat(0);
  DL_NO_UNROLL for (size_t n = 0; n < length; n += VECTOR_BYTES) {
    const int8x16_t first = vld1q_s8(parts + n), second = vld1q_s8(parts + two * length + n);
    const int16x8_t low =
        two ? vaddl_s8(vget_low_s8(first), vget_low_s8(second)) : vmovl_s8(vget_low_s8(first));
    const int16x8_t high = two ? vaddl_high_s8(first, second) : vmovl_high_s8(first);
    int32_t *c = sum + n;
    const vector total[4] = {
        vaddw_s16(load(c), vget_low_s16(low)), vaddw_high_s16(load(c + 4), low),
        vaddw_s16(load(c + 8), vget_low_s16(high)), vaddw_high_s16(load(c + 12), high)};
    store_four(c, total);
    largest = max_magnitude(largest, total);
  }
  return any_reaches(largest, bound);
}

DL_INLINE bool add_range_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                 const dl_challenge *c, size_t start, size_t length,
                                 int32_t bound) {
  int8_t parts[2 * DL_N];
  const unsigned most = dl_pspm_terms_per_sum(eta);
  sum_terms(parts, s, eta, c->terms, c->tau < most ? c->tau : most, start, length);
  if (c->tau <= most) {
    return add_parts_exceeds(sum->c + start, parts, false, length, bound);
  }
  sum_terms(parts + length, s, eta, c->terms + most, c->tau - most, start, length);
  return add_parts_exceeds(sum->c + start, parts, true, length, bound);
}

#endif
