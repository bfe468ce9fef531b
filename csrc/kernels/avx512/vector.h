// Shorthand for the AVX-512 kernels. No load or store here needs alignment.
#ifndef DL_AVX512_VECTOR_H
#define DL_AVX512_VECTOR_H

#include <immintrin.h>

#include "kernels/avx512/avx512.h"

typedef __m512i vector;

enum { LANES = 16 };

// DL_OPAQUE for a vector. It is only ever a hint.
#if defined(__GNUC__) || defined(__clang__)
#define DL_OPAQUE_VECTOR(value) __asm__("" : "+v"(value))
#else
#define DL_OPAQUE_VECTOR(value) ((void)0)
#endif

// Truth tables for vpternlog.
#define XOR3 0x96
#define CHI 0xd2 // a ^ (~b & c)

DL_INLINE vector load(const void *from) { return _mm512_loadu_si512(from); }
DL_INLINE void store(void *to, vector v) { _mm512_storeu_si512(to, v); }
DL_INLINE vector splat(int32_t x) { return _mm512_set1_epi32(x); }
DL_INLINE vector add(vector a, vector b) { return _mm512_add_epi32(a, b); }
DL_INLINE vector sub(vector a, vector b) { return _mm512_sub_epi32(a, b); }
DL_INLINE vector exclusive_or(vector a, vector b) { return _mm512_xor_si512(a, b); }
DL_INLINE vector and_bits(vector a, vector b) { return _mm512_and_si512(a, b); }
DL_INLINE vector shift_right(vector a, unsigned count) { return _mm512_srai_epi32(a, count); }

DL_INLINE vector splat_bytes(unsigned x) { return _mm512_set1_epi8((char)x); }
DL_INLINE vector add_bytes(vector a, vector b) { return _mm512_add_epi8(a, b); }
DL_INLINE vector sub_bytes(vector a, vector b) { return _mm512_sub_epi8(a, b); }

// These shift zeros into each 16-bit half of a lane.
DL_INLINE vector shift_halves_left(vector a, unsigned count) { return _mm512_slli_epi16(a, count); }
DL_INLINE vector shift_halves_right(vector a, unsigned count) {
  return _mm512_srli_epi16(a, count);
}

// In each lane, the dot product of the signed 16-bit halves.
DL_INLINE vector dot_halves(vector a, vector b) { return _mm512_madd_epi16(a, b); }

DL_INLINE vector lane_numbers(void) {
  return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

// `period` numbers, repeated to fill a vector.
DL_INLINE vector load_repeated(const int32_t *from, size_t period) {
  const void *bytes = from;
  return period == 1   ? splat(*from)
         : period == 2 ? _mm512_broadcastq_epi64(_mm_loadl_epi64(bytes))
         : period == 4 ? _mm512_broadcast_i32x4(_mm_loadu_si128(bytes))
         : period == 8 ? _mm512_broadcast_i64x4(_mm256_loadu_si256(bytes))
                       : load(bytes);
}

DL_INLINE vector odd_lanes(vector a) { return _mm512_shuffle_epi32(a, _MM_PERM_DDBB); }

// Shuffles the 32 lanes of a and b: a takes those at `order`, b those `step` further on.
DL_INLINE void shuffle_pair(vector *a, vector *b, vector order, int32_t step) {
  const vector first = _mm512_permutex2var_epi32(*a, order, *b);
  *b = _mm512_permutex2var_epi32(*a, add(order, splat(step)), *b);
  *a = first;
}

// A mask of the first `count` lanes, or of all. count is below 256.
DL_INLINE uint64_t first_lanes(size_t count) { return _bzhi_u64(~(uint64_t)0, (unsigned)count); }

// The one way to widen a mask. gcc 12 may spill a mask as 16 bits and read 32 back, so the upper
// half is cleared where the compiler cannot assume it to be zero.
DL_INLINE size_t count_lanes(__mmask16 mask) {
  unsigned bits = mask;
  DL_OPAQUE(bits);
  return (size_t)_mm_popcnt_u32(bits & 0xffff);
}

// Byte indices that give each lane the four bytes from its offset on.
DL_INLINE vector four_bytes_from(vector offsets) {
  return add(_mm512_mullo_epi32(offsets, splat(0x01010101)), splat(0x03020100));
}

DL_INLINE vector load_signed_bytes(const void *from) {
  return _mm512_cvtepi8_epi32(_mm_loadu_si128(from));
}

// Four vectors of values in [-128, 128) as 64 bytes, in order.
DL_INLINE vector narrow_to_bytes(const vector v[4]) {
  const vector mixed =
      _mm512_packs_epi16(_mm512_packs_epi32(v[0], v[1]), _mm512_packs_epi32(v[2], v[3]));
  return _mm512_permutexvar_epi32(
      _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), mixed);
}

DL_INLINE vector load_narrowed(const int32_t *from) {
  const vector wide[4] = {load(from), load(from + 16), load(from + 32), load(from + 48)};
  return narrow_to_bytes(wide);
}

// From [0, 2 q) to [0, q).
DL_INLINE vector reduce_once(vector a) { return _mm512_min_epu32(a, sub(a, splat(DL_Q))); }

// A norm check keeps the unsigned maximum of a + bound - 1, since abs and max share a port.
DL_INLINE vector max_offset(vector so_far, vector a, int32_t bound) {
  return _mm512_max_epu32(so_far, add(a, splat(bound - 1)));
}

DL_INLINE bool any_reaches(vector offsets, int32_t bound) {
  const __mmask16 reached = _mm512_cmpge_epu32_mask(offsets, splat(2 * bound - 1));
  return !_mm512_kortestz(reached, reached);
}

#endif
