// Shorthand for the AVX2 kernels. No load or store here needs alignment.
#ifndef DL_AVX2_VECTOR_H
#define DL_AVX2_VECTOR_H

#include <immintrin.h>

#include "kernels/avx2/avx2.h"

typedef __m256i vector;

enum { LANES = 8 };

// DL_OPAQUE for a vector. It is only ever a hint.
#if defined(__GNUC__) || defined(__clang__)
#define DL_OPAQUE_VECTOR(value) __asm__("" : "+x"(value))
#else
#define DL_OPAQUE_VECTOR(value) ((void)0)
#endif

DL_INLINE vector load(const void *from) { return _mm256_loadu_si256(from); }
DL_INLINE void store(void *to, vector v) { _mm256_storeu_si256(to, v); }
DL_INLINE vector splat(int32_t x) { return _mm256_set1_epi32(x); }
DL_INLINE vector add(vector a, vector b) { return _mm256_add_epi32(a, b); }
DL_INLINE vector sub(vector a, vector b) { return _mm256_sub_epi32(a, b); }
DL_INLINE vector exclusive_or(vector a, vector b) { return _mm256_xor_si256(a, b); }
DL_INLINE vector and_bits(vector a, vector b) { return _mm256_and_si256(a, b); }
DL_INLINE vector shift_right(vector a, int count) { return _mm256_srai_epi32(a, count); }

DL_INLINE vector splat_bytes(unsigned x) { return _mm256_set1_epi8((char)x); }
DL_INLINE vector add_bytes(vector a, vector b) { return _mm256_add_epi8(a, b); }
DL_INLINE vector sub_bytes(vector a, vector b) { return _mm256_sub_epi8(a, b); }

// These shift zeros into each 16-bit half of a lane.
DL_INLINE vector shift_halves_left(vector a, int count) { return _mm256_slli_epi16(a, count); }
DL_INLINE vector shift_halves_right(vector a, int count) { return _mm256_srli_epi16(a, count); }

// In each lane, the dot product of the signed 16-bit halves.
DL_INLINE vector dot_halves(vector a, vector b) { return _mm256_madd_epi16(a, b); }
DL_INLINE vector add_dot_halves(vector sum, vector a, vector b) {
  return add(sum, dot_halves(a, b));
}

DL_INLINE vector load_halves(const void *low, const void *high) {
  return _mm256_inserti128_si256(_mm256_castsi128_si256(_mm_loadu_si128(low)),
                                 _mm_loadu_si128(high), 1);
}

DL_INLINE void store_halves(void *low, void *high, vector v) {
  _mm_storeu_si128(low, _mm256_castsi256_si128(v));
  _mm_storeu_si128(high, _mm256_extracti128_si256(v, 1));
}

DL_INLINE vector load_signed_bytes(const void *from) {
  return _mm256_cvtepi8_epi32(_mm_loadl_epi64(from));
}

// Four vectors of values in [-128, 128) as 32 bytes, in order.
DL_INLINE vector narrow_to_bytes(const vector v[4]) {
  const vector mixed =
      _mm256_packs_epi16(_mm256_packs_epi32(v[0], v[1]), _mm256_packs_epi32(v[2], v[3]));
  return _mm256_permutevar8x32_epi32(mixed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

DL_INLINE vector load_narrowed(const int32_t *from) {
  const vector wide[4] = {load(from), load(from + 8), load(from + 16), load(from + 24)};
  return narrow_to_bytes(wide);
}

// From (-q, 2 q) to [0, 2 q), leaving what is not negative.
DL_INLINE vector lift_negatives(vector a) { return _mm256_min_epu32(a, add(a, splat(DL_Q))); }

// From [0, 2 q) to [0, q).
DL_INLINE vector reduce_once(vector a) { return _mm256_min_epu32(a, sub(a, splat(DL_Q))); }

DL_INLINE vector max_magnitude(vector so_far, vector a) {
  return _mm256_max_epi32(so_far, _mm256_abs_epi32(a));
}

DL_INLINE bool any_reaches(vector magnitudes, int32_t bound) {
  return _mm256_movemask_epi8(_mm256_cmpgt_epi32(magnitudes, splat(bound - 1))) != 0;
}

#endif
