// The check on an imported private key. FIPS 204 trusts sk; a file is not trusted.
#include "scheme/keygen.h"

dl_status dl_keygen_check(const dl_keygen *g, uint8_t *public_key, const uint8_t *private_key) {
  const dl_params *p = &g->suite->params;
  const dl_backend *kernels = dl_kernels(g->suite);
  const int32_t eta = (int32_t)p->eta;

  bool out_of_range = false;
  for (unsigned i = 0; i < p->l + p->k; i++) {
    kernels->packing->unpack(&g->secrets[i], private_key + dl_sk_secret(p, i), dl_eta_bits(p), eta);
    out_of_range |= kernels->rounding->exceeds(&g->secrets[i], eta + 1);
  }
  DL_DECLASSIFY(&out_of_range, sizeof out_of_range); // False for every valid key.
  if (out_of_range) {
    return DL_KEY_OUT_OF_RANGE;
  }

  memcpy(g->values->seeds, private_key, DL_RHO_BYTES);
  DL_DECLASSIFY(g->values->seeds, DL_RHO_BYTES); // rho is part of the public key.
  dl_matrix_start(&g->matrix);
  dl_keygen_derive(g, public_key, NULL);

  const bool wrong[] = {
      dl_differ(g->packed_t0, private_key + dl_sk_t0(p, 0), p->k * dl_packed_bytes(DL_D)),
      dl_differ(g->values->tr.digest, private_key + DL_SK_TR, p->tr_bytes)};
  DL_DECLASSIFY(wrong, sizeof wrong); // False for every valid key.
  return wrong[0] ? DL_KEY_WRONG_T0 : wrong[1] ? DL_KEY_WRONG_TR : DL_OK;
}
