// The reductions and their transforms, without IFMA.
#include "lab/kernels/avx512/reductions.h"

// The paper's Algorithm 9.
DL_INLINE vector tailored_reduce(vector z) {
  return sub_words(z, wide_product(_mm512_srli_epi64(z, 23), splat(DL_Q)));
}

#include "lab/kernels/vector_reductions.h"

DL_REDUCTION_KERNELS(dl_avx512_montgomery, false);
DL_REDUCTION_KERNELS(dl_avx512_tailored, true);
