#include "kernels/keccak_scalar.h"
#include "kernels/portable/portable.h"

static void permute(uint64_t state[DL_KECCAK_WORDS]) { keccak_permute(state, 1); }

const dl_keccak_kernels dl_portable_keccak = {.width = 1, .cheap_width = 1, .permute = permute};
