// Sponges on a dl_shake_kernels in software, for firmware: with one block of stack, and without a
// permutation that might not be needed.
#ifndef DL_FRUGAL_H
#define DL_FRUGAL_H

#include "xof/sponge.h"

// Runs a sponge that is not open from its start to its end, on a state of zeros.
void dl_sponge_run_frugally(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                            const dl_shake_kernels *shake);

#endif
