// ML-DSA.Verify_internal: FIPS 204, Algorithm 8, in variable time. Numbers are the standard's
// lines.
//
// Another thread may be writing to the signature, so what is checked and used is never the
// signature itself: c~ and h are copied, and z is unpacked once.
#include "scheme/verify.h"

#include "scheme/hints.h"

// 2: c~ of sigDecode(sigma)
// 8: c = SampleInBall(c~)
void dl_verify_start_challenge(const dl_verifier *v, dl_verification *each, dl_verifying_key key,
                               const uint8_t *signature, const dl_message *message) {
  const dl_params *p = &v->suite->params;
  each->key = key;
  each->signature = signature;
  each->message = *message;
  memcpy(each->c_tilde, signature, p->c_tilde_bytes);
  dl_sample_in_ball(v->lanes, p, &each->ball, each->c_tilde);
}

bool dl_verify_decode(const dl_verifier *v, const dl_verification *each) {
  const dl_params *p = &v->suite->params;
  // 2, 3: h of sigDecode(sigma), which must be properly encoded.
  memcpy(v->hints, each->signature + dl_signature_hints(p), p->omega + p->k);
  if (!dl_hints_canonical_vartime(v->hints, p)) {
    return false;
  }
  // 2, 13: z of sigDecode(sigma), which must be below gamma1 - beta.
  dl_poly *z = v->w;
  for (unsigned j = 0; j < p->l; j++) {
    dl_column_add_z(&v->column, z, each->signature, j);
    if (dl_kernels(v->suite)->rounding->exceeds(z, dl_gamma1(p) - p->beta)) {
      return false;
    }
  }
  return true;
}

void dl_verify_start_mu(const dl_verifier *v, dl_verification *each, const dl_matrix *key_scratch) {
  // 1, 5, 6: (rho, t1) = pkDecode(pk), A^ = ExpandA(rho), tr = H(pk)
  dl_key_rows_open(&each->rows, key_scratch, each->key, each->representative.head);
  // 7: mu = H(tr || M')
  dl_representative_submit(v->lanes, &v->suite->params, &each->representative, &each->message);
}

void dl_verify_start_hash(dl_verifier *v, dl_verification *each) {
  dl_lanes_wait(v->lanes, &each->ball.sponge);
  dl_column_add_challenge(&v->column, &each->ball.c);
  for (unsigned i = 0; i < v->suite->params.k; i++) {
    // 9: w'approx = NTT^-1(A^ * NTT(z) - NTT(c) * NTT(t1 * 2^d))
    dl_row_times_column(v->w, &each->rows, i, &v->column);
    dl_verify_hash_row(v, each, i);
  }
}

void dl_verify_hash_row(const dl_verifier *v, dl_verification *each, unsigned row) {
  const dl_params *p = &v->suite->params;
  const dl_backend *kernels = dl_kernels(v->suite);
  // 10: w1' = UseHint(h, w'approx)
  kernels->rounding->decompose(v->w1, v->w, p->gamma2);
  dl_hints_use_vartime(v->w1, v->w, v->hints, p, row);
  // 12: c~' = H(mu || w1Encode(w1')). It follows the rows, beside the sampling of the later ones.
  kernels->packing->pack_w1(each->packed_w1 + row * dl_w1_bytes(p), v->w1, dl_w1_bits(p));
  if (row == 0) {
    dl_lanes_wait(v->lanes, &each->representative.sponge);
    const dl_span mu = {each->representative.mu, DL_MU_BYTES};
    dl_growing_hash_open(&each->commitment, mu, each->packed_w1);
  }
  dl_growing_hash_extend(v->lanes, &each->commitment, dl_w1_bytes(p), row + 1 == p->k);
}

// 13: c~ = c~'
dl_status dl_verify_compare(const dl_verifier *v, dl_verification *each) {
  dl_lanes_wait(v->lanes, &each->commitment.sponge);
  const size_t length = v->suite->params.c_tilde_bytes;
  return memcmp(each->commitment.digest, each->c_tilde, length) ? DL_SIGNATURE_MISMATCH : DL_OK;
}

// Algorithm 8. A malformed signature is refused before anything is hashed.
dl_status dl_verify(const dl_suite *suite, const uint8_t *public_key, void *expansion,
                    const uint8_t *signature, const uint8_t *prefix, size_t prefix_length,
                    const uint8_t *message, size_t message_length, void *workspace) {
  if (!dl_messages_valid(prefix, prefix_length, &message_length, 1)) {
    return DL_BAD_ARGUMENT;
  }
  const dl_message m = {{prefix, prefix_length}, {message, message_length}};
  dl_arena arena = dl_arena_over(workspace);
  dl_verifier v = dl_verifier_take(&arena, suite);
  dl_verification *one = dl_verification_take(&arena, &suite->params);
  const dl_matrix key_scratch =
      dl_key_rows_take(&arena, suite, v.lanes, public_key != NULL, expansion != NULL);

  dl_status status = DL_SIGNATURE_MALFORMED;
  dl_verify_start_challenge(&v, one, (dl_verifying_key){public_key, expansion}, signature, &m); // 8
  if (dl_verify_decode(&v, one)) {             // 2, 3
    dl_verify_start_mu(&v, one, &key_scratch); // 1, 5 to 7
    dl_verify_start_hash(&v, one);             // 9 to 12
    status = dl_verify_compare(&v, one);       // 13
  }
  dl_arena_wipe(&arena);
  return status;
}
