// What vector_reductions.h needs, but for the tailored reduction itself. The whole polynomial is in
// sixteen registers, so each of its passes runs once.
#ifndef DL_AVX512_REDUCTIONS_H
#define DL_AVX512_REDUCTIONS_H

#include "kernels/avx512/vector.h"
#include "lab/kernels/avx512/methods.h"

enum { HELD = 16, EVEN_LANES = 0x5555, ODD_LANES = 0xaaaa };

DL_INLINE vector wide_product(vector a, vector b) { return _mm512_mul_epi32(a, b); }
DL_INLINE vector low_product(vector a, vector b) { return _mm512_mullo_epi32(a, b); }
DL_INLINE vector add_words(vector a, vector b) { return _mm512_add_epi64(a, b); }
DL_INLINE vector sub_words(vector a, vector b) { return _mm512_sub_epi64(a, b); }

DL_INLINE vector low_lanes(vector even, vector odd) {
  return _mm512_mask_shuffle_epi32(even, ODD_LANES, odd, _MM_PERM_CCAA);
}

DL_INLINE vector high_lanes(vector even, vector odd) {
  return _mm512_mask_shuffle_epi32(odd, EVEN_LANES, even, _MM_PERM_DDBB);
}

// Lane i of a stays, unless i & d: then it takes lane i - d of b.
DL_INLINE void exchange(vector *a, vector *b, int d) {
  const vector moves = and_bits(lane_numbers(), splat(d));
  shuffle_pair(a, b, add(lane_numbers(), low_product(moves, splat(LANES / d - 1))), d);
}

DL_INLINE void interleave(vector *a, vector *b) {
  shuffle_pair(a, b, _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23), 8);
}

DL_INLINE void deinterleave(vector *a, vector *b) {
  shuffle_pair(a, b, add(lane_numbers(), lane_numbers()), 1);
}

#endif
