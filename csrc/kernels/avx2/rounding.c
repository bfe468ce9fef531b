#include "kernels/avx2/vector.h"

static void power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  for (size_t n = 0; n < DL_N; n += LANES) {
    const vector r = reduce_once(lift_negatives(add(load(t->c + n), load(s2->c + n))));
    const vector minus_high = _mm256_srai_epi32(sub(splat(1 << (DL_D - 1)), r), DL_D);
    store(minus_t1->c + n, minus_high);
    store(t->c + n, add(r, _mm256_slli_epi32(minus_high, DL_D)));
  }
}

static void decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  const vector reciprocal = splat(dl_decompose_reciprocal(gamma2));
  const int32_t count = dl_high_bits_count(gamma2);
  for (size_t n = 0; n < DL_N; n += 4 * LANES) {
    vector high[4];
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      int32_t *c = w->c + n + i * LANES;
      const vector r = load(c), coarse = _mm256_srli_epi32(add(r, splat(gamma2 - 1)), 9);
      high[i] = _mm256_srli_epi32(_mm256_mulhi_epu16(coarse, reciprocal), 8);
      // The top interval wraps round to 0, and its low part drops by one.
      const vector wraps = _mm256_cmpeq_epi32(high[i], splat(count));
      store(c, sub(add(r, wraps), _mm256_mullo_epi32(high[i], splat(2 * gamma2))));
    }
    const vector bytes = narrow_to_bytes(high);
    store(w1->c + n, _mm256_min_epu8(bytes, _mm256_sub_epi8(bytes, _mm256_set1_epi8((char)count))));
  }
}

static bool make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                      const dl_high_bits *w1, int32_t gamma2) {
  const vector zero = _mm256_setzero_si256();
  vector largest = zero;
  for (size_t n = 0; n < DL_N; n += LANES) {
    const vector product = load(ct0->c + n), upper = _mm256_cmpgt_epi32(product, splat(DL_Q / 2));
    const vector centred = sub(product, _mm256_and_si256(upper, splat(DL_Q)));
    largest = max_magnitude(largest, centred);
    // The high bits stay for low parts in (-gamma2, gamma2], and for -gamma2 too if w1 is 0.
    const vector low = add(load(r0->c + n), centred);
    const vector lowest =
        add(splat(1 - gamma2), _mm256_cmpeq_epi32(load_signed_bytes(w1->c + n), zero));
    const vector outside = _mm256_or_si256(sub(splat(gamma2), low), sub(low, lowest));
    hint[n / 8] = (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(outside));
  }
  return any_reaches(largest, gamma2);
}

static bool exceeds(const dl_poly *a, int32_t bound) {
  vector largest = _mm256_setzero_si256();
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES) {
    largest = max_magnitude(largest, load(a->c + n));
  }
  return any_reaches(largest, bound);
}

const dl_rounding_kernels dl_avx2_rounding = {power2round_sum, decompose, make_hint, exceeds};
