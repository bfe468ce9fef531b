// ML-DSA.Sign_internal: FIPS 204, Algorithm 7. Numbers are the standard's lines.
//
// A mask that met two challenges would give away s1. None does, in dl_sign, in a batch or offline:
//   - A mask follows from its seed and its nonce. For one seed kappa only grows, by l at a time.
//     dl_sign_start_mask asserts that no nonce wraps.
//   - A sampled mask goes into one commitment, that of its own kappa. dl_sign_commit asserts it.
//   - A commitment is hashed into one challenge. dl_sign_start_hash asserts it. A stocked one
//     outlives its call, so offline signing checks this in every build, and wipes all it takes.
//   - A seed is a hash of K, rnd and mu, so under one key the same seed brings the same challenges.
//     Round 3 keys from one seed share K: docs/security.md warns of that. An offline seed is a hash
//     of K and fresh randomness, whose input has another length, and serves kappa = 0 alone.
#include "scheme/sign.h"

#include "scheme/hints.h"
#include "support/dit.h"

// 1 to 4: skDecode, with s1, s2 and t0 in the form that their products with c need.
// 5: A^ = ExpandA(rho)
void dl_sign_expand_key(const dl_signer *signer, const uint8_t *private_key, dl_sampler *samplers) {
  const dl_params *p = &signer->suite->params;
  const dl_backend *kernels = dl_kernels(signer->suite);
  const dl_private_expansion *key = &signer->key;
  dl_poly *decoded = signer->product;

  DL_DECLASSIFY(private_key, DL_RHO_BYTES); // rho is part of the public key.
  memcpy(key->rho, private_key, DL_RHO_BYTES);
  memcpy(key->key, private_key + DL_SK_K, DL_K_BYTES);
  memcpy(key->tr, private_key + DL_SK_TR, p->tr_bytes);
  for (unsigned j = 0; j < p->l; j++) {
    kernels->packing->unpack(decoded, private_key + dl_sk_secret(p, j), dl_eta_bits(p),
                             (int32_t)p->eta);
    kernels->challenge->prepare_secret(&key->s1[j], decoded, p->eta);
  }
  for (unsigned i = 0; i < p->k; i++) {
    kernels->packing->unpack(decoded, private_key + dl_sk_secret(p, p->l + i), dl_eta_bits(p),
                             (int32_t)p->eta);
    for (unsigned n = 0; n < DL_N; n++) {
      decoded->c[n] = -decoded->c[n];
    }
    kernels->challenge->prepare_secret(&key->minus_s2[i], decoded, p->eta);
    kernels->packing->unpack(decoded, private_key + dl_sk_t0(p, i), DL_D, DL_T0_TOP);
    kernels->challenge->prepare_t0(&key->t0[i], decoded, kernels->transform);
  }
  dl_matrix_fill(&signer->matrix, samplers);
}

// 6: mu = H(tr || M')
void dl_sign_start_mu(const dl_signer *signer, dl_representative *mu, const dl_message *message) {
  const dl_params *p = &signer->suite->params;
  memcpy(mu->head, signer->key.tr, p->tr_bytes);
  dl_representative_submit(signer->lanes, p, mu, message);
}

// 7: rho'' = H(K || rnd || mu). Deterministic signing has zeros for rnd, and in Round 3 nothing.
void dl_sign_start_mask_seed(const dl_signer *signer, dl_mask_seed *seed, const uint8_t *rnd,
                             dl_representative *mu) {
  static const uint8_t ZEROS[DL_RND_BYTES];
  memcpy(seed->key_and_rnd, signer->key.key, DL_K_BYTES);
  memcpy(seed->key_and_rnd + DL_K_BYTES, rnd ? rnd : ZEROS, DL_RND_BYTES);
  const size_t rnd_bytes = !rnd && signer->suite->params.round3 ? 0 : DL_RND_BYTES;
  dl_lanes_wait(signer->lanes, &mu->sponge);
  seed->sponge = dl_shake256(seed->bytes, DL_RHO_PRIME_BYTES,
                             (dl_span){seed->key_and_rnd, DL_K_BYTES + rnd_bytes},
                             (dl_span){mu->mu, DL_MU_BYTES});
  dl_lanes_submit(signer->lanes, &seed->sponge, DL_CHAIN);
}

// 11: y = ExpandMask(rho'', kappa)
void dl_sign_start_mask(const dl_signer *signer, dl_mask *masks, const uint8_t *seed,
                        unsigned kappa, dl_priority priority) {
  DL_ASSERT(kappa + signer->suite->params.l <= DL_NONCES);
  for (unsigned j = 0; j < signer->suite->params.l; j++) {
    dl_sample_mask(signer->lanes, signer->suite, &masks[j], seed, kappa + j, priority);
  }
}

