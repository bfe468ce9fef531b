#include "offline/stock.h"

#include "support/atomic.h"

// A slot's state. An empty slot reads zero, and a taken one belongs to one call.
enum { EMPTY, READY, TAKEN };

typedef struct {
  const dl_suite *suite;
  bool packed;
  size_t slot_bytes;
  uint32_t capacity;
  // For each of EMPTY and READY: how many slots are in that state, and where the last search for
  // one ended. These only shorten searches; a slot's own state decides who has it.
  dl_atomic counts[2], cursors[2];
  dl_atomic states[];
} header;

// The slots that one call has taken.
typedef struct {
  uint32_t count, indices[DL_STOCK_STEP];
  uint8_t *commitments[DL_STOCK_STEP];
} taken_slots;

_Static_assert((int)DL_MAX_COMMITMENTS_TRIED <= (int)DL_STOCK_STEP, "both fit a taken_slots");

size_t dl_stock_header_bytes(uint32_t capacity) {
  return sizeof(header) + capacity * sizeof(dl_atomic);
}

static uint8_t *slot_at(header *stock, uint32_t index) {
  return (uint8_t *)stock + dl_stock_header_bytes(stock->capacity) + index * stock->slot_bytes;
}

void dl_stock_init(void *memory, const dl_offline_key *key, uint32_t capacity) {
  header *stock = memory;
  stock->suite = key->suite;
  stock->packed = key->packed;
  stock->slot_bytes = dl_commitment_bytes(key);
  stock->capacity = stock->counts[EMPTY] = capacity;
}

uint32_t dl_stock_count(void *stock) { return dl_atomic_load(&((header *)stock)->counts[READY]); }

// Takes up to `most` slots that are in this state, going round the stock at most once.
static void take(header *stock, taken_slots *taken, uint32_t state, uint32_t most) {
  const uint32_t there = dl_atomic_load(&stock->counts[state]);
  uint32_t index = dl_atomic_load(&stock->cursors[state]), count = 0;
  for (uint32_t left = stock->capacity; left && count < most && count < there; left--) {
    dl_atomic *slot = &stock->states[index];
    if (dl_atomic_load(slot) == state && dl_atomic_change(slot, state, TAKEN)) {
      taken->indices[count] = index;
      taken->commitments[count++] = slot_at(stock, index);
    }
    index = index + 1 < stock->capacity ? index + 1 : 0;
  }
  dl_atomic_store(&stock->cursors[state], index);
  dl_atomic_add(&stock->counts[state], 0 - count);
  taken->count = count;
}

// The count rises first, so that it never falls below zero.
static void give_back(header *stock, const taken_slots *taken, uint32_t state) {
  dl_atomic_add(&stock->counts[state], taken->count);
  for (uint32_t i = 0; i < taken->count; i++) {
    dl_atomic_store(&stock->states[taken->indices[i]], state);
  }
}

size_t dl_stock_fill(void *memory, const void *expansion, const uint8_t *rnd, void *workspace) {
  header *stock = memory;
  const dl_offline_key key = {stock->suite, expansion, stock->packed};
  taken_slots taken;
  take(stock, &taken, EMPTY, DL_STOCK_STEP);
  dl_offline_commit(&key, taken.commitments, taken.count, rnd, workspace);
  give_back(stock, &taken, READY);
  return taken.count;
}

dl_status dl_stock_sign(void *memory, const void *expansion, uint8_t *signature, uint8_t *mu,
                        const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                        size_t message_length, void *workspace) {
  header *stock = memory;
  const dl_offline_key key = {stock->suite, expansion, stock->packed};
  for (;;) {
    taken_slots taken;
    take(stock, &taken, READY, dl_offline_width(&key));
    const dl_status status =
        dl_offline_sign(&key, taken.commitments, taken.count, signature, mu, prefix, prefix_length,
                        message, message_length, workspace);
    give_back(stock, &taken, EMPTY); // dl_offline_sign has wiped them, whatever its result.
    if (status != DL_ATTEMPTS_EXHAUSTED || taken.count == 0) {
      return status;
    }
    // The message is read only once: later tries take mu.
    prefix = NULL, prefix_length = 0, message = mu, message_length = DL_MU_BYTES;
  }
}

void dl_stock_wipe(void *memory) {
  header *stock = memory;
  for (uint32_t i = 0; i < stock->capacity; i++) {
    if (stock->states[i] != EMPTY) {
      dl_wipe(slot_at(stock, i), stock->slot_bytes);
    }
  }
}
