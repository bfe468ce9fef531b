// The reductions and their transforms, in two passes over eight vectors at a time.
#include "kernels/avx2/vector.h"
#include "lab/kernels/avx2/methods.h"

enum { HELD = 8, ODD_LANES = 0xaa };

DL_INLINE vector wide_product(vector a, vector b) { return _mm256_mul_epi32(a, b); }
DL_INLINE vector add_words(vector a, vector b) { return _mm256_add_epi64(a, b); }
DL_INLINE vector sub_words(vector a, vector b) { return _mm256_sub_epi64(a, b); }
DL_INLINE vector odd_lanes(vector a) { return _mm256_shuffle_epi32(a, 0xf5); }

// Opaque, or gcc would turn a multiplication by a constant into slower shifts and additions.
DL_INLINE vector low_product(vector a, vector b) {
  DL_OPAQUE_VECTOR(b);
  return _mm256_mullo_epi32(a, b);
}

DL_INLINE vector low_lanes(vector even, vector odd) {
  return _mm256_blend_epi32(even, _mm256_slli_epi64(odd, 32), ODD_LANES);
}

DL_INLINE vector high_lanes(vector even, vector odd) {
  return _mm256_blend_epi32(odd_lanes(even), odd, ODD_LANES);
}

DL_INLINE void exchange(vector *a, vector *b, int d) {
  const vector x = *a, y = *b;
  if (d == 4) {
    *a = _mm256_permute2x128_si256(x, y, 0x20), *b = _mm256_permute2x128_si256(x, y, 0x31);
  } else if (d == 2) {
    *a = _mm256_unpacklo_epi64(x, y), *b = _mm256_unpackhi_epi64(x, y);
  } else {
    *a = low_lanes(x, y), *b = high_lanes(x, y);
  }
}

DL_INLINE void interleave(vector *a, vector *b) {
  const vector x = *a, y = *b;
  *a = _mm256_unpacklo_epi32(x, y), *b = _mm256_unpackhi_epi32(x, y);
  exchange(a, b, 4);
}

DL_INLINE void deinterleave(vector *a, vector *b) {
  exchange(a, b, 4);
  const __m256 x = _mm256_castsi256_ps(*a), y = _mm256_castsi256_ps(*b);
  *a = _mm256_castps_si256(_mm256_shuffle_ps(x, y, 0x88));
  *b = _mm256_castps_si256(_mm256_shuffle_ps(x, y, 0xdd));
}

// The paper's Algorithm 9.
DL_INLINE vector tailored_reduce(vector z) {
  return sub_words(z, wide_product(_mm256_srli_epi64(z, 23), splat(DL_Q)));
}

#include "lab/kernels/vector_reductions.h"

DL_REDUCTION_KERNELS(dl_avx2_montgomery, false);
DL_REDUCTION_KERNELS(dl_avx2_tailored, true);
