// Each step takes sixteen coefficients: four vectors of words, or one of bytes.
#include "kernels/neon/vector.h"
#include "support/bytes.h"

enum { STEP = 4 * LANES };

static void power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  for (size_t n = 0; n < DL_N; n += STEP) {
    vector r[4], s[4], minus_high[4];
    load_four(r, t->c + n);
    load_four(s, s2->c + n);
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      r[i] = reduce_once(lift_negatives(add(r[i], s[i])));
      minus_high[i] = vrshrq_n_s32(vnegq_s32(r[i]), DL_D);
      r[i] = vmlaq_s32(r[i], minus_high[i], splat(1 << DL_D));
    }
    store_four(minus_t1->c + n, minus_high);
    store_four(t->c + n, r);
  }
}

// 2^48 / (2 * gamma2), rounded down. sqdmulh by it gives r / (2 * gamma2) with 17 fractional bits,
// a little too small: enough to round a tie down, and too little to move the next r.
#define RECIPROCAL(gamma2) ((int32_t)((INT64_C(1) << 47) / (gamma2)))

static void decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  const vector reciprocal =
      splat(gamma2 == DL_GAMMA2_88 ? RECIPROCAL(DL_GAMMA2_88) : RECIPROCAL(DL_GAMMA2_32));
  const int32_t count = dl_high_bits_count(gamma2);
  for (size_t n = 0; n < DL_N; n += STEP) {
    vector r[4], high[4];
    load_four(r, w->c + n);
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      high[i] = vrshrq_n_s32(vqdmulhq_s32(r[i], reciprocal), 17);
      // The top interval wraps round to 0, and its low part drops by one.
      const vector wraps = as_signed(vceqq_s32(high[i], splat(count)));
      r[i] = vmlsq_s32(add(r[i], wraps), high[i], splat(2 * gamma2));
    }
    store_four(w->c + n, r);
    const uint8x16_t bytes = narrow_to_bytes(high);
    vst1q_u8(w1->c + n, vminq_u8(bytes, vsubq_u8(bytes, vdupq_n_u8((uint8_t)count))));
  }
}

// Sixteen bytes of all ones or zeros, as the bits of two bytes.
DL_INLINE void store_bits(uint8_t out[2], uint8x16_t masks) {
  const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  uint8x16_t bits = vandq_u8(masks, weights);
  DL_UNROLL for (int i = 0; i < 3; i++) { bits = vpaddq_u8(bits, bits); }
  const uint16_t both = vgetq_lane_u16(vreinterpretq_u16_u8(bits), 0);
  memcpy(out, &both, sizeof both);
}

static bool make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                      const dl_high_bits *w1, int32_t gamma2) {
  vector largest = splat(0);
  for (size_t n = 0; n < DL_N; n += STEP) {
    vector product[4], low[4], beyond[4], on_edge[4];
    load_four(product, ct0->c + n);
    load_four(low, r0->c + n);
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      product[i] = centre(product[i]);
      low[i] = add(low[i], product[i]);
      beyond[i] = as_signed(vcgtq_s32(vabsq_s32(low[i]), splat(gamma2)));
      on_edge[i] = as_signed(vceqq_s32(low[i], splat(-gamma2)));
    }
    largest = max_magnitude(largest, product);
    // The high bits stay for low parts in (-gamma2, gamma2], and for -gamma2 too if w1 is 0.
    const uint8x16_t falls = vtstq_u8(narrow_to_bytes(on_edge), vld1q_u8(w1->c + n));
    store_bits(hint + n / 8, vorrq_u8(narrow_to_bytes(beyond), falls));
  }
  return any_reaches(largest, gamma2);
}

static bool exceeds(const dl_poly *a, int32_t bound) {
  vector largest = splat(0);
  for (size_t n = 0; n < DL_N; n += STEP) {
    vector v[4];
    load_four(v, a->c + n);
    largest = max_magnitude(largest, v);
  }
  return any_reaches(largest, bound);
}

const dl_rounding_kernels dl_neon_rounding = {power2round_sum, decompose, make_hint, exceeds};
