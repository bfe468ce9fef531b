#include "scheme/expansion.h"

#include "support/arena.h"

// The matrix comes last, so that low-memory mode can leave it out and move nothing.
static dl_private_expansion take_private(dl_arena *arena, const dl_params *p, bool matrix) {
  dl_private_expansion e;
  e.key = DL_TAKE(arena, uint8_t, DL_K_BYTES);
  e.tr = DL_TAKE(arena, uint8_t, p->tr_bytes);
  e.rho = DL_TAKE(arena, uint8_t, DL_RHO_BYTES);
  e.t0 = DL_TAKE(arena, dl_prepared_t0, p->k);
  e.s1 = DL_TAKE(arena, dl_prepared_secret, p->l);
  e.minus_s2 = DL_TAKE(arena, dl_prepared_secret, p->k);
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
  take_private(&arena, &suite->params, !dl_low_memory(suite));
  return dl_arena_bytes(&arena);
}

size_t dl_public_expansion_bytes(const dl_suite *suite) {
  dl_arena arena = dl_arena_over(NULL);
  take_public(&arena, &suite->params);
  return dl_arena_bytes(&arena);
}
