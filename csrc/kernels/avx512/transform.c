// The transform group for a CPU, or more likely a virtual machine, that does not offer VNNI.
#include "kernels/avx512/vector.h"

DL_INLINE vector add_dot_halves(vector sum, vector a, vector b) {
  return add(sum, dot_halves(a, b));
}

#include "kernels/avx512/transform.h"

const dl_transform_kernels dl_avx512_transform = {ntt, inverse_ntt_of_dot};
