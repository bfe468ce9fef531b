// The M4's instructions on two signed halfwords in a word, beyond those of arm_acle.h.
#ifndef DL_ARMV7M_HALFWORDS_H
#define DL_ARMV7M_HALFWORDS_H

#include <arm_acle.h>

#include "support/compiler.h"

#define DL_INSTRUCTION(name, text)                                                                 \
  DL_INLINE int32_t name(int32_t a, int32_t b) {                                                   \
    int32_t result;                                                                                \
    __asm__(text : "=r"(result) : "r"(a), "r"(b));                                                 \
    return result;                                                                                 \
  }

// The pair of the bottom halves of a and b, and the pair of their top halves.
DL_INSTRUCTION(pair_bottoms, "pkhbt %0, %1, %2, lsl #16")
DL_INSTRUCTION(pair_tops, "pkhtb %0, %2, %1, asr #16")
// Bits 16 to 47 of a times one half of b.
DL_INSTRUCTION(times_bottom, "smulwb %0, %1, %2")
DL_INSTRUCTION(times_top, "smulwt %0, %1, %2")

#endif
