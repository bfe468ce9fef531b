// The portable backend: plain C, for either byte order.
#ifndef DL_PORTABLE_H
#define DL_PORTABLE_H

#include "kernels/kernels.h"

extern const dl_keccak_kernels dl_portable_keccak;
extern const dl_aes_kernels dl_portable_aes;
extern const dl_transform_kernels dl_portable_transform;
extern const dl_challenge_kernels dl_portable_challenge;
extern const dl_sampling_kernels dl_portable_sampling;
extern const dl_rounding_kernels dl_portable_rounding;
extern const dl_packing_kernels dl_portable_packing;

#endif
