#include <string.h>

#include "kernels/avx512/vector.h"

static void power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES) {
    vector r = add(load(t->c + n), load(s2->c + n));
    r = reduce_once(_mm512_min_epu32(r, add(r, splat(DL_Q))));
    const vector minus_high = _mm512_srai_epi32(sub(splat(1 << (DL_D - 1)), r), DL_D);
    store(minus_t1->c + n, minus_high);
    store(t->c + n, add(r, _mm512_slli_epi32(minus_high, DL_D)));
  }
}

// What decompose subtracts for each high part, looked up in registers. The top interval wraps round
// to 0, and its low part drops by one.
DL_INLINE vector multiples_from(int32_t first, int32_t gamma2) {
  const vector multiples = _mm512_mullo_epi32(add(lane_numbers(), splat(first)), splat(2 * gamma2));
  return _mm512_mask_mov_epi32(multiples, _mm512_cmpeq_epi32_mask(multiples, splat(DL_Q - 1)),
                               splat(DL_Q));
}

DL_INLINE void decompose_by(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  const vector reciprocal = splat(dl_decompose_reciprocal(gamma2));
  const int32_t count = dl_high_bits_count(gamma2);
  DL_UNROLL for (size_t n = 0; n < DL_N; n += 4 * LANES) {
    vector high[4];
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      int32_t *c = w->c + n + i * LANES;
      const vector r = load(c), coarse = _mm512_srli_epi32(add(r, splat(gamma2 - 1)), 9);
      high[i] = _mm512_srli_epi32(_mm512_mulhi_epu16(coarse, reciprocal), 8);
      vector multiple =
          _mm512_permutex2var_epi32(multiples_from(0, gamma2), high[i], multiples_from(16, gamma2));
      if (count >= 32) {
        multiple =
            _mm512_mask_permutexvar_epi32(multiple, _mm512_test_epi32_mask(high[i], splat(32)),
                                          high[i], multiples_from(32, gamma2));
      }
      store(c, sub(r, multiple));
    }
    const vector bytes = narrow_to_bytes(high);
    store(w1->c + n, _mm512_min_epu8(bytes, _mm512_sub_epi8(bytes, _mm512_set1_epi8((char)count))));
  }
}

static void decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  if (gamma2 == DL_GAMMA2_88) {
    decompose_by(w1, w, DL_GAMMA2_88);
  } else {
    decompose_by(w1, w, DL_GAMMA2_32);
  }
}

static bool make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                      const dl_high_bits *w1, int32_t gamma2) {
  vector largest = _mm512_setzero_si512();
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES) {
    const vector product = load(ct0->c + n);
    const __mmask16 upper = _mm512_cmpgt_epi32_mask(product, splat(DL_Q / 2));
    const vector centred = _mm512_mask_sub_epi32(product, upper, product, splat(DL_Q));
    largest = max_offset(largest, centred, gamma2);
    // The high bits stay for low parts in (-gamma2, gamma2], and for -gamma2 too if w1 is 0.
    const vector low = add(load(r0->c + n), centred);
    const vector lowest =
        sub(_mm512_min_epi32(load_signed_bytes(w1->c + n), splat(1)), splat(gamma2));
    const uint16_t outside =
        _mm512_movepi32_mask(_mm512_or_si512(sub(splat(gamma2), low), sub(low, lowest)));
    memcpy(hint + n / 8, &outside, sizeof outside);
  }
  return any_reaches(largest, gamma2);
}

static bool exceeds(const dl_poly *a, int32_t bound) {
  vector largest = _mm512_setzero_si512();
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES) {
    largest = max_offset(largest, load(a->c + n), bound);
  }
  return any_reaches(largest, bound);
}

const dl_rounding_kernels dl_avx512_rounding = {power2round_sum, decompose, make_hint, exceeds};
