// Key generation (FIPS 204, Algorithm 6), and the same computation as a check on an imported key.
#include "scheme/matrix.h"
#include "scheme/workspace.h"
#include "support/bytes.h"

enum { SEEDS_BYTES = DL_RHO_BYTES + DL_RHO_PRIME_BYTES + DL_K_BYTES };

typedef struct {
  dl_poly t, minus_t1;
  uint8_t seed[DL_SEED_BYTES + 2];
  uint8_t seeds[DL_SHAKE256_ROOM(SEEDS_BYTES)]; // rho || rho' || K
  dl_growing_hash tr;
} keygen_scratch;

typedef struct {
  const dl_suite *suite;
  dl_arena arena;
  dl_lanes *lanes;
  dl_matrix matrix;
  dl_ntt_poly *rows;
  dl_poly *secrets; // s1, then s2
  dl_sampler *samplers;
  uint8_t *packed_t0;
  keygen_scratch *scratch;
} keygen;

static keygen lay_out(const dl_suite *suite, void *workspace) {
  const dl_params *p = &suite->params;
  keygen g = {.suite = suite, .arena = dl_arena_over(workspace)};
  g.lanes = dl_lanes_take(&g.arena, suite->backend.keccak, true);
  g.matrix = dl_matrix_take(&g.arena, suite, g.lanes);
  g.secrets = DL_TAKE(&g.arena, dl_poly, p->l + p->k);
  g.samplers = DL_TAKE(&g.arena, dl_sampler, p->l + p->k);
  g.packed_t0 = DL_TAKE(&g.arena, uint8_t, p->k *dl_packed_bytes(DL_D));
  g.scratch = DL_TAKE(&g.arena, keygen_scratch, 1);
  g.rows = DL_TAKE(&g.arena, dl_ntt_poly, DL_ROWS_AHEAD * p->l);
  return g;
}

size_t dl_keygen_workspace_bytes(const dl_suite *suite) {
  const keygen g = lay_out(suite, NULL);
  return dl_arena_bytes(&g.arena);
}

// t = A * s1 + s2, from a matrix that has been started. Leaves t0 in packed_t0 and tr in the
// scratch. tr's hash follows the rows, beside the expansion of the later ones.
static void derive_public_key(const keygen *g, uint8_t *public_key) {
  const dl_params *p = &g->suite->params;
  const dl_backend *kernels = &g->suite->backend;
  keygen_scratch *s = g->scratch;

  dl_ntt_poly *s1_hat = (dl_ntt_poly *)g->secrets;
  for (unsigned j = 0; j < p->l; j++) {
    kernels->transform->ntt(&s1_hat[j], &g->secrets[j], DL_SECRET_BITS);
  }
  memcpy(public_key, g->matrix.rho, DL_RHO_BYTES);
  dl_growing_hash_open(&s->tr, (dl_span){public_key, DL_RHO_BYTES}, public_key + dl_pk_t1(0));
  for (unsigned i = 0; i < p->k; i++) {
    kernels->transform->inverse_ntt_of_dot(&s->t, dl_matrix_wait(&g->matrix, i), s1_hat, p->l);
    dl_matrix_release(&g->matrix, i);
    kernels->rounding->power2round_sum(&s->minus_t1, &s->t, &g->secrets[p->l + i]);
    kernels->packing->pack(g->packed_t0 + i * dl_packed_bytes(DL_D), &s->t, DL_D, DL_T0_TOP);
    kernels->packing->pack(public_key + dl_pk_t1(i), &s->minus_t1, DL_T1_BITS, 0);
    DL_DECLASSIFY(public_key + dl_pk_t1(i), dl_packed_bytes(DL_T1_BITS)); // t1 is the public key.
    dl_growing_hash_extend(g->lanes, &s->tr, dl_packed_bytes(DL_T1_BITS), i + 1 == p->k);
  }
  dl_lanes_wait(g->lanes, &s->tr.sponge);
}

static void expand_seed(const keygen *g, const uint8_t *seed) {
  const dl_params *p = &g->suite->params;
  keygen_scratch *s = g->scratch;
  memcpy(s->seed, seed, DL_SEED_BYTES);
  s->seed[DL_SEED_BYTES] = (uint8_t)p->k;
  s->seed[DL_SEED_BYTES + 1] = (uint8_t)p->l;
  const dl_span input = {s->seed, p->round3 ? DL_SEED_BYTES : sizeof s->seed};
  dl_sponge sponge = dl_shake256(s->seeds, SEEDS_BYTES, input, (dl_span){0});
  dl_lanes_run(g->lanes, &sponge);
  DL_DECLASSIFY(s->seeds, DL_RHO_BYTES); // rho is part of the public key.
}

void dl_generate(const dl_suite *suite, uint8_t *public_key, uint8_t *private_key,
                 const uint8_t *seed, void *workspace) {
  const dl_params *p = &suite->params;
  keygen g = lay_out(suite, workspace);
  expand_seed(&g, seed);
  const uint8_t *rho = g.scratch->seeds, *rho_prime = rho + DL_RHO_BYTES;

  for (unsigned i = 0; i < p->l + p->k; i++) {
    dl_sample_secret(g.lanes, suite, &g.samplers[i], &g.secrets[i], rho_prime, i);
  }
  dl_matrix_start(&g.matrix, rho, g.rows, p->l, false);
  for (unsigned i = 0; i < p->l + p->k; i++) {
    dl_lanes_wait(g.lanes, &g.samplers[i].stream.sponge);
    suite->backend.packing->pack(private_key + dl_sk_secret(p, i), &g.secrets[i], dl_eta_bits(p),
                                 (int32_t)p->eta);
  }
  derive_public_key(&g, public_key);

  memcpy(private_key, rho, DL_RHO_BYTES);
  memcpy(private_key + DL_SK_K, rho_prime + DL_RHO_PRIME_BYTES, DL_K_BYTES);
  memcpy(private_key + DL_SK_TR, g.scratch->tr.digest, p->tr_bytes);
  memcpy(private_key + dl_sk_t0(p, 0), g.packed_t0, p->k * dl_packed_bytes(DL_D));
  dl_arena_wipe(&g.arena);
  dl_wipe_stack();
}

static dl_status check_private_key(keygen *g, uint8_t *public_key, const uint8_t *private_key) {
  const dl_params *p = &g->suite->params;
  const dl_backend *kernels = &g->suite->backend;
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

  memcpy(g->scratch->seeds, private_key, DL_RHO_BYTES);
  DL_DECLASSIFY(g->scratch->seeds, DL_RHO_BYTES); // rho is part of the public key.
  dl_matrix_start(&g->matrix, g->scratch->seeds, g->rows, p->l, false);
  derive_public_key(g, public_key);

  const bool wrong[] = {
      dl_differ(g->packed_t0, private_key + dl_sk_t0(p, 0), p->k * dl_packed_bytes(DL_D)),
      dl_differ(g->scratch->tr.digest, private_key + DL_SK_TR, p->tr_bytes)};
  DL_DECLASSIFY(wrong, sizeof wrong); // False for every valid key.
  return wrong[0] ? DL_KEY_WRONG_T0 : wrong[1] ? DL_KEY_WRONG_TR : DL_OK;
}

dl_status dl_import_private(const dl_suite *suite, uint8_t *public_key, const uint8_t *private_key,
                            void *workspace) {
  keygen g = lay_out(suite, workspace);
  const dl_status status = check_private_key(&g, public_key, private_key);
  dl_arena_wipe(&g.arena);
  dl_wipe_stack();
  return status;
}
