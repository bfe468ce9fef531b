// The transform group, in constant time: by long multiplies on the M4, and on 16-bit limbs on the
// M3.
//
// The inverse takes words within 2.6 q. Its first three layers may double them and five more add
// 7/8 q each, to below 2^29.
#include "kernels/armv7m/armv7m.h"

#define DL_BY_LIMBS (!DL_CORTEX_M4)
#include "kernels/armv7m/transform.h"

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  forward_transform(out, in);
}

DL_INLINE void inverse_butterfly(int32_t *a, int32_t *b, dl_place at, const void *roots) {
  if (at.distance < 1 << MERGED && at.position == 0) {
    const int32_t difference = *a - *b; // The root is 1.
    *a += *b;
    *b = difference;
  } else {
    butterfly(a, b, roots, at.distance + at.position);
  }
}

DL_INLINE int32_t scale(int32_t word, size_t n) {
  const int32_t centred = add_multiple(0, word, &dl_inverse_scales, n);
  return centred + (DL_Q & dl_negative_mask(centred));
}

// Undoes the Montgomery reduction as well, and leaves [0, q).
DL_NOINLINE static void inverse_transform(dl_poly *a) {
  dl_layers how = {DL_N, true, inverse_butterfly, NULL, &dl_inverse_roots};
  if (MERGED == 3) {
    dl_run_layers(how, a->c, a->c, 1, 3);
    dl_run_layers(how, a->c, a->c, 8, 3);
  } else {
    dl_run_layers(how, a->c, a->c, 1, 2);
    dl_run_layers(how, a->c, a->c, 4, 2);
    dl_run_layers(how, a->c, a->c, 16, 2);
  }
  how.finish = scale;
  dl_run_layers(how, a->c, a->c, 64, 2);
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  dot(out, a, b, count);
  inverse_transform(out);
}

const dl_transform_kernels dl_armv7m_transform = {ntt, inverse_ntt_of_dot};
