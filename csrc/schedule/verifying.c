#include "schedule/verifying.h"

#include "schedule/workspace.h"
#include "support/bytes.h"

// Whether a claim's key is hashed and sampled while the claim before it is still at work. The two
// then fill each other's idle lanes.
static bool opens_keys_early(const dl_verifying *v) { return DL_MAX_LANES > 1 && v->width > 1; }

void dl_verifying_lay_out(dl_verifying *v, const dl_suite *suite, bool batch, bool expands,
                          bool keeps, void *workspace) {
  const dl_params *p = &suite->params;
  v->arena = dl_arena_over(workspace);
  v->width = batch ? dl_kernels(suite)->keccak->width : 1;
  v->messages = dl_messages_take(&v->arena, batch);
  v->claims = DL_TAKE(&v->arena, dl_claim, v->width);
  for (unsigned i = 0; i < v->width; i++) {
    uint8_t *packed_w1 = dl_arena_take(&v->arena, p->k * dl_w1_bytes(p));
    if (packed_w1) {
      v->claims[i].packed_w1 = packed_w1;
    }
  }
  v->verifier = dl_verifier_take(&v->arena, suite, expands, keeps);
  if (opens_keys_early(v)) {
    v->other_room = DL_TAKE(&v->arena, dl_matrix, 1);
    const dl_matrix room = dl_key_rows_take(&v->arena, suite, v->verifier.lanes, expands, keeps);
    if (v->other_room) {
      *v->other_room = room;
    }
  }
}

size_t dl_verify_workspace_bytes(const dl_suite *suite, bool batch) {
  dl_verifying v;
  dl_verifying_lay_out(&v, suite, batch, true, false, NULL); // No other call needs more.
  return dl_arena_bytes(&v.arena);
}

static bool is_expanded(const dl_claim *claim) { return !claim->key.public_key; }

void dl_verifying_start(dl_verifying *v, dl_claim *claim, dl_verifying_key key,
                        const uint8_t *signature) {
  claim->key = key;
  claim->signature = signature;
  claim->message = dl_messages_next(&v->messages);
  dl_verify_start_challenge(&v->verifier, claim);
  if (is_expanded(claim)) {
    dl_verify_start_mu(&v->verifier, claim);
  }
}

// Successive keys take turns in the two rooms.
static void open_key_early(dl_verifying *v, dl_claim *claim) {
  if (!is_expanded(claim)) {
    const dl_matrix in_use = v->verifier.room_for_rows;
    v->verifier.room_for_rows = *v->other_room;
    *v->other_room = in_use;
    dl_verify_start_mu(&v->verifier, claim);
  }
}

// The claim's memory will be reused, so its sponges must leave the lanes.
static void abandon(const dl_verifying *v, dl_claim *claim) {
  dl_lanes_wait(v->verifier.lanes, &claim->ball.sponge);
  if (is_expanded(claim) || opens_keys_early(v)) {
    dl_lanes_wait(v->verifier.lanes, &claim->representative.sponge);
  }
  if (!is_expanded(claim) && opens_keys_early(v)) {
    dl_key_rows_fill(&claim->rows);
  }
}

void dl_verifying_finish(dl_verifying *v, uint8_t *results, unsigned count) {
  for (unsigned i = 0, opened = 0; i < count; i++) {
    while (opens_keys_early(v) && opened < count && opened <= i + 1) {
      open_key_early(v, &v->claims[opened++]);
    }
    dl_claim *claim = &v->claims[i];
    if (!dl_verify_decode(&v->verifier, claim)) {
      results[i] = DL_SIGNATURE_MALFORMED;
      abandon(v, claim);
      continue;
    }
    results[i] = DL_SIGNATURE_MISMATCH;
    if (!is_expanded(claim) && !opens_keys_early(v)) {
      dl_verify_start_mu(&v->verifier, claim);
    }
    dl_verify_start_hash(&v->verifier, claim);
  }
  for (unsigned i = 0; i < count; i++) {
    if (results[i] == DL_SIGNATURE_MISMATCH && dl_verify_matches(&v->verifier, &v->claims[i])) {
      results[i] = DL_OK;
    }
  }
}

dl_status dl_verify(const dl_suite *suite, const uint8_t *public_key, void *expansion,
                    const uint8_t *signature, const uint8_t *prefix, size_t prefix_length,
                    const uint8_t *message, size_t message_length, void *workspace) {
  dl_verifying v;
  dl_verifying_lay_out(&v, suite, false, public_key != NULL, expansion != NULL, workspace);
  uint8_t result = DL_BAD_ARGUMENT;
  if (dl_messages_open(&v.messages, prefix, prefix_length, message, &message_length, 1)) {
    dl_verifying_start(&v, v.claims, (dl_verifying_key){public_key, expansion}, signature);
    dl_verifying_finish(&v, &result, 1);
  }
  dl_arena_wipe(&v.arena);
  return (dl_status)result;
}

dl_status dl_verify_many(const dl_suite *suite, uint8_t *results, const dl_verifying_key *keys,
                         size_t key_count, const uint8_t *signatures, const uint8_t *prefix,
                         size_t prefix_length, const uint8_t *messages,
                         const size_t *message_lengths, size_t count, void *workspace) {
  dl_verifying v;
  dl_verifying_lay_out(&v, suite, true, true, false, workspace);
  const bool usable =
      (key_count == 1 || key_count == count) &&
      dl_messages_open(&v.messages, prefix, prefix_length, messages, message_lengths, count);

  for (size_t first = 0; usable && first < count; first += v.width) {
    const unsigned group = (unsigned)dl_min(v.width, count - first);
    for (unsigned i = 0; i < group; i++) {
      dl_verifying_key key = keys[key_count == 1 ? 0 : first + i];
      if (key.expansion) {
        key.public_key = NULL;
      }
      dl_verifying_start(&v, &v.claims[i], key,
                         signatures + (first + i) * suite->params.signature_bytes);
    }
    dl_verifying_finish(&v, results + first, group);
  }
  dl_arena_wipe(&v.arena);
  return usable ? DL_OK : DL_BAD_ARGUMENT;
}
