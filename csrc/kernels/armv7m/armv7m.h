// The backend for Cortex-M3 and Cortex-M4. Which of the two is decided when it is compiled.
//
// The M4 has the DSP extension, and multiplies in constant time. The M3's long multiplies (smull,
// umull, smlal, umlal) end early on small operands, so only transform_long.c may use them.
#ifndef DL_ARMV7M_H
#define DL_ARMV7M_H

#include "kernels/firmware.h"

#if defined(__ARM_FEATURE_DSP)
#define DL_CORTEX_M4 1
#define DL_ARMV7M_NAME "cortex-m4"
#else
#define DL_CORTEX_M4 0
#define DL_ARMV7M_NAME "cortex-m3"
#endif

// Lazy rotations in three rounds of four, or in every round, which takes half as much code again.
extern const dl_keccak_kernels dl_armv7m_keccak, dl_armv7m_keccak_every_round;
extern const dl_transform_kernels dl_armv7m_transform;
extern const dl_vartime_kernels dl_armv7m_vartime;
extern const dl_small_secret_kernels dl_armv7m_secrets;
extern const dl_small_t0_kernels dl_armv7m_t0;
extern const dl_sampling_kernels dl_armv7m_sampling;
extern const dl_packing_kernels dl_armv7m_packing;

// Sets every group that ML-DSA needs, so that firmware links no kernel that it does not run.
void dl_armv7m_install(dl_backend *backend);

#endif
