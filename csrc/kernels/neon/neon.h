// The NEON backend, for little-endian AArch64. The AES and SHA-3 groups need their extensions.
#ifndef DL_NEON_H
#define DL_NEON_H

#include "kernels/kernels.h"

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
