// Algorithm 8 for a group of signatures in step, so that their hashes share permutations. A key
// with several rows in succession is expanded once, and any other on the way, beside its
// neighbours.
#include "batch/rows.h"
#include "batch/workspace.h"
#include "scheme/verify.h"
#include "support/bytes.h"

// As many bytes as could be hashed in the same time, roughly. AES may have to run in software.
enum { ROW_COST = 2048, EXPANSION_COST = 32 * ROW_COST, AES_EXPANSION_COST = 256 * ROW_COST };

typedef struct {
  dl_arena arena;
  dl_verifier verifier;
  dl_matrix key_scratch[DL_MAX_LANES > 1 ? 2 : 1]; // Successive rows take turns in these.
  unsigned width, count;
  dl_verification *group[DL_MAX_LANES]; // The first `count` have been started.
  uint8_t *results[DL_MAX_LANES];
  size_t cost; // Of the rows so far.
  // A key is copied before it is hashed or expanded, since another thread may be writing to it.
  uint8_t *lone_keys, *repeated_key;
  void *repeated_expansion;
  bool has_repeated;
} batch;

// `expands` if any key may come without an expansion.
static void lay_out(batch *b, const dl_suite *suite, bool expands, void *workspace) {
  *b = (batch){.arena = dl_arena_over(workspace), .width = dl_kernels(suite)->keccak->width};
  b->verifier = dl_verifier_take(&b->arena, suite);
  for (unsigned i = 0; i < b->width; i++) {
    b->group[i] = dl_verification_take(&b->arena, &suite->params);
    if (i < DL_COUNT(b->key_scratch)) {
      b->key_scratch[i] = dl_key_rows_take(&b->arena, suite, b->verifier.lanes, expands, false);
    }
  }
  if (expands && !DL_LITTLE_RAM) {
    b->lone_keys = dl_arena_take(&b->arena, b->width * suite->params.public_key_bytes);
    b->repeated_key = dl_arena_take(&b->arena, suite->params.public_key_bytes);
    b->repeated_expansion = dl_arena_take(&b->arena, dl_public_expansion_bytes(suite));
  }
}

size_t dl_verify_many_workspace_bytes(const dl_suite *suite) {
  batch b;
  lay_out(&b, suite, true, NULL);
  return dl_arena_bytes(&b.arena);
}

// Its memory will be reused, so the sponges of a malformed signature must leave the lanes.
static void abandon(const dl_verifier *v, dl_verification *each) {
  dl_lanes_wait(v->lanes, &each->ball.sponge);
  dl_lanes_wait(v->lanes, &each->representative.sponge);
  if (each->key.public_key) {
    dl_key_rows_fill(&each->rows);
  }
}

static void finish_group(batch *b) {
  dl_verifier *v = &b->verifier;
  const size_t count = dl_min(b->count, DL_MAX_LANES); // Compilers cannot see this bound.
  bool well_formed[DL_MAX_LANES];
  for (unsigned i = 0, next = 0; i < count; i++) {
    // mu starts as early as it can. A key that needs scratch is hashed and sampled just one row
    // early, and the two rows fill each other's idle lanes.
    for (; next < count && (next <= i + 1 || !b->group[next]->key.public_key); next++) {
      dl_verify_start_mu(v, b->group[next], &b->key_scratch[next % DL_COUNT(b->key_scratch)]);
    }
    well_formed[i] = dl_verify_decode(v, b->group[i]);
    if (well_formed[i]) {
      dl_verify_start_hash(v, b->group[i]);
    } else {
      abandon(v, b->group[i]);
    }
  }
  for (unsigned i = 0; i < count; i++) {
    *b->results[i] = well_formed[i] ? dl_verify_compare(v, b->group[i]) : DL_SIGNATURE_MALFORMED;
  }
  b->count = 0;
}

