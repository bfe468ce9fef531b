#include "scheme/attempt.h"

#include <string.h>

#include "scheme/hints.h"

dl_attempt dl_attempt_take(dl_arena *arena, const dl_params *params) {
  dl_attempt attempt;
  attempt.y = DL_TAKE(arena, dl_poly, params->l);
  attempt.w0 = DL_TAKE(arena, dl_poly, params->k);
  attempt.w1 = DL_TAKE(arena, dl_high_bits, params->k);
  attempt.packed_w1 = DL_TAKE(arena, uint8_t, params->k *dl_w1_bytes(params));
  return attempt;
}

dl_signer dl_signer_take(dl_arena *arena, const dl_suite *suite, const void *expansion) {
  const dl_params *p = &suite->params;
  dl_signer signer = {.suite = suite, .key = dl_private_expansion_in(p, expansion)};
  signer.transformed = DL_TAKE(arena, dl_ntt_poly, p->l);
  signer.hints = DL_TAKE(arena, uint8_t, p->omega + p->k);
  return signer;
}

void dl_attempt_commit(const dl_signer *signer, const dl_attempt *attempt) {
  const dl_params *p = &signer->suite->params;
  const dl_backend *kernels = &signer->suite->backend;
  dl_ntt_poly *y_hat = signer->transformed;
  for (unsigned j = 0; j < p->l; j++) {
    kernels->transform->ntt(&y_hat[j], &attempt->y[j], p->gamma1_bits);
  }
  for (unsigned i = 0; i < p->k; i++) {
    dl_poly *w = &attempt->w0[i];
    kernels->transform->inverse_ntt_of_dot(w, &signer->key.a_hat[i * p->l], y_hat, p->l);
    kernels->rounding->decompose(&attempt->w1[i], w, p->gamma2);
    kernels->packing->pack_w1(attempt->packed_w1 + i * dl_w1_bytes(p), &attempt->w1[i],
                              dl_w1_bits(p));
  }
}

// Adds c * s to each polynomial in turn. Returns the first that reaches the bound, or count.
static unsigned first_exceeding(const dl_suite *suite, dl_poly *sums, const dl_pspm_table *s,
                                unsigned count, const dl_challenge *c, int32_t bound) {
  for (unsigned i = 0; i < count; i++) {
    bool exceeds =
        suite->backend.challenge->add_product_exceeds(&sums[i], &s[i], suite->params.eta, c, bound);
    // Each coefficient fails with the same probability whatever the secret.
    DL_DECLASSIFY(&exceeds, sizeof exceeds);
    if (exceeds) {
      return i;
    }
  }
  return count;
}

static dl_verdict make_hints(const dl_signer *signer, const dl_attempt *attempt,
                             const dl_challenge *c) {
  const dl_params *p = &signer->suite->params;
  const dl_backend *kernels = &signer->suite->backend;
  dl_ntt_poly *c_hat = &signer->transformed[0];
  dl_poly *scratch = (dl_poly *)&signer->transformed[1];

  dl_challenge_to_poly(scratch, c, 1);
  kernels->transform->ntt(c_hat, scratch, 0);
  for (unsigned i = 0; i < p->k; i++) {
    uint8_t bitmap[DL_N / 8];
    kernels->transform->inverse_ntt_of_dot(scratch, &signer->key.t0_hat[i], c_hat, 1);
    bool exceeds =
        kernels->rounding->make_hint(bitmap, &attempt->w0[i], scratch, &attempt->w1[i], p->gamma2);
    DL_DECLASSIFY(&exceeds, sizeof exceeds); // c and t0 may both show.
    if (exceeds) {
      return (dl_verdict){DL_CT0_FAILED, i};
    }
    // z and r0 have passed, so the hint follows from z, c and t, none of which depends on s.
    DL_DECLASSIFY(bitmap, sizeof bitmap);
    if (!dl_hints_append_vartime(signer->hints, p, i, bitmap)) {
      return (dl_verdict){DL_HINT_FAILED, i};
    }
  }
  return (dl_verdict){DL_ACCEPTED, 0};
}

dl_verdict dl_attempt_respond(const dl_signer *signer, const dl_attempt *attempt,
                              const dl_challenge *c) {
  const dl_suite *suite = signer->suite;
  const dl_params *p = &suite->params;
  // |w0 - c * s2| < gamma2 - beta holds exactly when the standard's LowBits(w - c * s2) passes.
  unsigned i =
      first_exceeding(suite, attempt->w0, signer->key.minus_s2, p->k, c, p->gamma2 - p->beta);
  if (i < p->k) {
    return (dl_verdict){DL_R0_FAILED, i};
  }
  i = first_exceeding(suite, attempt->y, signer->key.s1, p->l, c, dl_gamma1(p) - p->beta);
  if (i < p->l) {
    return (dl_verdict){DL_Z_FAILED, i};
  }
  return make_hints(signer, attempt, c);
}

void dl_attempt_encode(const dl_signer *signer, const dl_attempt *attempt, const uint8_t *c_tilde,
                       uint8_t *signature) {
  const dl_params *p = &signer->suite->params;
  memcpy(signature, c_tilde, p->c_tilde_bytes);
  for (unsigned j = 0; j < p->l; j++) {
    signer->suite->backend.packing->pack(signature + dl_signature_z(p, j), &attempt->y[j],
                                         dl_z_bits(p), dl_gamma1(p));
  }
  memcpy(signature + dl_signature_hints(p), signer->hints, p->omega + p->k);
  DL_DECLASSIFY(signature, p->signature_bytes); // The signature is the output.
}
