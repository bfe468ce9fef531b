// A lone state is fastest in the integer registers, with BMI's andn and rorx.
#include "kernels/avx2/avx2.h"
#include "kernels/keccak_scalar.h"

void dl_avx2_permute_one(uint64_t state[DL_KECCAK_WORDS]) { keccak_permute(state, 1); }
