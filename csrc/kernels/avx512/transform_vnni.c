// The transform group with VNNI, where a dot product and its addition are one instruction.
#include "kernels/avx512/vector.h"

DL_INLINE vector add_dot_halves(vector sum, vector a, vector b) {
  return _mm512_dpwssd_epi32(sum, a, b);
}

#include "kernels/avx512/transform.h"

const dl_transform_kernels dl_avx512_transform_vnni = {ntt, inverse_ntt_of_dot};
