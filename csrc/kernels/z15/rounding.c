#include "kernels/z15/vector.h"

static void power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  for (size_t n = 0; n < DL_N; n += LANES) {
    i32x4 r = load(t->c + n) + load(s2->c + n);
    r = reduce_once(min_unsigned(r, r + splat(DL_Q)));
    const i32x4 minus_high = (splat(1 << (DL_D - 1)) - r) >> DL_D;
    store(minus_t1->c + n, minus_high);
    store(t->c + n, multiply_add(minus_high, splat(1 << DL_D), r));
  }
}

static void decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  // Scaled so that the high word of a product is the shift by 24.
  const i32x4 reciprocal = splat(dl_decompose_reciprocal(gamma2) << 8);
  const int32_t count = dl_high_bits_count(gamma2);
  for (size_t n = 0; n < DL_N; n += VECTOR_BYTES) {
    i32x4 high[4];
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      int32_t *c = w->c + n + i * LANES;
      const i32x4 r = load(c);
      high[i] = vec_mulh((r + splat(gamma2 - 1)) >> 9, reciprocal);
      // The top interval wraps round to 0, and its low part drops by one.
      const i32x4 wraps = (i32x4)(high[i] == splat(count));
      store(c, multiply_add(high[i], splat(-2 * gamma2), r + wraps));
    }
    const u8x16 bytes = narrow_to_bytes(high);
    store_bytes(w1->c + n, vec_min(bytes, bytes - vec_splats((uint8_t)count)));
  }
}

static bool make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                      const dl_high_bits *w1, int32_t gamma2) {
  i32x4 largest = {0};
  for (size_t n = 0; n < DL_N; n += VECTOR_BYTES) {
    i32x4 w1_is_zero[4];
    widen_bytes(w1_is_zero, (i8x16)(load_bytes(w1->c + n) == (u8x16){0}));
    u32x4 bits = {0};
    DL_UNROLL for (unsigned i = 0; i < 4; i++) {
      const i32x4 product = load(ct0->c + n + i * LANES);
      const i32x4 centred = product - ((i32x4)(product > splat(DL_Q / 2)) & splat(DL_Q));
      largest = max_magnitude(largest, centred);
      // The high bits stay for low parts in (-gamma2, gamma2], and for -gamma2 too if w1 is 0.
      const i32x4 low = load(r0->c + n + i * LANES) + centred;
      const i32x4 lowest = splat(1 - gamma2) + w1_is_zero[i];
      const u32x4 outside = (u32x4)(low > splat(gamma2)) | (u32x4)(lowest > low);
      bits |= outside & (u32x4){1, 2, 4, 8} << LANES * i;
    }
    const uint32_t sixteen = sum_of_lanes(bits);
    hint[n / 8] = (uint8_t)sixteen;
    hint[n / 8 + 1] = (uint8_t)(sixteen >> 8);
  }
  return any_reaches(largest, gamma2);
}

static bool exceeds(const dl_poly *a, int32_t bound) {
  i32x4 largest[2] = {{0}, {0}};
  DL_UNROLL for (size_t n = 0; n < DL_N; n += 2 * LANES) {
    largest[0] = max_magnitude(largest[0], load(a->c + n));
    largest[1] = max_magnitude(largest[1], load(a->c + n + LANES));
  }
  return any_reaches(vec_max(largest[0], largest[1]), bound);
}

const dl_rounding_kernels dl_z15_rounding = {power2round_sum, decompose, make_hint, exceeds};
