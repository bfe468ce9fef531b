// Wide products, by long multiplies or, if DL_BY_LIMBS is 1, by 16-bit limbs in constant time.
//
// The assembly keeps the compiler from finding a long multiply in the limbs, and from expanding a
// 64-bit sum into more instructions than it needs.
#ifndef DL_ARMV7M_MULTIPLY_H
#define DL_ARMV7M_MULTIPLY_H

#include "kernels/armv7m/armv7m.h"

// a + b * c and a - b * c, modulo 2^32.
DL_INLINE int32_t multiply_add(int32_t a, int32_t b, int32_t c) {
  int32_t result;
  __asm__("mla %0, %2, %3, %1" : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}

DL_INLINE int32_t multiply_subtract(int32_t a, int32_t b, int32_t c) {
  int32_t result;
  __asm__("mls %0, %2, %3, %1" : "=r"(result) : "r"(a), "r"(b), "r"(c));
  return result;
}

typedef struct {
  uint32_t low;
  int32_t high;
} wide;

#if DL_BY_LIMBS

// a * b / 2^32, within 3/4, for |a| <= 2^29 and |b| < 2^31 - 2^15. The limbs are signed, and the
// product of the low ones, at most 1/4, is left out.
DL_INLINE int32_t rounded_high_product(int32_t a, int32_t b) {
  const int32_t a_low = (int16_t)a, a_high = (a + 0x8000) >> 16;
  const int32_t b_low = (int16_t)b, b_high = (b + 0x8000) >> 16;
  const int32_t middle = multiply_add(a_low * b_high, a_high, b_low);
  return a_high * b_high + ((middle + 0x8000) >> 16);
}

DL_INLINE wide add_middle(wide sum, int32_t middle) {
  __asm__("adds %0, %0, %2, lsl #16\n\tadc %1, %1, %2, asr #16"
          : "+&r"(sum.low), "+r"(sum.high)
          : "r"(middle)
          : "cc");
  return sum;
}

// sum + a * b, exactly. The low limbs are unsigned.
DL_INLINE wide add_wide_product(wide sum, int32_t a, int32_t b) {
  const int32_t a_low = a & 0xffff, a_high = a >> 16, b_low = b & 0xffff, b_high = b >> 16;
  __asm__("adds %0, %0, %2\n\tadc %1, %1, %3"
          : "+&r"(sum.low), "+r"(sum.high)
          : "r"((uint32_t)a_low * (uint32_t)b_low), "r"(a_high * b_high)
          : "cc");
  return add_middle(add_middle(sum, a_low * b_high), a_high * b_low);
}

#else

// a * b / 2^32, within 1/2.
DL_INLINE int32_t rounded_high_product(int32_t a, int32_t b) {
  int32_t high;
#if DL_CORTEX_M4
  __asm__("smmulr %0, %1, %2" : "=r"(high) : "r"(a), "r"(b));
#else
  uint32_t low;
  __asm__("smull %0, %1, %2, %3" : "=r"(low), "=r"(high) : "r"(a), "r"(b));
  high += (int32_t)(low >> 31);
#endif
  return high;
}

DL_INLINE wide add_wide_product(wide sum, int32_t a, int32_t b) {
  __asm__("smlal %0, %1, %2, %3" : "+r"(sum.low), "+r"(sum.high) : "r"(a), "r"(b));
  return sum;
}

#endif
#endif