void dl_sign_commit(const dl_signer *signer, dl_attempt *attempt, dl_mask *masks, unsigned kappa) {
  const dl_params *p = &signer->suite->params;
  const dl_backend *kernels = dl_kernels(signer->suite);
  for (unsigned j = 0; j < p->l; j++) {
    DL_ASSERT(masks[j].nonce == kappa + j);
    masks[j].nonce = DL_NONCES; // Used up.
    dl_lanes_wait(signer->lanes, &masks[j].stream.sponge);
    kernels->packing->unpack(&attempt->y[j], masks[j].packed, dl_z_bits(p), dl_gamma1(p));
    kernels->transform->ntt(&signer->y_hat[j], &attempt->y[j], p->gamma1_bits);
  }
  dl_matrix_start(&signer->matrix);
  for (unsigned i = 0; i < p->k; i++) {
    // 12: w = NTT^-1(A^ * NTT(y))
    dl_poly *w = &attempt->w0[i];
    kernels->transform->inverse_ntt_of_dot(w, dl_matrix_row(&signer->matrix, i), signer->y_hat,
                                           p->l);
    // 13: w1 = HighBits(w). The low bits, w0, stay in the place of w.
    kernels->rounding->decompose(&attempt->w1[i], w, p->gamma2);
    kernels->packing->pack_w1(attempt->packed_w1 + i * dl_w1_bytes(p), &attempt->w1[i],
                              dl_w1_bits(p));
  }
  attempt->awaits_challenge = true;
}

// A message on its own has nothing else for the spare lanes, so they sample the masks of its next
// two attempts.
void dl_sign_mask_and_commit(const dl_signer *signer, dl_signing *s, unsigned kappa) {
  const dl_params *p = &signer->suite->params;
  const bool ahead = DL_MAX_LANES > 1 && signer->lanes->keccak->width > 1 && !p->aes;
  dl_mask *masks = s->masks;
  if (kappa == 0 || !ahead) {
    dl_sign_start_mask(signer, masks, s->seed->bytes, kappa, DL_BULK);
  }
  if (kappa == 0 && ahead) {
    dl_sign_start_mask(signer, s->next_masks, s->seed->bytes, p->l, DL_SPECULATIVE);
  }
  dl_sign_commit(signer, &s->attempt, masks, kappa);
  if (ahead) {
    dl_sign_start_mask(signer, masks, s->seed->bytes, kappa + 2 * p->l, DL_SPECULATIVE);
    s->masks = s->next_masks;
    s->next_masks = masks;
  }
}

// 15: c~ = H(mu || w1Encode(w1))
void dl_sign_start_hash(const dl_signer *signer, dl_drawn_challenge *challenge, const uint8_t *mu,
                        dl_attempt *attempt) {
  const dl_params *p = &signer->suite->params;
  DL_ASSERT(attempt->awaits_challenge);
  attempt->awaits_challenge = false;
  challenge->sponge = dl_shake256(challenge->c_tilde, p->c_tilde_bytes, (dl_span){mu, DL_MU_BYTES},
                                  (dl_span){attempt->packed_w1, p->k * dl_w1_bytes(p)});
  dl_lanes_submit(signer->lanes, &challenge->sponge, DL_CHAIN);
}

// 16: c = SampleInBall(c~)
void dl_sign_start_challenge(const dl_signer *signer, dl_drawn_challenge *challenge) {
  const dl_params *p = &signer->suite->params;
  dl_lanes_wait(signer->lanes, &challenge->sponge);
  // A hash of w1: the challenge may show, for rejected attempts too.
  DL_DECLASSIFY(challenge->c_tilde, p->c_tilde_bytes);
  dl_sample_in_ball(signer->lanes, p, &challenge->ball, challenge->c_tilde);
}

const dl_challenge *dl_sign_challenge(const dl_signer *signer, dl_drawn_challenge *challenge) {
  dl_lanes_wait(signer->lanes, &challenge->ball.sponge);
  return &challenge->ball.c;
}

// sum += c * s, and whether that reaches the bound.
static bool add_product_exceeds(const dl_signer *signer, dl_poly *sum, const dl_prepared_secret *s,
                                int32_t bound) {
  const dl_suite *suite = signer->suite;
  bool exceeds = dl_kernels(suite)->challenge->add_product_exceeds(sum, s, suite->params.eta,
                                                                   signer->c, bound);
  // Each coefficient fails with the same probability whatever the secret.
  DL_DECLASSIFY(&exceeds, sizeof exceeds);
  return exceeds;
}

