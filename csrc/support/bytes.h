// Little-endian loads and stores at any alignment, on hosts of either byte order.
#ifndef DL_BYTES_H
#define DL_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "support/target.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define DL_LITTLE32(word) __builtin_bswap32(word)
#define DL_LITTLE64(word) __builtin_bswap64(word)
#else
#define DL_LITTLE32(word) (word)
#define DL_LITTLE64(word) (word)
#endif

DL_INLINE uint32_t dl_load32(const uint8_t *bytes) {
  uint32_t word;
  memcpy(&word, bytes, sizeof word);
  return DL_LITTLE32(word);
}

DL_INLINE uint64_t dl_load64(const uint8_t *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return DL_LITTLE64(word);
}

DL_INLINE void dl_store32(uint8_t *bytes, uint32_t word) {
  word = DL_LITTLE32(word);
  memcpy(bytes, &word, sizeof word);
}

DL_INLINE void dl_store64(uint8_t *bytes, uint64_t word) {
  word = DL_LITTLE64(word);
  memcpy(bytes, &word, sizeof word);
}

// The C library's strcmp would be a thirtieth of a boot loader's flash.
DL_INLINE bool dl_same_text(const char *a, const char *b) {
  for (; *a && *a == *b; a++) {
    b++;
  }
  return *a == *b;
}

DL_INLINE void dl_prefetch(const void *memory, size_t length) {
  for (size_t offset = 0; offset < length; offset += DL_ALIGNMENT) {
    DL_PREFETCH((const uint8_t *)memory + offset);
  }
}

DL_INLINE size_t dl_min(size_t a, size_t b) { return a < b ? a : b; }
DL_INLINE size_t dl_max(size_t a, size_t b) { return a > b ? a : b; }

#endif
