// ML-DSA.Verify_internal: FIPS 204, Algorithm 8, in variable time. Numbers are the standard's
// lines.
//
// Each part of the signature is copied before it is looked at, since another thread may be writing
// to it.
#include "scheme/verify.h"

#include "scheme/hints.h"

// 2: c~ of sigDecode(sigma)
// 8: c = SampleInBall(c~)
void dl_verify_start_challenge(const dl_verifier *v, dl_claim *claim) {
  const dl_params *p = &v->suite->params;
  memcpy(claim->c_tilde, claim->signature, p->c_tilde_bytes);
  dl_sample_in_ball(v->lanes, p, &claim->ball, claim->c_tilde);
}

bool dl_verify_decode(const dl_verifier *v, const dl_claim *claim) {
  const dl_params *p = &v->suite->params;
  // 2, 3: h of sigDecode(sigma), which must be properly encoded.
  memcpy(v->hints, claim->signature + dl_signature_hints(p), p->omega + p->k);
  if (!dl_hints_canonical_vartime(v->hints, p)) {
    return false;
  }
  // 2, 13: z of sigDecode(sigma), which must be below gamma1 - beta.
  dl_poly *z = v->w;
  for (unsigned j = 0; j < p->l; j++) {
    dl_column_add_z(&v->column, z, claim->signature, j);
    if (dl_kernels(v->suite)->rounding->exceeds(z, dl_gamma1(p) - p->beta)) {
      return false;
    }
  }
  return true;
}

void dl_verify_start_mu(const dl_verifier *v, dl_claim *claim) {
  // 1, 5, 6: (rho, t1) = pkDecode(pk), A^ = ExpandA(rho), tr = H(pk)
  dl_key_rows_open(&claim->rows, &v->room_for_rows, claim->key, claim->representative.head);
  // 7: mu = H(tr || M')
  dl_representative_submit(v->lanes, &v->suite->params, &claim->representative, &claim->message);
}

void dl_verify_start_hash(dl_verifier *v, dl_claim *claim) {
  dl_lanes_wait(v->lanes, &claim->ball.sponge);
  dl_column_add_challenge(&v->column, &claim->ball.c);
  for (unsigned i = 0; i < v->suite->params.k; i++) {
    // 9: w'approx = NTT^-1(A^ * NTT(z) - NTT(c) * NTT(t1 * 2^d))
    dl_row_times_column(v->w, &claim->rows, i, &v->column);
    dl_verify_hash_row(v, claim, i);
  }
}

void dl_verify_hash_row(const dl_verifier *v, dl_claim *claim, unsigned row) {
  const dl_params *p = &v->suite->params;
  const dl_backend *kernels = dl_kernels(v->suite);
  // 10: w1' = UseHint(h, w'approx)
  kernels->rounding->decompose(v->w1, v->w, p->gamma2);
  dl_hints_use_vartime(v->w1, v->w, v->hints, p, row);
  // 12: c~' = H(mu || w1Encode(w1')). It follows the rows, beside the sampling of the later ones.
  kernels->packing->pack_w1(claim->packed_w1 + row * dl_w1_bytes(p), v->w1, dl_w1_bits(p));
  if (row == 0) {
    dl_lanes_wait(v->lanes, &claim->representative.sponge);
    const dl_span mu = {claim->representative.mu, DL_MU_BYTES};
    dl_growing_hash_open(&claim->commitment, mu, claim->packed_w1);
  }
  dl_growing_hash_extend(v->lanes, &claim->commitment, dl_w1_bytes(p), row + 1 == p->k);
}

// 13: c~ = c~'
bool dl_verify_matches(const dl_verifier *v, dl_claim *claim) {
  dl_lanes_wait(v->lanes, &claim->commitment.sponge);
  return memcmp(claim->commitment.digest, claim->c_tilde, v->suite->params.c_tilde_bytes) == 0;
}
