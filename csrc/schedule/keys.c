// The C API's functions on keys: each lays out its workspace, runs its steps, and wipes.
#include "schedule/workspace.h"
#include "scheme/keygen.h"
#include "scheme/product.h"
#include "scheme/sign.h"
#include "support/bytes.h"

void dl_generate(const dl_suite *suite, uint8_t *public_key, uint8_t *private_key,
                 const uint8_t *seed, void *workspace) {
  dl_arena arena = dl_arena_over(workspace);
  const dl_keygen g = dl_keygen_take(&arena, suite);
  dl_keygen_run(&g, public_key, private_key, seed);
  dl_arena_wipe(&arena);
  dl_wipe_stack();
}

dl_status dl_import_private(const dl_suite *suite, uint8_t *public_key, const uint8_t *private_key,
                            void *workspace) {
  dl_arena arena = dl_arena_over(workspace);
  const dl_keygen g = dl_keygen_take(&arena, suite);
  const dl_status status = dl_keygen_check(&g, public_key, private_key);
  dl_arena_wipe(&arena);
  dl_wipe_stack();
  return status;
}

typedef struct {
  dl_arena arena;
  dl_signer signer;
  dl_sampler *samplers;
} private_room;

static private_room lay_out_private(const dl_suite *suite, void *expansion, void *workspace) {
  private_room room = {.arena = dl_arena_over(workspace)};
  room.signer = dl_signer_take(&room.arena, suite, expansion);
  room.samplers = DL_TAKE(&room.arena, dl_sampler, DL_ROWS_AHEAD * suite->params.l);
  return room;
}

void dl_expand_private(const dl_suite *suite, void *expansion, const uint8_t *private_key,
                       void *workspace) {
  const private_room room = lay_out_private(suite, expansion, workspace);
  dl_sign_expand_key(&room.signer, private_key, room.samplers);
  dl_arena_wipe(&room.arena);
  dl_wipe_stack();
}

typedef struct {
  dl_arena arena;
  dl_matrix for_rows;
  uint8_t *tr;
} public_room;

static public_room lay_out_public(const dl_suite *suite, void *workspace) {
  public_room room = {.arena = dl_arena_over(workspace)};
  dl_lanes *lanes = dl_lanes_take(&room.arena, dl_kernels(suite)->keccak);
  room.for_rows = dl_key_rows_take(&room.arena, suite, lanes, true, true);
  room.tr = DL_TAKE(&room.arena, uint8_t, DL_SHAKE256_ROOM(DL_MAX_TR_BYTES));
  return room;
}

void dl_expand_public(const dl_suite *suite, void *expansion, const uint8_t *public_key,
                      void *workspace) {
  const public_room room = lay_out_public(suite, workspace);
  dl_key_rows rows;
  dl_key_rows_open(&rows, &room.for_rows, (dl_verifying_key){public_key, expansion}, room.tr);
  dl_key_rows_fill(&rows);
  dl_arena_wipe(&room.arena);
}

size_t dl_keys_workspace_bytes(const dl_suite *suite) {
  dl_arena keygen = dl_arena_over(NULL);
  dl_keygen_take(&keygen, suite);
  const dl_arena others[] = {lay_out_private(suite, NULL, NULL).arena,
                             lay_out_public(suite, NULL).arena};
  return dl_max(dl_arena_bytes(&keygen),
                dl_max(dl_arena_bytes(&others[0]), dl_arena_bytes(&others[1])));
}
