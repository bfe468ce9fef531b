// Shorthand for the vector kernels. No load or store here needs alignment.
//
// Lane 0 is at the lowest address and is the register's "high" end; within a lane, the first byte
// is the most significant.
#ifndef DL_Z15_VECTOR_H
#define DL_Z15_VECTOR_H

#include <string.h>
#include <vecintrin.h>

#include "kernels/z15/z15.h"

typedef __vector signed char i8x16;
typedef __vector unsigned char u8x16;
typedef __vector signed short i16x8;
typedef __vector unsigned short u16x8;
typedef __vector signed int i32x4;
typedef __vector unsigned int u32x4;
typedef __vector signed long long i64x2;
typedef __vector unsigned long long u64x2;

enum { LANES = 4, VECTOR_BYTES = 16 };

DL_INLINE u8x16 load_bytes(const void *from) { return vec_xl(0, (const uint8_t *)from); }
DL_INLINE void store_bytes(void *to, u8x16 v) { vec_xst(v, 0, (uint8_t *)to); }
DL_INLINE i32x4 load(const int32_t *from) { return vec_xl(0, from); }
DL_INLINE void store(int32_t *to, i32x4 v) { vec_xst(v, 0, to); }
DL_INLINE i32x4 splat(int32_t x) { return vec_splats(x); }

// These two touch `length` bytes, which is not 0, or 16 if it is more. The rest loads as zeros.
DL_INLINE u8x16 load_part(const uint8_t *from, size_t length) {
  return vec_load_len(from, (unsigned)length - 1);
}

DL_INLINE void store_part(void *to, u8x16 v, size_t length) {
  vec_store_len(v, (uint8_t *)to, (unsigned)length - 1);
}

// a * b + c modulo 2^32.
DL_INLINE i32x4 multiply_add(i32x4 a, i32x4 b, i32x4 c) {
  return (i32x4)vec_mladd((u32x4)a, (u32x4)b, (u32x4)c);
}

// Four vectors of values in [-128, 128) as 16 bytes, in order.
DL_INLINE u8x16 narrow_to_bytes(const i32x4 v[4]) {
  return (u8x16)vec_pack(vec_pack(v[0], v[1]), vec_pack(v[2], v[3]));
}

DL_INLINE void widen_halves(i32x4 v[4], i16x8 first, i16x8 second) {
  v[0] = vec_unpackh(first), v[1] = vec_unpackl(first);
  v[2] = vec_unpackh(second), v[3] = vec_unpackl(second);
}

DL_INLINE void widen_bytes(i32x4 v[4], i8x16 bytes) {
  widen_halves(v, vec_unpackh(bytes), vec_unpackl(bytes));
}

DL_INLINE i32x4 min_unsigned(i32x4 a, i32x4 b) { return (i32x4)vec_min((u32x4)a, (u32x4)b); }

// From [0, 2 q) to [0, q).
DL_INLINE i32x4 reduce_once(i32x4 a) { return min_unsigned(a, a - splat(DL_Q)); }

// Modulo 2^32.
DL_INLINE uint32_t sum_of_lanes(u32x4 v) { return ((u32x4)vec_sum_u128(v, (u32x4){0}))[3]; }

DL_INLINE i32x4 max_magnitude(i32x4 so_far, i32x4 a) { return vec_max(so_far, vec_abs(a)); }

// Without the condition code, which a compiler may turn into a value by a branch.
DL_INLINE bool any_reaches(i32x4 magnitudes, int32_t bound) {
  return sum_of_lanes((u32x4)(magnitudes > splat(bound - 1))) >> 31;
}

#endif
