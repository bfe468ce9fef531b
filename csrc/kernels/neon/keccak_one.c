// A lone state is fastest in the integer registers, unless every vector pipe has SHA-3.
#include "kernels/neon/keccak.h"

#include "kernels/keccak_scalar.h"

IN_SOURCE_ORDER void dl_neon_permute_one(uint64_t state[DL_KECCAK_WORDS]) {
  keccak_permute(state, 1);
}
