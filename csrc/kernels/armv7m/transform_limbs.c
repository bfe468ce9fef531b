// The M3's transform group, on 16-bit limbs, in constant time.
#include "kernels/armv7m/armv7m.h"

#if !DL_CORTEX_M4

#define DL_BY_LIMBS 1
#include "kernels/armv7m/transform.h"

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  forward_transform(out, in);
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  dot(out, a, b, count);
  inverse_transform(out);
}

const dl_transform_kernels dl_armv7m_transform = {ntt, inverse_ntt_of_dot};

#endif
