// The AVX-512 backend (F, BW, DQ, VL, VBMI, VBMI2, IFMA). It borrows AES from AVX2.
#ifndef DL_AVX512_H
#define DL_AVX512_H

#include "kernels/kernels.h"

extern const dl_keccak_kernels dl_avx512_keccak;
extern const dl_transform_kernels dl_avx512_transform;
extern const dl_challenge_kernels dl_avx512_challenge;
extern const dl_sampling_kernels dl_avx512_sampling;
extern const dl_rounding_kernels dl_avx512_rounding;
extern const dl_packing_kernels dl_avx512_packing;

extern const dl_keccak_kernels dl_avx512_keccak_by_words;
extern const dl_transform_kernels dl_avx512_transform_without_ifma;

// Keccak-f in 256-bit registers: on lanes 0 to 3 of eight-wide states, and on a lone state.
void dl_avx512_permute_four(uint64_t *states);
void dl_avx512_permute_words(uint64_t state[DL_KECCAK_WORDS]);
// On a lone state, with a plane to a 512-bit register.
void dl_avx512_permute_planes(uint64_t state[DL_KECCAK_WORDS]);

#endif
