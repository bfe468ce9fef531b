// The AVX-512 backend (F, BW, DQ, VL, VBMI, VBMI2, IFMA). It borrows AES from AVX2.
#ifndef DL_AVX512_H
#define DL_AVX512_H

#include "kernels/avx2/avx2.h"

enum {
  // What Skylake-X and Cascade Lake have, and all but sampling, packing and VNNI need.
  DL_AVX512VL_NEEDS = DL_AVX2_NEEDS | 1 << DL_CPU_AVX512_F | 1 << DL_CPU_AVX512_BW |
                      1 << DL_CPU_AVX512_DQ | 1 << DL_CPU_AVX512_VL,
  DL_AVX512_NEEDS = DL_AVX512VL_NEEDS | 1 << DL_CPU_AVX512_VBMI | 1 << DL_CPU_AVX512_VBMI2 |
                    1 << DL_CPU_AVX512_IFMA
};

extern const dl_keccak_kernels dl_avx512_keccak_planes, dl_avx512_keccak_words,
    dl_avx512_keccak_scalar, dl_avx512_keccak_zen5, dl_avx512vl_keccak;
extern const dl_transform_kernels dl_avx512_transform, dl_avx512_transform_vnni;
extern const dl_challenge_kernels dl_avx512_challenge;
extern const dl_sampling_kernels dl_avx512_sampling;
extern const dl_rounding_kernels dl_avx512_rounding;
extern const dl_packing_kernels dl_avx512_packing;

// Keccak-f in 256-bit registers: on lanes 0 to 3 of eight-wide states, and on a lone state.
void dl_avx512_permute_four(uint64_t *states);
void dl_avx512_permute_words(uint64_t state[DL_KECCAK_WORDS]);
// On a lone state, with a plane to a 512-bit register.
void dl_avx512_permute_planes(uint64_t state[DL_KECCAK_WORDS]);

#endif
