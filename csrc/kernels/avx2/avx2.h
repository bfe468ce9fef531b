// The AVX2 backend. It also uses BMI1, BMI2 and POPCNT, and its AES group needs AES-NI.
#ifndef DL_AVX2_H
#define DL_AVX2_H

#include "cpu/cpu.h"
#include "kernels/backend.h"

enum {
  DL_AVX2_NEEDS = 1 << DL_CPU_POPCNT | 1 << DL_CPU_BMI1 | 1 << DL_CPU_BMI2 | 1 << DL_CPU_AVX2
};

void dl_avx2_install(dl_backend *backend, uint32_t features);

extern const dl_keccak_kernels dl_avx2_keccak;
extern const dl_aes_kernels dl_avx2_aes;
extern const dl_transform_kernels dl_avx2_transform;
extern const dl_challenge_kernels dl_avx2_challenge;
extern const dl_sampling_kernels dl_avx2_sampling;
extern const dl_rounding_kernels dl_avx2_rounding;
extern const dl_packing_kernels dl_avx2_packing;

void dl_avx2_permute_one(uint64_t state[DL_KECCAK_WORDS]);
void dl_avx2_read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate);
// For the AVX-512 backend, whose states are eight wide.
void dl_avx2_read_four_lanes(uint8_t *const out[4], const uint64_t *states, size_t width,
                             size_t rate);

#endif
