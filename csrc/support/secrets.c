#include "support/secrets.h"

#include <string.h>

// More than the deepest chain of frames below an entry point.
#ifndef DL_STACK_WIPE_BYTES
#if defined(__GNUC__) || defined(__clang__)
#define DL_STACK_WIPE_BYTES 4096
#else
#define DL_STACK_WIPE_BYTES 16384 // Without DL_UNROLL, arrays of vectors stay on the stack.
#endif
#endif

void dl_wipe(void *memory, size_t length) {
#if defined(__GNUC__) || defined(__clang__)
  memset(memory, 0, length);
  DL_TOUCH(memory);
#else
  void *(*volatile fill)(void *, int, size_t) = memset;
  fill(memory, 0, length);
#endif
}

DL_NOINLINE void dl_wipe_stack(void) {
  uint8_t below[DL_STACK_WIPE_BYTES];
  size_t length = sizeof below;
  DL_OPAQUE(length); // The library's memset is faster than what compilers inline.
  dl_wipe(below, length);
}

bool dl_differ(const uint8_t *a, const uint8_t *b, size_t length) {
  uint8_t difference = 0;
  for (size_t i = 0; i < length; i++) {
    difference |= a[i] ^ b[i];
  }
  return dl_negative_mask(-(int32_t)difference) & 1;
}
