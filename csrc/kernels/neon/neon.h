// The NEON backend, for little-endian AArch64. Two groups need an extension, as their names say.
#ifndef DL_NEON_H
#define DL_NEON_H

#include "kernels/kernels.h"

extern const dl_keccak_kernels dl_neon_keccak, dl_neon_keccak_sha3;
extern const dl_aes_kernels dl_neon_aes;
extern const dl_transform_kernels dl_neon_transform;
extern const dl_challenge_kernels dl_neon_challenge;
extern const dl_sampling_kernels dl_neon_sampling;
extern const dl_rounding_kernels dl_neon_rounding;
extern const dl_packing_kernels dl_neon_packing;

#endif
