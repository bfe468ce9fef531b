// Hashes each row to its mu where it lies, and signs the mus, which do lie end to end.
#include "rows/rows.h"
#include "schedule/messages.h"
#include "scheme/sign.h"
#include "support/bytes.h"

// Lanes run part empty while a run's last signatures finish, so a run is long.
enum { RUN = 512 };

typedef struct {
  dl_arena arena;
  void *for_signing; // dl_sign_many wipes this itself, so it comes after what `arena` holds.
  size_t total_bytes;
  dl_lanes *lanes;
  dl_messages messages;
  dl_representative *representatives;
  uint8_t *mus;
  size_t *mu_lengths;
} room;

static room lay_out(const dl_suite *suite, size_t run, void *workspace) {
  room r = {.arena = dl_arena_over(workspace)};
  r.lanes = dl_lanes_take(&r.arena, dl_kernels(suite)->keccak);
  r.messages = dl_messages_take(&r.arena, true);
  r.representatives = DL_TAKE(&r.arena, dl_representative, DL_MAX_LANES);
  r.mus = dl_arena_take(&r.arena, run * DL_MU_BYTES);
  r.mu_lengths = DL_TAKE(&r.arena, size_t, run);
  dl_arena whole = r.arena;
  r.for_signing = dl_arena_take(&whole, dl_workspace_bytes(suite, DL_SIGN_MANY));
  r.total_bytes = dl_arena_bytes(&whole);
  return r;
}

size_t dl_sign_rows_workspace_bytes(const dl_suite *suite) {
  return lay_out(suite, RUN, NULL).total_bytes;
}

static void hash_run(room *r, const dl_params *p, const uint8_t *tr, const dl_rows *rows,
                     size_t first, size_t count) {
  for (size_t done = 0; done < count; done += DL_MAX_LANES) {
    const size_t group = dl_min(DL_MAX_LANES, count - done);
    for (size_t i = 0, row = first + done; i < group; i++, row++) {
      dl_messages_seek(&r->messages, rows->starts[row], &rows->lengths[row]);
      const dl_message message = dl_messages_next(&r->messages);
      memcpy(r->representatives[i].head, tr, p->tr_bytes);
      dl_representative_submit(r->lanes, p, &r->representatives[i], &message);
    }
    for (size_t i = 0; i < group; i++) {
      dl_lanes_wait(r->lanes, &r->representatives[i].sponge);
      memcpy(r->mus + (done + i) * DL_MU_BYTES, r->representatives[i].mu, DL_MU_BYTES);
      r->mu_lengths[done + i] = DL_MU_BYTES;
    }
  }
}

dl_status dl_sign_rows(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const dl_rows *messages,
                       const uint8_t *rnd, size_t count, void *workspace) {
  const dl_params *p = &suite->params;
  room r = lay_out(suite, dl_min(RUN, count), workspace);
  const bool usable =
      dl_messages_open(&r.messages, prefix, prefix_length, NULL, messages->lengths, count);
  dl_status status = usable ? DL_OK : DL_BAD_ARGUMENT;
  for (size_t first = 0; status == DL_OK && first < count; first += RUN) {
    const size_t run = dl_min(RUN, count - first);
    hash_run(&r, p, dl_private_expansion_in(p, expansion).tr, messages, first, run);
    status =
        dl_sign_many(suite, expansion, signatures + first * p->signature_bytes, NULL, 0, r.mus,
                     r.mu_lengths, rnd ? rnd + first * DL_RND_BYTES : NULL, run, r.for_signing);
  }
  dl_arena_wipe(&r.arena);
  return status;
}
