// The transforms by long multiplies. On the M3 they are for public values only; on the M4 they take
// constant time, and serve as the transform group too.
#define DL_BY_LIMBS 0
#include "kernels/armv7m/transform.h"

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  forward_transform(out, in);
}

// Each of eight reductions adds q / 2, so a sum stays within 4 q + 2^24.
static void add_product(dl_poly *sum, const dl_ntt_poly *a, const dl_ntt_poly *b) {
  for (size_t n = 0; n < DL_N; n += 4) {
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      sum->c[n + i] =
          montgomery_reduce(add_wide_product((wide){0, sum->c[n + i]}, a->c[n + i], b->c[n + i]));
    }
  }
}

DL_NOINLINE static void inverse_ntt_of_sum(dl_poly *sum) { inverse_transform(sum); }

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  dot(out, a, b, count);
  inverse_ntt_of_sum(out);
}

const dl_vartime_kernels dl_armv7m_vartime = {
    {ntt, inverse_ntt_of_dot}, add_product, inverse_ntt_of_sum};

#if DL_CORTEX_M4
const dl_transform_kernels dl_armv7m_transform = {ntt, inverse_ntt_of_dot};
#endif
