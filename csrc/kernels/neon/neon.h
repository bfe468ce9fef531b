// The NEON backend, for little-endian AArch64. The AES and SHA-3 groups need their extensions.
#ifndef DL_NEON_H
#define DL_NEON_H

#include <arm_neon.h>

#include "kernels/kernels.h"

// The SHA-3 intrinsics came with GCC 8, clang 13 (Xcode 13.3) and Visual Studio 2022, in which they
// are macros. An older compiler leaves those Keccak groups out.
#if defined(__apple_build_version__)
#define DL_NEON_WITH_SHA3 (__apple_build_version__ >= 13160000)
#elif defined(__clang__)
#define DL_NEON_WITH_SHA3 (__clang_major__ >= 13)
#elif defined(__GNUC__) || defined(vxarq_u64)
#define DL_NEON_WITH_SHA3 1
#else
#define DL_NEON_WITH_SHA3 0
#endif

extern const dl_keccak_kernels dl_neon_keccak, dl_neon_keccak_sha3, dl_neon_keccak_wide_sha3;
extern const dl_aes_kernels dl_neon_aes;
extern const dl_transform_kernels dl_neon_transform;
extern const dl_challenge_kernels dl_neon_challenge;
extern const dl_sampling_kernels dl_neon_sampling;
extern const dl_rounding_kernels dl_neon_rounding;
extern const dl_packing_kernels dl_neon_packing;

// For both groups that are three wide.
void dl_neon_permute_one(uint64_t state[DL_KECCAK_WORDS]);
void dl_neon_read_three(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate);

#endif
