// A stock of commitments, which any number of threads may fill and sign from at once.
//
// A call takes a slot by one atomic exchange and gives it back before it returns, so no commitment
// reaches two calls, and a caller that is interrupted between calls loses none.
#ifndef DL_STOCK_H
#define DL_STOCK_H

#include "pydilithium_offline.h"

enum { DL_STOCK_STEP = 16 };

// A stock is these bytes, and then dl_commitment_bytes for each slot.
size_t dl_stock_header_bytes(uint32_t capacity);
// The memory is zeros, aligned as by malloc. The stock keeps the key's suite and form, but each
// call below is given the expansion, which is always of the same key.
void dl_stock_init(void *stock, const dl_offline_key *key, uint32_t capacity);

// How many commitments are ready.
uint32_t dl_stock_count(void *stock);

// Fills up to DL_STOCK_STEP empty slots, and returns how many. rnd has DL_RND_BYTES for each of
// DL_STOCK_STEP.
size_t dl_stock_fill(void *stock, const void *expansion, const uint8_t *rnd, void *workspace);

// dl_offline_sign, again and again until a commitment is accepted. If the stock runs out first, the
// result is DL_ATTEMPTS_EXHAUSTED and mu is set.
dl_status dl_stock_sign(void *stock, const void *expansion, uint8_t *signature, uint8_t *mu,
                        const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                        size_t message_length, void *workspace);

// Wipes the slots that are not empty, and touches no other. The stock is not used again.
void dl_stock_wipe(void *stock);

#endif
