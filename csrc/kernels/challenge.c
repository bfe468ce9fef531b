#include "kernels/challenge.h"

void dl_keep_terms(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta) {
  (void)eta;
  out->for_secrets.terms = *c;
}

void dl_transform_t0(dl_prepared_t0 *out, const dl_poly *t0,
                     const dl_transform_kernels *transform) {
  transform->ntt(&out->ntt, t0, DL_D);
}

void dl_transform_challenge(dl_prepared_challenge *out, const dl_challenge *c,
                            const dl_transform_kernels *transform) {
  dl_poly *plain = dl_before_ntt(&out->for_t0.ntt);
  dl_challenge_to_poly(plain, c, 1);
  transform->ntt(&out->for_t0.ntt, plain, 0);
}

void dl_multiply_transforms(dl_poly *out, const dl_prepared_t0 *t0, const dl_prepared_challenge *c,
                            const dl_transform_kernels *transform) {
  transform->inverse_ntt_of_dot(out, &t0->ntt, &c->for_t0.ntt, 1);
}
