#include "scheme/attempt.h"

#include <string.h>

#include "scheme/hints.h"
#include "scheme/products.h"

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
  if (dl_low_memory(&suite->backend)) {
    dl_lanes *lanes = dl_lanes_take(arena, suite->backend.keccak, true);
    signer.regenerator = dl_regenerator_take(arena, suite, lanes, p->l);
  }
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
    const dl_ntt_poly *row = dl_low_memory(kernels)
                                 ? dl_regenerate_row(&signer->regenerator, signer->key.rho, i)
                                 : &signer->key.a_hat[i * p->l];
    kernels->transform->inverse_ntt_of_dot(w, row, y_hat, p->l);
    kernels->rounding->decompose(&attempt->w1[i], w, p->gamma2);
    kernels->packing->pack_w1(attempt->packed_w1 + i * dl_w1_bytes(p), &attempt->w1[i],
                              dl_w1_bits(p));
  }
}

// Adds c * s to each polynomial in turn. Returns the first that reaches the bound, or count.
static unsigned first_exceeding(const dl_products *products, dl_poly *sums, const dl_pspm_table *s,
                                unsigned count, int32_t bound) {
  for (unsigned i = 0; i < count; i++) {
    bool exceeds = dl_products_add_exceeds(products, &sums[i], &s[i], bound);
    // Each coefficient fails with the same probability whatever the secret.
    DL_DECLASSIFY(&exceeds, sizeof exceeds);
    if (exceeds) {
      return i;
    }
  }
  return count;
}

static dl_verdict make_hints(const dl_signer *signer, const dl_attempt *attempt,
                             const dl_products *products) {
  const dl_params *p = &signer->suite->params;
  const dl_backend *kernels = &signer->suite->backend;
  dl_products_turn_to_t0(products);
  for (unsigned i = 0; i < p->k; i++) {
    uint8_t bitmap[DL_N / 8];
    const dl_poly *ct0 = dl_products_with_t0(products, &signer->key.t0_hat[i]);
    bool exceeds =
        kernels->rounding->make_hint(bitmap, &attempt->w0[i], ct0, &attempt->w1[i], p->gamma2);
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
  const dl_params *p = &signer->suite->params;
  const dl_products products = dl_products_start(signer->suite, c, signer->transformed);
  // |w0 - c * s2| < gamma2 - beta holds exactly when the standard's LowBits(w - c * s2) passes.
  unsigned i =
      first_exceeding(&products, attempt->w0, signer->key.minus_s2, p->k, p->gamma2 - p->beta);
  if (i < p->k) {
    return (dl_verdict){DL_R0_FAILED, i};
  }
  i = first_exceeding(&products, attempt->y, signer->key.s1, p->l, dl_gamma1(p) - p->beta);
  if (i < p->l) {
    return (dl_verdict){DL_Z_FAILED, i};
  }
  return make_hints(signer, attempt, &products);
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
