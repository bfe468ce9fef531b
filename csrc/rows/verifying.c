// Verifies a table key by key. A key with several rows is expanded once, and one that appears once
// is expanded on the way, beside its neighbours.
#include "schedule/verifying.h"

#include "rows/rows.h"

// As many bytes as could be hashed in the same time, roughly. AES may have to run in software.
enum { ROW_COST = 2048, EXPANSION_COST = 32 * ROW_COST, AES_EXPANSION_COST = 256 * ROW_COST };

// A key is copied before it is hashed or expanded, since another thread may be writing to it.
typedef struct {
  dl_verifying group;
  unsigned waiting; // Claims of the group that have been started.
  uint8_t *results[DL_MAX_LANES];
  uint8_t *lone_keys;
  uint8_t *repeated_key, *repeated_tr;
  void *repeated_expansion;
  bool has_repeated;
} driver;

static void lay_out(driver *d, const dl_suite *suite, bool expands, void *workspace) {
  const size_t key_bytes = suite->params.public_key_bytes;
  dl_verifying_lay_out(&d->group, suite, true, expands, false, workspace);
  d->waiting = 0;
  d->has_repeated = false;
  if (expands) {
    dl_arena *arena = &d->group.arena;
    d->lone_keys = dl_arena_take(arena, d->group.width * key_bytes);
    d->repeated_key = dl_arena_take(arena, key_bytes);
    d->repeated_tr = dl_arena_take(arena, DL_SHAKE256_ROOM(DL_MAX_TR_BYTES));
    d->repeated_expansion = dl_arena_take(arena, dl_public_expansion_bytes(suite));
  }
}

size_t dl_verify_rows_workspace_bytes(const dl_suite *suite) {
  driver d;
  lay_out(&d, suite, true, NULL);
  return dl_arena_bytes(&d.group.arena);
}

static void finish_group(driver *d) {
  uint8_t results[DL_MAX_LANES];
  dl_verifying_finish(&d->group, results, d->waiting);
  for (unsigned i = 0; i < d->waiting; i++) {
    *d->results[i] = results[i];
  }
  d->waiting = 0;
}

static void expand_repeated(driver *d, const uint8_t *encoded, size_t key_bytes) {
  finish_group(d); // Its claims may use the expansion that this replaces.
  const dl_verifying_key key = {memcpy(d->repeated_key, encoded, key_bytes), d->repeated_expansion};
  dl_key_rows rows;
  dl_key_rows_open(&rows, &d->group.verifier.room_for_rows, key, d->repeated_tr);
  dl_key_rows_fill(&rows);
  d->has_repeated = true;
}

// The form in which to use a key that came without an expansion.
static dl_verifying_key adopt(driver *d, const uint8_t *encoded, bool comes_again, size_t *spent) {
  const dl_params *p = &d->group.verifier.suite->params;
  const size_t key_bytes = p->public_key_bytes;
  if (!d->has_repeated || memcmp(encoded, d->repeated_key, key_bytes) != 0) {
    *spent += p->aes ? AES_EXPANSION_COST : EXPANSION_COST;
    if (!comes_again) {
      uint8_t *copy = d->lone_keys + d->waiting * key_bytes;
      return (dl_verifying_key){memcpy(copy, encoded, key_bytes), NULL};
    }
    expand_repeated(d, encoded, key_bytes);
  }
  return (dl_verifying_key){NULL, d->repeated_expansion};
}

static bool has_length(const dl_rows *rows, size_t row, size_t length) {
  return rows->starts[row] && rows->lengths[row] == length;
}

static bool is_complete(const dl_params *p, const dl_table *table, size_t row) {
  return table->messages->starts[row] && has_length(table->signatures, row, p->signature_bytes) &&
         (!table->keys || has_length(table->keys, row, p->public_key_bytes));
}

// The rows may lie in any order, which the CPU cannot foresee.
static void prefetch(const uint8_t *bytes, size_t length) {
  for (size_t i = 0; i < length; i += DL_ALIGNMENT) {
    DL_PREFETCH(bytes + i);
  }
}

size_t dl_verify_rows(const dl_suite *suite, uint8_t *results, const dl_table *table,
                      const uint8_t *chosen, const uint8_t *prefix, size_t prefix_length,
                      size_t from, size_t to, size_t budget, void *workspace) {
  const uint64_t *order = table->order;
  const dl_rows *messages = table->messages;
  driver d;
  lay_out(&d, suite, table->keys != NULL, workspace);
  if (!dl_messages_open(&d.group.messages, prefix, prefix_length, NULL, NULL, 0) || !prefix) {
    return to;
  }

  size_t at = from;
  for (size_t spent = 0; at < to && spent <= budget; at++) {
    const size_t row = order ? (uint32_t)order[at] : at;
    if ((chosen && !chosen[row]) || !is_complete(&suite->params, table, row)) {
      continue;
    }
    if (messages->lengths[row] > budget - spent) {
      break;
    }
    spent += ROW_COST + messages->lengths[row];
    dl_verifying_key key = {NULL, table->expansions ? table->expansions[row] : table->expansion};
    if (!key.expansion) {
      const bool comes_again = at + 1 < to && order[at + 1] >> 32 == order[at] >> 32;
      key = adopt(&d, table->keys->starts[row], comes_again, &spent);
    }
    prefetch(table->signatures->starts[row], suite->params.signature_bytes);
    dl_messages_seek(&d.group.messages, messages->starts[row], &messages->lengths[row]);
    dl_verifying_start(&d.group, &d.group.claims[d.waiting], key, table->signatures->starts[row]);
    d.results[d.waiting++] = &results[row];
    if (d.waiting == d.group.width) {
      finish_group(&d);
    }
  }
  finish_group(&d);
  dl_arena_wipe(&d.group.arena);
  return at;
}
