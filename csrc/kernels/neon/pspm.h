// The last step of PSPM: widening the product, and the norm check. `length` is a constant.
#ifndef DL_NEON_PSPM_H
#define DL_NEON_PSPM_H

#include "kernels/neon/vector.h"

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

#endif
