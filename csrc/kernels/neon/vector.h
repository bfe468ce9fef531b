// Shorthand for the NEON kernels. No load or store here needs alignment.
#ifndef DL_NEON_VECTOR_H
#define DL_NEON_VECTOR_H

#include "kernels/neon/neon.h"

typedef int32x4_t vector;

enum { LANES = 4, VECTOR_BYTES = 16 };

DL_INLINE vector load(const int32_t *from) { return vld1q_s32(from); }
DL_INLINE void store(int32_t *to, vector v) { vst1q_s32(to, v); }
DL_INLINE vector splat(int32_t x) { return vdupq_n_s32(x); }
DL_INLINE vector add(vector a, vector b) { return vaddq_s32(a, b); }
DL_INLINE vector sub(vector a, vector b) { return vsubq_s32(a, b); }

DL_INLINE void load_four(vector v[4], const int32_t *from) {
  DL_UNROLL for (size_t i = 0; i < 4; i++) { v[i] = load(from + LANES * i); }
}

DL_INLINE void store_four(int32_t *to, const vector v[4]) {
  DL_UNROLL for (size_t i = 0; i < 4; i++) { store(to + LANES * i, v[i]); }
}

DL_INLINE uint8x16_t as_bytes(vector v) { return vreinterpretq_u8_s32(v); }
DL_INLINE vector from_bytes(uint8x16_t bytes) { return vreinterpretq_s32_u8(bytes); }
DL_INLINE uint32x4_t as_unsigned(vector v) { return vreinterpretq_u32_s32(v); }
DL_INLINE vector as_signed(uint32x4_t v) { return vreinterpretq_s32_u32(v); }

// The low bytes of four vectors, in order.
DL_INLINE uint8x16_t narrow_to_bytes(const vector v[4]) {
  return vuzp1q_u8(vuzp1q_u8(as_bytes(v[0]), as_bytes(v[1])),
                   vuzp1q_u8(as_bytes(v[2]), as_bytes(v[3])));
}

DL_INLINE vector min_unsigned(vector a, vector b) {
  return as_signed(vminq_u32(as_unsigned(a), as_unsigned(b)));
}

// From (-q, q) to [0, q).
DL_INLINE vector lift_negatives(vector a) { return min_unsigned(a, add(a, splat(DL_Q))); }

// From [0, 2q) to [0, q).
DL_INLINE vector reduce_once(vector a) { return min_unsigned(a, sub(a, splat(DL_Q))); }

// Takes q from what lies above q / 2.
DL_INLINE vector centre(vector a) {
  return vmlaq_s32(a, as_signed(vcgtq_s32(a, splat(DL_Q / 2))), splat(DL_Q));
}

DL_INLINE vector max_magnitude(vector so_far, const vector v[4]) {
  const vector first = vmaxq_s32(vabsq_s32(v[0]), vabsq_s32(v[1]));
  return vmaxq_s32(so_far, vmaxq_s32(first, vmaxq_s32(vabsq_s32(v[2]), vabsq_s32(v[3]))));
}

DL_INLINE bool any_reaches(vector magnitudes, int32_t bound) {
  return vmaxvq_s32(magnitudes) >= bound;
}

#endif
