#include "scheme/expansion.h"

#include "scheme/products.h"
#include "scheme/workspace.h"
#include "support/bytes.h"

// The matrix comes last, so that low-memory mode can leave it out and move nothing.
static dl_private_expansion take_private(dl_arena *arena, const dl_params *p, bool matrix) {
  dl_private_expansion e;
  e.key = DL_TAKE(arena, uint8_t, DL_K_BYTES);
  e.tr = DL_TAKE(arena, uint8_t, p->tr_bytes);
  e.rho = DL_TAKE(arena, uint8_t, DL_RHO_BYTES);
  e.t0_hat = DL_TAKE(arena, dl_ntt_poly, p->k);
  e.s1 = DL_TAKE(arena, dl_pspm_table, p->l);
  e.minus_s2 = DL_TAKE(arena, dl_pspm_table, p->k);
  e.a_hat = DL_TAKE(arena, dl_ntt_poly, matrix ? p->k * p->l : 0);
  return e;
}

static dl_public_expansion take_public(dl_arena *arena, const dl_params *p) {
  dl_public_expansion e;
  e.tr = DL_TAKE(arena, uint8_t, p->tr_bytes);
  e.rows = DL_TAKE(arena, dl_ntt_poly, p->k * (p->l + 1));
  return e;
}

dl_private_expansion dl_private_expansion_in(const dl_params *params, const void *memory) {
  dl_arena arena = dl_arena_over((void *)memory);
  return take_private(&arena, params, true);
}

dl_public_expansion dl_public_expansion_in(const dl_params *params, const void *memory) {
  dl_arena arena = dl_arena_over((void *)memory);
  return take_public(&arena, params);
}

size_t dl_private_expansion_bytes(const dl_suite *suite) {
  dl_arena arena = dl_arena_over(NULL);
  take_private(&arena, &suite->params, !dl_low_memory(&suite->backend));
  return dl_arena_bytes(&arena);
}

size_t dl_public_expansion_bytes(const dl_suite *suite) {
  dl_arena arena = dl_arena_over(NULL);
  take_public(&arena, &suite->params);
  return dl_arena_bytes(&arena);
}

dl_public_expander dl_public_expander_take(dl_arena *arena, const dl_suite *suite,
                                           dl_lanes *lanes) {
  dl_public_expander expander = {.matrix = dl_matrix_take(arena, suite, lanes)};
  expander.tr = DL_TAKE(arena, uint8_t, DL_SHAKE256_ROOM(DL_MAX_TR_BYTES));
  return expander;
}

const uint8_t *dl_public_expander_start(dl_public_expander *expander, const uint8_t *public_key,
                                        dl_ntt_poly *rows, bool keep) {
  const dl_params *p = &expander->matrix.suite->params;
  expander->public_key = public_key;
  expander->tr_sponge = dl_shake256(expander->tr, p->tr_bytes,
                                    (dl_span){public_key, p->public_key_bytes}, (dl_span){0});
  dl_matrix_start(&expander->matrix, public_key, rows, p->l + 1, keep);
  dl_lanes_run(expander->matrix.lanes, &expander->tr_sponge);
  return expander->tr;
}

const dl_ntt_poly *dl_public_expander_row(const dl_public_expander *expander, unsigned row) {
  const dl_suite *suite = expander->matrix.suite;
  dl_ntt_poly *entries = dl_matrix_wait(&expander->matrix, row);
  dl_ntt_poly *last = &entries[suite->params.l];
  suite->backend.packing->unpack((dl_poly *)last, expander->public_key + dl_pk_t1(row), DL_T1_BITS,
                                 0);
  dl_transform_vartime(&suite->backend)->ntt(last, (dl_poly *)last, DL_T1_BITS);
  return entries;
}

typedef struct {
  dl_arena arena;
  dl_public_expander expander;
  dl_poly *secret;
} expansion_workspace;

static expansion_workspace lay_out(const dl_suite *suite, void *workspace) {
  expansion_workspace w = {.arena = dl_arena_over(workspace)};
  dl_lanes *lanes = dl_lanes_take(&w.arena, suite->backend.keccak, true);
  w.expander = dl_public_expander_take(&w.arena, suite, lanes);
  w.secret = DL_TAKE(&w.arena, dl_poly, 1);
  return w;
}

size_t dl_expansion_workspace_bytes(const dl_suite *suite) {
  const expansion_workspace w = lay_out(suite, NULL);
  return dl_arena_bytes(&w.arena);
}

void dl_expand_public(const dl_suite *suite, void *expansion, const uint8_t *public_key,
                      void *workspace) {
  const dl_params *p = &suite->params;
  const dl_public_expansion e = dl_public_expansion_in(p, expansion);
  expansion_workspace w = lay_out(suite, workspace);
  memcpy(e.tr, dl_public_expander_start(&w.expander, public_key, e.rows, true), p->tr_bytes);
  for (unsigned i = 0; i < p->k; i++) {
    dl_public_expander_row(&w.expander, i);
    dl_matrix_release(&w.expander.matrix, i);
  }
  dl_arena_wipe(&w.arena);
}

void dl_expand_private(const dl_suite *suite, void *expansion, const uint8_t *private_key,
                       void *workspace) {
  const dl_params *p = &suite->params;
  const dl_backend *kernels = &suite->backend;
  const dl_private_expansion e = dl_private_expansion_in(p, expansion);
  expansion_workspace w = lay_out(suite, workspace);

  memcpy(e.key, private_key + DL_SK_K, DL_K_BYTES);
  memcpy(e.tr, private_key + DL_SK_TR, p->tr_bytes);
  DL_DECLASSIFY(private_key, DL_RHO_BYTES); // rho is part of the public key.
  memcpy(e.rho, private_key, DL_RHO_BYTES);
  if (!dl_low_memory(kernels)) {
    dl_matrix_start(&w.expander.matrix, e.rho, e.a_hat, p->l, true);
    for (unsigned i = 0; i < p->k; i++) {
      dl_matrix_wait(&w.expander.matrix, i);
      dl_matrix_release(&w.expander.matrix, i);
    }
  }
  for (unsigned i = 0; i < p->k; i++) {
    kernels->packing->unpack((dl_poly *)&e.t0_hat[i], private_key + dl_sk_t0(p, i), DL_D,
                             DL_T0_TOP);
    dl_prepare_t0(kernels, &e.t0_hat[i]);
  }
  for (unsigned i = 0; i < p->l + p->k; i++) {
    kernels->packing->unpack(w.secret, private_key + dl_sk_secret(p, i), dl_eta_bits(p),
                             (int32_t)p->eta);
    if (i < p->l) {
      dl_prepare_secret(suite, &e.s1[i], w.secret);
      continue;
    }
    for (unsigned n = 0; n < DL_N; n++) {
      w.secret->c[n] = -w.secret->c[n];
    }
    dl_prepare_secret(suite, &e.minus_s2[i - p->l], w.secret);
  }
  dl_arena_wipe(&w.arena);
  dl_wipe_stack();
}
