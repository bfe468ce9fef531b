// The portable kernels of the lab's signing methods.
#ifndef DL_PORTABLE_METHODS_H
#define DL_PORTABLE_METHODS_H

#include "lab/kernels/methods.h"

extern const dl_word_kernels dl_portable_words64, dl_portable_words32;
extern const dl_word_kernels dl_portable_index, dl_portable_index_nonnegative;
extern const dl_reduction_kernels dl_portable_montgomery, dl_portable_tailored;
extern const dl_two_prime_kernels dl_portable_two_primes;
extern const dl_small_ntt_kernels dl_portable_mod257;

#endif
