#include "kernels/portable/portable.h"
#include "support/secrets.h"

// Negative exactly when |x| >= bound.
DL_INLINE int32_t outside(int32_t x, int32_t bound) { return (bound - 1 - x) | (bound - 1 + x); }

void dl_portable_power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  for (size_t n = 0; n < DL_N; n++) {
    int32_t r = t->c[n] + s2->c[n];
    r += (DL_Q & dl_negative_mask(r)) - DL_Q;
    r += DL_Q & dl_negative_mask(r);
    const int32_t high = (r + (1 << (DL_D - 1)) - 1) >> DL_D;
    minus_t1->c[n] = -high;
    t->c[n] = r - (high << DL_D);
  }
}

void dl_portable_decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  const int32_t reciprocal = dl_decompose_reciprocal(gamma2), count = dl_high_bits_count(gamma2);
  for (size_t n = 0; n < DL_N; n++) {
    const int32_t high = ((w->c[n] + gamma2 - 1) >> 9) * reciprocal >> 24;
    // The top interval wraps round to 0, and its low part drops by one.
    const int32_t wraps = dl_negative_mask(count - 1 - high);
    w->c[n] += wraps - high * 2 * gamma2;
    w1->c[n] = (uint8_t)(high & ~wraps);
  }
}

bool dl_portable_make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                           const dl_high_bits *w1, int32_t gamma2) {
  int32_t failures = 0;
  for (size_t byte = 0; byte < DL_N / 8; byte++) {
    uint32_t bits = 0;
    for (size_t bit = 0, n = 8 * byte; bit < 8; bit++, n++) {
      const int32_t centred = ct0->c[n] - (DL_Q & dl_negative_mask(DL_Q / 2 - ct0->c[n]));
      failures |= outside(centred, gamma2);
      // The high bits stay for low parts in (-gamma2, gamma2], and for -gamma2 too if w1 is 0.
      const int32_t low = r0->c[n] + centred;
      const int32_t lowest = 1 - gamma2 + dl_negative_mask(w1->c[n] - 1);
      bits |= (uint32_t)((gamma2 - low) | (low - lowest)) >> 31 << bit;
    }
    hint[byte] = (uint8_t)bits;
  }
  return dl_negative_mask(failures) & 1;
}

bool dl_portable_exceeds(const dl_poly *a, int32_t bound) {
  int32_t failures = 0;
  for (size_t n = 0; n < DL_N; n++) {
    failures |= outside(a->c[n], bound);
  }
  return dl_negative_mask(failures) & 1;
}

const dl_rounding_kernels dl_portable_rounding = {
    dl_portable_power2round_sum, dl_portable_decompose, dl_portable_make_hint, dl_portable_exceeds};
