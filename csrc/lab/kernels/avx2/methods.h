// The AVX2 kernels of the lab's signing methods.
#ifndef DL_AVX2_METHODS_H
#define DL_AVX2_METHODS_H

#include "lab/kernels/methods.h"

extern const dl_two_prime_kernels dl_avx2_two_primes;
extern const dl_reduction_kernels dl_avx2_montgomery, dl_avx2_tailored;

#endif
