// The AVX-512 kernels of the lab's signing methods.
#ifndef DL_AVX512_METHODS_H
#define DL_AVX512_METHODS_H

#include "kernels/methods.h"

extern const dl_method_kernels dl_avx512_methods;

#endif
