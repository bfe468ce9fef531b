// The NEON kernels of the lab's signing methods.
#ifndef DL_LAB_KERNELS_NEON_METHODS_H
#define DL_LAB_KERNELS_NEON_METHODS_H

#include "lab/kernels/methods.h"

extern const dl_word_kernels dl_neon_words64, dl_neon_words32;

#endif
