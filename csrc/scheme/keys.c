// The C API's functions on keys: each lays out its workspace, runs its steps, and wipes.
#include "scheme/keygen.h"
#include "scheme/product.h"
#include "scheme/sign.h"
#include "support/bytes.h"
#include "support/dit.h"

void dl_generate(const dl_suite *suite, uint8_t *public_key, uint8_t *private_key,
                 const uint8_t *seed, void *workspace) {
  const bool set_dit = dl_set_dit(suite);
  dl_arena arena = dl_arena_over(workspace);
  const dl_keygen g = dl_keygen_take(&arena, suite);
  dl_keygen_run(&g, public_key, private_key, seed);
  dl_arena_wipe(&arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
}

dl_status dl_import_private(const dl_suite *suite, uint8_t *public_key, const uint8_t *private_key,
                            void *workspace) {
  const bool set_dit = dl_set_dit(suite);
  dl_arena arena = dl_arena_over(workspace);
  const dl_keygen g = dl_keygen_take(&arena, suite);
  const dl_status status = dl_keygen_check(&g, public_key, private_key);
  dl_arena_wipe(&arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
  return status;
}

typedef struct {
  dl_arena arena;
  dl_signer signer;
  dl_sampler *samplers;
} private_layout;

static private_layout lay_out_private(const dl_suite *suite, void *expansion, void *workspace) {
  private_layout parts = {.arena = dl_arena_over(workspace)};
  parts.signer = dl_signer_take(&parts.arena, suite, expansion);
  parts.samplers = DL_TAKE(&parts.arena, dl_sampler, DL_ROWS_AHEAD * suite->params.l);
  return parts;
}

void dl_expand_private(const dl_suite *suite, void *expansion, const uint8_t *private_key,
                       void *workspace) {
  const bool set_dit = dl_set_dit(suite);
  const private_layout parts = lay_out_private(suite, expansion, workspace);
  dl_sign_expand_key(&parts.signer, private_key, parts.samplers);
  dl_arena_wipe(&parts.arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
}

typedef struct {
  dl_arena arena;
  dl_matrix key_scratch;
  uint8_t *tr;
} public_layout;

static public_layout lay_out_public(const dl_suite *suite, void *workspace) {
  public_layout parts = {.arena = dl_arena_over(workspace)};
  dl_lanes *lanes = dl_lanes_take(&parts.arena, dl_kernels(suite)->keccak);
  parts.key_scratch = dl_key_rows_take(&parts.arena, suite, lanes, true, true);
  parts.tr = DL_TAKE(&parts.arena, uint8_t, DL_SHAKE256_BUFFER(DL_MAX_TR_BYTES));
  return parts;
}

void dl_expand_public(const dl_suite *suite, void *expansion, const uint8_t *public_key,
                      void *workspace) {
  const public_layout parts = lay_out_public(suite, workspace);
  dl_key_rows rows;
  dl_key_rows_open(&rows, &parts.key_scratch, (dl_verifying_key){public_key, expansion}, parts.tr);
  dl_key_rows_fill(&rows);
  dl_arena_wipe(&parts.arena);
}

size_t dl_keys_workspace_bytes(const dl_suite *suite) {
  dl_arena keygen = dl_arena_over(NULL);
  dl_keygen_take(&keygen, suite);
  const dl_arena others[] = {lay_out_private(suite, NULL, NULL).arena,
                             lay_out_public(suite, NULL).arena};
  return dl_max(dl_arena_bytes(&keygen),
                dl_max(dl_arena_bytes(&others[0]), dl_arena_bytes(&others[1])));
}
