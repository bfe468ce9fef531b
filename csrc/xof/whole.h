// Sponges on hardware that absorbs, pads and squeezes in one instruction.
#ifndef DL_WHOLE_H
#define DL_WHOLE_H

#include "xof/sponge.h"

// Only these targets have a dl_shake_kernels, so no other pays for the choice.
#if defined(DL_S390X)
#define DL_WHOLE_SPONGES 1

// dl_sponge_run for a sponge that is still absorbing.
void dl_sponge_run_whole(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                         const dl_shake_kernels *shake);
#endif

#endif
