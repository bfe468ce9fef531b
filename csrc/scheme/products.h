// Products with the challenge: by PSPM and the NTT, or in firmware by the small transforms.
#ifndef DL_SCHEME_PRODUCTS_H
#define DL_SCHEME_PRODUCTS_H

#include "kernels/firmware.h"
#include "scheme/sample.h"

DL_INLINE const dl_small_t0_kernels *dl_small_t0(const dl_backend *kernels) {
  return dl_firmware(kernels) ? kernels->firmware->t0 : NULL;
}

// The forms in which an expansion holds a secret and t0. t0 is transformed in place.

DL_INLINE void dl_prepare_secret(const dl_suite *suite, dl_pspm_table *out, const dl_poly *s) {
  const dl_backend *kernels = &suite->backend;
  if (dl_firmware(kernels)) {
    kernels->firmware->secrets->transform_secret(out, s, suite->params.eta);
  } else {
    kernels->challenge->build_table(out, s, suite->params.eta);
  }
}

DL_INLINE void dl_prepare_t0(const dl_backend *kernels, dl_ntt_poly *t0) {
  if (dl_small_t0(kernels)) {
    dl_small_t0(kernels)->transform_t0(t0, (dl_poly *)t0);
  } else {
    kernels->transform->ntt(t0, (dl_poly *)t0, DL_D);
  }
}

// The products of one challenge: first those with secrets, then those with t0.
typedef struct {
  const dl_suite *suite;
  const dl_challenge *c;
  void *transformed;
  dl_poly *product;
} dl_products;

enum { DL_PRODUCTS_SCRATCH = 4 }; // In polynomials; no l is smaller.
_Static_assert(sizeof(dl_challenge_factors) <= (DL_PRODUCTS_SCRATCH - 1) * sizeof(dl_ntt_poly),
               "the transformed challenge and a product share the scratch");

DL_INLINE dl_products dl_products_start(const dl_suite *suite, const dl_challenge *c,
                                        dl_ntt_poly scratch[DL_PRODUCTS_SCRATCH]) {
  const dl_products of = {suite, c, scratch + 1, (dl_poly *)scratch};
  if (dl_firmware(&suite->backend)) {
    suite->backend.firmware->secrets->transform_challenge(of.transformed, c, suite->params.eta);
  }
  return of;
}

// add_product_exceeds of kernels.h.
DL_INLINE bool dl_products_add_exceeds(const dl_products *of, dl_poly *sum, const dl_pspm_table *s,
                                       int32_t bound) {
  const dl_backend *kernels = &of->suite->backend;
  const unsigned eta = of->suite->params.eta;
  return dl_firmware(kernels)
             ? kernels->firmware->secrets->add_product_exceeds(sum, s, eta, of->transformed, bound)
             : kernels->challenge->add_product_exceeds(sum, s, eta, of->c, bound);
}

DL_INLINE void dl_products_turn_to_t0(const dl_products *of) {
  const dl_backend *kernels = &of->suite->backend;
  if (dl_small_t0(kernels)) {
    dl_small_t0(kernels)->transform_challenge(of->transformed, of->c);
  } else {
    dl_challenge_to_poly(of->product, of->c, 1);
    kernels->transform->ntt(of->transformed, of->product, 0);
  }
}

// c * t0, in [0, q). It lasts until the next product.
DL_INLINE const dl_poly *dl_products_with_t0(const dl_products *of, const dl_ntt_poly *t0) {
  const dl_backend *kernels = &of->suite->backend;
  if (dl_small_t0(kernels)) {
    dl_small_t0(kernels)->multiply(of->product, t0, of->transformed);
  } else {
    kernels->transform->inverse_ntt_of_dot(of->product, t0, of->transformed, 1);
  }
  return of->product;
}

#endif
