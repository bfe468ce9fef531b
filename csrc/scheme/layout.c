// Where the steps of the three algorithms keep their values in a workspace.
#include "scheme/keygen.h"
#include "scheme/sign.h"
#include "scheme/verify.h"

dl_keygen dl_keygen_take(dl_arena *arena, const dl_suite *suite) {
  const dl_params *p = &suite->params;
  dl_keygen g = {.suite = suite, .lanes = dl_lanes_take(arena, dl_kernels(suite)->keccak)};
  g.values = DL_TAKE(arena, dl_keygen_values, 1);
  g.s1_hat = DL_TAKE(arena, dl_ntt_poly, p->l + p->k);
  g.secrets = dl_before_ntt(g.s1_hat);
  g.samplers = DL_TAKE(arena, dl_sampler, p->l + p->k);
  g.packed_t0 = dl_arena_take(arena, p->k * dl_packed_bytes(DL_D));
  g.matrix =
      (dl_matrix){.suite = suite, .source = DL_MATRIX_PASSING, .stride = p->l, .lanes = g.lanes};
  g.matrix.rho = g.values ? g.values->seeds : NULL;
  g.matrix.samplers = DL_TAKE(arena, dl_sampler, DL_ROWS_AHEAD * p->l);
  g.matrix.rows = DL_TAKE(arena, dl_ntt_poly, DL_ROWS_AHEAD * p->l);
  return g;
}

enum { FEWEST_COLUMNS = 4 };
_Static_assert(sizeof(dl_poly) + sizeof(dl_prepared_challenge) <=
                   FEWEST_COLUMNS * sizeof(dl_ntt_poly),
               "the challenge and a product fit the memory of y_hat");

dl_signer dl_signer_take(dl_arena *arena, const dl_suite *suite, const void *expansion) {
  const dl_params *p = &suite->params;
  dl_signer s = {.suite = suite, .key = dl_private_expansion_in(p, expansion)};
  s.lanes = dl_lanes_take(arena, dl_kernels(suite)->keccak);
  s.y_hat = DL_TAKE(arena, dl_ntt_poly, p->l);
  s.product = dl_before_ntt(s.y_hat);
  s.c = s.y_hat ? (dl_prepared_challenge *)(s.y_hat + 1) : NULL;
  s.hints = DL_TAKE(arena, uint8_t, p->omega + p->k);
  s.matrix = (dl_matrix){suite, DL_MATRIX_HELD, s.key.a_hat, p->l, s.key.rho, s.lanes, NULL};
  if (dl_low_memory(suite)) {
    s.matrix.source = DL_MATRIX_PASSING;
    s.matrix.samplers = DL_TAKE(arena, dl_sampler, DL_ROWS_AHEAD * p->l);
    s.matrix.rows = DL_TAKE(arena, dl_ntt_poly, DL_ROWS_AHEAD * p->l);
  }
  return s;
}

dl_attempt dl_attempt_take(dl_arena *arena, const dl_params *params) {
  dl_attempt attempt = {.awaits_challenge = false};
  attempt.y = DL_TAKE(arena, dl_poly, params->l);
  attempt.w0 = DL_TAKE(arena, dl_poly, params->k);
  attempt.w1 = DL_TAKE(arena, dl_high_bits, params->k);
  attempt.packed_w1 = dl_arena_take(arena, params->k * dl_w1_bytes(params));
  return attempt;
}

dl_signing dl_signing_take(dl_arena *arena, const dl_params *params) {
  dl_signing s = {.attempt = dl_attempt_take(arena, params)};
  s.representative = DL_TAKE(arena, dl_representative, 1);
  s.seed = DL_TAKE(arena, dl_mask_seed, 1);
  s.masks = DL_TAKE(arena, dl_mask, params->l);
  s.next_masks = DL_TAKE(arena, dl_mask, DL_MAX_LANES > 1 ? params->l : 0);
  s.challenge = DL_TAKE(arena, dl_drawn_challenge, 1);
  return s;
}

size_t dl_sign_workspace_bytes(const dl_suite *suite) {
  dl_arena arena = dl_arena_over(NULL);
  dl_signer_take(&arena, suite, NULL);
  dl_signing_take(&arena, &suite->params);
  return dl_arena_bytes(&arena);
}

dl_verifier dl_verifier_take(dl_arena *arena, const dl_suite *suite) {
  dl_verifier v = {.suite = suite, .lanes = dl_lanes_take(arena, dl_kernels(suite)->keccak)};
  v.hints = DL_TAKE(arena, uint8_t, suite->params.omega + suite->params.k);
  v.column = dl_column_take(arena, suite);
  v.w = DL_TAKE(arena, dl_poly, 1);
  v.w1 = DL_TAKE(arena, dl_high_bits, 1);
  return v;
}

dl_verification *dl_verification_take(dl_arena *arena, const dl_params *params) {
  dl_verification *each = DL_TAKE(arena, dl_verification, 1);
  uint8_t *packed_w1 = dl_arena_take(arena, params->k * dl_w1_bytes(params));
  if (each) {
    each->packed_w1 = packed_w1;
  }
  return each;
}

size_t dl_verify_workspace_bytes(const dl_suite *suite) {
  dl_arena arena = dl_arena_over(NULL);
  dl_verifier_take(&arena, suite);
  dl_verification_take(&arena, &suite->params);
  dl_key_rows_take(&arena, suite, NULL, true, false); // No other way to give the key needs more.
  return dl_arena_bytes(&arena);
}
