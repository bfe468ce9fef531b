#include <string.h>

#include "batch/rows.h"

// Both ends, since keys may share rho. It only orders the rows: keys are compared in full before
// they share an expansion, so a collision costs time alone.
static uint32_t fingerprint(const uint8_t *key, size_t length) {
  uint64_t head, tail;
  if (!key || length < sizeof head) {
    return 0;
  }
  memcpy(&head, key, sizeof head);
  memcpy(&tail, key + length - sizeof tail, sizeof tail);
  return (uint32_t)((head ^ tail) * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

// One pass of a radix sort, which keeps the order of equal entries.
static void sort_by_byte(uint64_t *to, const uint64_t *from, size_t count, unsigned shift) {
  uint32_t next[257] = {0};
  for (size_t i = 0; i < count; i++) {
    next[(from[i] >> shift & 255) + 1]++;
  }
  for (unsigned byte = 1; byte < 256; byte++) {
    next[byte] += next[byte - 1];
  }
  for (size_t i = 0; i < count; i++) {
    to[next[from[i] >> shift & 255]++] = from[i];
  }
}

void dl_order_by_key(uint64_t *order, uint64_t *spare, const dl_rows *keys, size_t count) {
  for (size_t i = 0; i < count; i++) {
    order[i] = (uint64_t)fingerprint(keys->starts[i], keys->lengths[i]) << 32 | i;
  }
  for (unsigned shift = 32; shift < 64; shift += 16) {
    sort_by_byte(spare, order, count, shift);
    sort_by_byte(order, spare, count, shift + 8);
  }
}
