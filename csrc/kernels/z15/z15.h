// The IBM Z backend. Keccak needs the SHAKE functions of KIMD and KLMD, AES needs KMA, and the
// other groups need the vector facility.
#ifndef DL_Z15_H
#define DL_Z15_H

#include "kernels/kernels.h"

extern const dl_keccak_kernels dl_z15_keccak;
extern const dl_aes_kernels dl_z15_aes;
extern const dl_transform_kernels dl_z15_transform;
extern const dl_challenge_kernels dl_z15_challenge;
extern const dl_sampling_kernels dl_z15_sampling;
extern const dl_rounding_kernels dl_z15_rounding;
extern const dl_packing_kernels dl_z15_packing;

#endif