// The form in which to use a key. `repeats` is a hint that the next row has the same one.
static dl_verifying_key prepare_key(batch *b, dl_verifying_key key, bool repeats) {
  const dl_params *p = &b->verifier.suite->params;
  const size_t size = p->public_key_bytes;
  if (key.expansion) {
    return (dl_verifying_key){NULL, key.expansion};
  }
  if (DL_LITTLE_RAM) {
    return key;
  }
  if (!b->has_repeated || memcmp(key.public_key, b->repeated_key, size) != 0) {
    b->cost += p->aes ? AES_EXPANSION_COST : EXPANSION_COST;
    if (!repeats) {
      return (dl_verifying_key){memcpy(b->lone_keys + b->count * size, key.public_key, size), NULL};
    }
    finish_group(b); // Its rows may use the expansion that this replaces.
    key = (dl_verifying_key){memcpy(b->repeated_key, key.public_key, size), b->repeated_expansion};
    dl_key_rows rows;
    dl_key_rows_open(&rows, b->key_scratch, key, b->group[0]->representative.head);
    dl_key_rows_fill(&rows);
    b->has_repeated = true;
  }
  return (dl_verifying_key){NULL, b->repeated_expansion};
}

// The result is written by the time that the batch is closed.
static void add_row(batch *b, uint8_t *result, dl_verifying_key key, bool key_repeats,
                    const uint8_t *signature, const dl_message *message) {
  key = prepare_key(b, key, key_repeats);
  // The rows may lie in any order, which the CPU cannot foresee.
  dl_prefetch(signature, b->verifier.suite->params.signature_bytes);
  dl_verify_start_challenge(&b->verifier, b->group[b->count], key, signature, message);
  b->results[b->count++] = result;
  b->cost += ROW_COST + message->body.length;
  if (b->count == b->width) {
    finish_group(b);
  }
}

static void close_batch(batch *b) {
  finish_group(b);
  dl_arena_wipe(&b->arena);
}

dl_status dl_verify_many(const dl_suite *suite, uint8_t *results, const dl_verifying_key *keys,
                         size_t key_count, const uint8_t *signatures, const uint8_t *prefix,
                         size_t prefix_length, const uint8_t *messages,
                         const size_t *message_lengths, size_t count, void *workspace) {
  if ((key_count != 1 && key_count != count) ||
      !dl_messages_valid(prefix, prefix_length, message_lengths, count)) {
    return DL_BAD_ARGUMENT;
  }
  batch b;
  lay_out(&b, suite, true, workspace);
  const size_t key_step = key_count > 1;
  for (size_t i = 0; i < count; i++, keys += key_step) {
    const bool repeats = i + 1 < count && keys[key_step].public_key == keys->public_key;
    const dl_message message = {{prefix, prefix_length},
                                dl_next_span(&messages, message_lengths[i])};
    add_row(&b, &results[i], *keys, repeats, signatures + i * suite->params.signature_bytes,
            &message);
  }
  close_batch(&b);
  return DL_OK;
}

static bool has_length(const dl_rows *rows, size_t row, size_t length) {
  return rows->starts[row] && rows->lengths[row] == length;
}

static bool is_complete(const dl_params *p, const dl_table *table, size_t row) {
  return table->messages->starts[row] && has_length(table->signatures, row, p->signature_bytes) &&
         (!table->keys || has_length(table->keys, row, p->public_key_bytes));
}

size_t dl_verify_rows(const dl_suite *suite, uint8_t *results, const dl_table *table,
                      const uint8_t *chosen, const uint8_t *prefix, size_t prefix_length,
                      size_t from, size_t to, size_t budget, void *workspace) {
  const uint64_t *order = table->order;
  batch b;
  lay_out(&b, suite, table->keys != NULL, workspace);
  size_t at = from;
  for (; at < to && b.cost <= budget; at++) {
    const size_t row = order ? (uint32_t)order[at] : at;
    const dl_message message = {{prefix, prefix_length},
                                {table->messages->starts[row], table->messages->lengths[row]}};
    if ((chosen && !chosen[row]) || !is_complete(&suite->params, table, row) ||
        !dl_messages_valid(prefix, prefix_length, &message.body.length, 1)) {
      continue;
    }
    if (message.body.length > budget - b.cost) {
      break;
    }
    const dl_verifying_key key = {table->keys ? table->keys->starts[row] : NULL,
                                  table->expansions ? table->expansions[row] : table->expansion};
    const bool repeats = order && at + 1 < to && order[at + 1] >> 32 == order[at] >> 32;
    add_row(&b, &results[row], key, repeats, table->signatures->starts[row], &message);
  }
  close_batch(&b);
  return at;
}