// Each check is made a polynomial at a time, and r0, which fails more often, comes before z.
dl_outcome dl_sign_respond(const dl_signer *signer, const dl_attempt *attempt,
                           const dl_challenge *c) {
  const dl_params *p = &signer->suite->params;
  const dl_backend *kernels = dl_kernels(signer->suite);
  const dl_private_expansion *key = &signer->key;

  kernels->challenge->prepare_for_secrets(signer->c, c, p->eta); // 17
  // 19, 21, 23: r0 = LowBits(w - c * s2) must be below gamma2 - beta. That holds exactly when it
  // holds for w0 - c * s2, and the two are then equal.
  for (unsigned i = 0; i < p->k; i++) {
    if (add_product_exceeds(signer, &attempt->w0[i], &key->minus_s2[i], p->gamma2 - p->beta)) {
      return (dl_outcome){DL_R0_FAILED, i};
    }
  }
  // 18, 20, 23: z = y + c * s1 must be below gamma1 - beta.
  for (unsigned j = 0; j < p->l; j++) {
    if (add_product_exceeds(signer, &attempt->y[j], &key->s1[j], dl_gamma1(p) - p->beta)) {
      return (dl_outcome){DL_Z_FAILED, j};
    }
  }
  // 25: c * t0
  kernels->challenge->prepare_for_t0(signer->c, c, kernels->transform);
  for (unsigned i = 0; i < p->k; i++) {
    kernels->challenge->multiply_t0(signer->product, &key->t0[i], signer->c, kernels->transform);
    const dl_check check = dl_sign_hint(signer, attempt, i, signer->product);
    if (check != DL_ACCEPTED) {
      return (dl_outcome){check, i};
    }
  }
  return (dl_outcome){DL_ACCEPTED, 0};
}

// 26: h = MakeHint(-c * t0, w - c * s2 + c * t0)
// 28: c * t0 must be below gamma2, and h may have at most omega ones.
dl_check dl_sign_hint(const dl_signer *signer, const dl_attempt *attempt, unsigned row,
                      const dl_poly *ct0) {
  const dl_params *p = &signer->suite->params;
  uint8_t h[DL_N / 8];
  bool ct0_exceeds =
      dl_kernels(signer->suite)
          ->rounding->make_hint(h, &attempt->w0[row], ct0, &attempt->w1[row], p->gamma2);
  DL_DECLASSIFY(&ct0_exceeds, sizeof ct0_exceeds); // c and t0 may both show.
  if (ct0_exceeds) {
    return DL_CT0_FAILED;
  }
  // z and r0 have passed, so the hint follows from z, c and t, none of which depends on s.
  DL_DECLASSIFY(h, sizeof h);
  return dl_hints_append_vartime(signer->hints, p, row, h) ? DL_ACCEPTED : DL_HINT_FAILED;
}

// 33: sigma = sigEncode(c~, z, h)
void dl_sign_encode(const dl_signer *signer, const dl_attempt *attempt, const uint8_t *c_tilde,
                    uint8_t *signature) {
  const dl_params *p = &signer->suite->params;
  memcpy(signature, c_tilde, p->c_tilde_bytes);
  for (unsigned j = 0; j < p->l; j++) {
    dl_kernels(signer->suite)
        ->packing->pack(signature + dl_signature_z(p, j), &attempt->y[j], dl_z_bits(p),
                        dl_gamma1(p));
  }
  memcpy(signature + dl_signature_hints(p), signer->hints, p->omega + p->k);
  DL_DECLASSIFY(signature, p->signature_bytes); // The signature is the output.
}

bool dl_sign_finish(const dl_signer *signer, const dl_attempt *attempt,
                    dl_drawn_challenge *challenge, uint8_t *signature) {
  if (dl_sign_respond(signer, attempt, dl_sign_challenge(signer, challenge)).check != DL_ACCEPTED) {
    return false;
  }
  dl_sign_encode(signer, attempt, challenge->c_tilde, signature);
  return true;
}

// Algorithm 7 from line 6 on. Lines 1 to 5 have made the expansion.
dl_status dl_sign(const dl_suite *suite, const void *expansion, uint8_t *signature,
                  const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                  size_t message_length, const uint8_t *rnd, void *workspace) {
  if (!dl_messages_valid(prefix, prefix_length, &message_length, 1)) {
    return DL_BAD_ARGUMENT;
  }
  const dl_message m = {{prefix, prefix_length}, {message, message_length}};
  const bool set_dit = dl_set_dit(suite);
  dl_arena arena = dl_arena_over(workspace);
  const dl_signer signer = dl_signer_take(&arena, suite, expansion);
  dl_signing s = dl_signing_take(&arena, &suite->params);

  dl_sign_start_mu(&signer, s.representative, &m);                 // 6
  dl_sign_start_mask_seed(&signer, s.seed, rnd, s.representative); // 7
  dl_lanes_wait(signer.lanes, &s.seed->sponge);
  dl_status status = DL_ATTEMPTS_EXHAUSTED;
  for (unsigned kappa = 0; kappa <= DL_LAST_KAPPA; kappa += suite->params.l) {  // 8, 10, 31
    dl_sign_mask_and_commit(&signer, &s, kappa);                                // 11 to 13
    dl_sign_start_hash(&signer, s.challenge, s.representative->mu, &s.attempt); // 15
    dl_sign_start_challenge(&signer, s.challenge);                              // 16
    if (dl_sign_finish(&signer, &s.attempt, s.challenge, signature)) {          // 17 to 33
      status = DL_OK;
      break;
    }
  }
  dl_arena_wipe(&arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
  return status;
}
