// ML-DSA.KeyGen_internal: FIPS 204, Algorithm 6. Numbers are the standard's lines.
#include "scheme/keygen.h"

static void pack_secret(const dl_keygen *g, uint8_t *private_key, unsigned i) {
  const dl_params *p = &g->suite->params;
  dl_kernels(g->suite)->packing->pack(private_key + dl_sk_secret(p, i), &g->secrets[i],
                                      dl_eta_bits(p), (int32_t)p->eta);
}

void dl_keygen_run(const dl_keygen *g, uint8_t *public_key, uint8_t *private_key,
                   const uint8_t *xi) {
  const dl_params *p = &g->suite->params;
  dl_keygen_values *v = g->values;
  const uint8_t *rho = v->seeds, *rho_prime = rho + DL_RHO_BYTES;
  const uint8_t *key = rho_prime + DL_RHO_PRIME_BYTES;

  // 1: (rho, rho', K) = H(xi || k || l). Round 3 hashes xi alone.
  memcpy(v->xi, xi, DL_SEED_BYTES);
  v->xi[DL_SEED_BYTES] = (uint8_t)p->k;
  v->xi[DL_SEED_BYTES + 1] = (uint8_t)p->l;
  const dl_span input = {v->xi, p->round3 ? DL_SEED_BYTES : sizeof v->xi};
  dl_sponge sponge = dl_shake256(v->seeds, DL_SEEDS_BYTES, input, (dl_span){0});
  dl_lanes_run(g->lanes, &sponge);
  DL_DECLASSIFY(rho, DL_RHO_BYTES); // rho is part of the public key.

  // 4: (s1, s2) = ExpandS(rho'). It is needed first, so it goes ahead of line 3. Only the last two
  // polynomials are held back, for the lanes that the matrix leaves idle as it ends.
  for (unsigned i = 0; i < p->l + p->k; i++) {
    const dl_priority priority = i < p->l + p->k - 2 ? DL_BULK : DL_SPECULATIVE;
    dl_sample_secret(g->lanes, g->suite, &g->samplers[i], &g->secrets[i], rho_prime, i, priority);
  }
  // 3: A^ = ExpandA(rho)
  dl_matrix_start(&g->matrix);

  // 10: sk = skEncode(rho, K, tr, s1, s2, t0). s1 goes in now, before it is transformed.
  for (unsigned j = 0; j < p->l; j++) {
    dl_lanes_wait(g->lanes, &g->samplers[j].stream.sponge);
    pack_secret(g, private_key, j);
  }
  dl_keygen_derive(g, public_key, g->samplers + p->l); // 5 to 9
  for (unsigned i = 0; i < p->k; i++) {
    pack_secret(g, private_key, p->l + i);
  }
  memcpy(private_key, rho, DL_RHO_BYTES);
  memcpy(private_key + DL_SK_K, key, DL_K_BYTES);
  memcpy(private_key + DL_SK_TR, v->tr.digest, p->tr_bytes);
  memcpy(private_key + dl_sk_t0(p, 0), g->packed_t0, p->k * dl_packed_bytes(DL_D));
}

void dl_keygen_derive(const dl_keygen *g, uint8_t *public_key, dl_sampler *s2_samplers) {
  const dl_params *p = &g->suite->params;
  const dl_backend *kernels = dl_kernels(g->suite);
  dl_keygen_values *v = g->values;
  const dl_poly *s1 = g->secrets, *s2 = g->secrets + p->l;

  for (unsigned j = 0; j < p->l; j++) {
    kernels->transform->ntt(&g->s1_hat[j], &s1[j], DL_SECRET_BITS);
  }
  memcpy(public_key, g->matrix.rho, DL_RHO_BYTES);
  dl_growing_hash_open(&v->tr, (dl_span){public_key, DL_RHO_BYTES}, public_key + dl_pk_t1(0));
  for (unsigned i = 0; i < p->k; i++) {
    // 5, 6: (t1, t0) = Power2Round(NTT^-1(A^ * NTT(s1)) + s2)
    kernels->transform->inverse_ntt_of_dot(&v->t, dl_matrix_row(&g->matrix, i), g->s1_hat, p->l);
    if (s2_samplers) {
      dl_lanes_wait(g->lanes, &s2_samplers[i].stream.sponge);
    }
    kernels->rounding->power2round_sum(&v->minus_t1, &v->t, &s2[i]);
    kernels->packing->pack(g->packed_t0 + i * dl_packed_bytes(DL_D), &v->t, DL_D, DL_T0_TOP);
    // 8: pk = pkEncode(rho, t1)
    kernels->packing->pack(public_key + dl_pk_t1(i), &v->minus_t1, DL_T1_BITS, 0);
    DL_DECLASSIFY(public_key + dl_pk_t1(i), dl_packed_bytes(DL_T1_BITS)); // t1 is the public key.
    // 9: tr = H(pk). It follows the rows, beside the sampling of the later ones.
    dl_growing_hash_extend(g->lanes, &v->tr, dl_packed_bytes(DL_T1_BITS), i + 1 == p->k);
  }
  dl_lanes_wait(g->lanes, &v->tr.sponge);
}
