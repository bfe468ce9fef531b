// The tailored reduction and its transform, with IFMA.
#include "lab/kernels/avx512/reductions.h"

// The paper's Algorithm 8: z accumulates (z >> 23) * -q, modulo 2^52.
DL_INLINE vector tailored_reduce(vector z) {
  const vector minus_q = _mm512_set1_epi64(((int64_t)1 << 52) - DL_Q);
  return _mm512_madd52lo_epu64(z, _mm512_srli_epi64(z, 23), minus_q);
}

#include "lab/kernels/vector_reductions.h"

DL_REDUCTION_KERNELS(dl_ifma_tailored, true);
