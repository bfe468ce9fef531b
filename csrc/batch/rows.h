// dl_sign_many and dl_verify_many for rows that lie anywhere in memory. This is for the Python
// binding, and is no part of the released API. Prefixes, rnd and workspaces are as for those two.
#ifndef DL_BATCH_ROWS_H
#define DL_BATCH_ROWS_H

#include "pydilithium.h"

// A row whose start is NULL is null.
typedef struct {
  const uint8_t **starts;
  size_t *lengths;
} dl_rows;

// No message is null.
dl_status dl_sign_rows(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const dl_rows *messages,
                       const uint8_t *rnd, size_t count, void *workspace);

// Lists the rows so that equal keys come together. An entry has a row's number in its lower half,
// and a fingerprint of the row's key in its upper. Both arrays have `count` entries, below 2^32.
void dl_order_by_key(uint64_t *order, uint64_t *spare, const dl_rows *keys, size_t count);

typedef struct {
  const dl_rows *signatures, *messages;
  void *expansion; // Of the one key, if the next three are NULL.
  const dl_rows *keys;
  const uint64_t *order;
  void *const *expansions; // NULL, or for each row its key's expansion or NULL.
} dl_table;

// Verifies from position `from` of the order towards `to`, and returns the position reached when
// the work would pass that of hashing `budget` bytes. That is `from` only if the message there is
// longer than the budget.
//
// Each result is a dl_status, at its row's number. None is written for a row with a null or a wrong
// length, or that `chosen`, unless it is NULL, marks with a zero.
size_t dl_verify_rows(const dl_suite *suite, uint8_t *results, const dl_table *table,
                      const uint8_t *chosen, const uint8_t *prefix, size_t prefix_length,
                      size_t from, size_t to, size_t budget, void *workspace);

#endif
