// Sponges on a Keccak group that absorbs, pads and squeezes by itself.
#ifndef DL_XOF_WHOLE_H
#define DL_XOF_WHOLE_H

#include "xof/sponge.h"

// Runs a sponge that is not open from its start to its end, on a state of zeros.
void dl_sponge_run_whole(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                         const dl_shake_kernels *shake);

#endif
