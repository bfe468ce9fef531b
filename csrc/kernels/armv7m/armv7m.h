// The backend for Cortex-M3 and Cortex-M4. Which of the two is decided when it is compiled.
//
// The M4 has the DSP extension, and multiplies in constant time. The M3's long multiplies (smull,
// umull, smlal, umlal) end early on small operands, so only transform_vartime.c may use them.
#ifndef DL_ARMV7M_H
#define DL_ARMV7M_H

#include "kernels/kernels.h"

#if defined(__ARM_FEATURE_DSP)
#define DL_CORTEX_M4 1
#define DL_ARMV7M_NAME "cortex-m4"
#else
#define DL_CORTEX_M4 0
#define DL_ARMV7M_NAME "cortex-m3"
#endif

// Lazy rotations in three rounds of four, or in every round, which takes half as much code again.
extern const dl_keccak_kernels dl_armv7m_keccak, dl_armv7m_keccak_every_round;
extern const dl_transform_kernels dl_armv7m_transform, dl_armv7m_transform_vartime;
extern const dl_stepwise_kernels dl_armv7m_stepwise;
extern const dl_challenge_kernels dl_armv7m_challenge;

// Verification needs only some members of these groups, so backend.h puts them together.
unsigned dl_armv7m_uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                   size_t length);
void dl_armv7m_pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top);
void dl_armv7m_unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top);
void dl_armv7m_pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits);

#endif
