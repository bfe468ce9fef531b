// The AVX-512 kernels of the lab's signing methods.
#ifndef DL_AVX512_METHODS_H
#define DL_AVX512_METHODS_H

#include "lab/kernels/methods.h"

extern const dl_reduction_kernels dl_avx512_montgomery, dl_avx512_tailored, dl_ifma_tailored;

#endif
