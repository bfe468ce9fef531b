// Divides a caller's buffer into aligned parts.
//
// Each operation has one layout function. Run on an arena without memory, it measures; so a size
// and its layout cannot drift apart.
#ifndef DL_ARENA_H
#define DL_ARENA_H

#include "support/secrets.h"
#include "support/target.h"

typedef struct {
  uint8_t *base;
  size_t used;
} dl_arena;

// memory may be NULL, to measure.
DL_INLINE dl_arena dl_arena_over(void *memory) {
  size_t gap = (0 - (uintptr_t)memory) % DL_ALIGNMENT;
  return (dl_arena){memory ? (uint8_t *)memory + gap : NULL, 0};
}

DL_INLINE void *dl_arena_take(dl_arena *arena, size_t length) {
  void *part = arena->base ? arena->base + arena->used : NULL;
  arena->used += (length + DL_ALIGNMENT - 1) / DL_ALIGNMENT * DL_ALIGNMENT;
  return part;
}

#define DL_TAKE(arena, type, count) ((type *)dl_arena_take(arena, sizeof(type) * (count)))

// The size of a buffer of any alignment that holds all the parts taken.
DL_INLINE size_t dl_arena_bytes(const dl_arena *arena) { return arena->used + DL_ALIGNMENT - 1; }

DL_INLINE void dl_arena_wipe(const dl_arena *arena) { dl_wipe(arena->base, arena->used); }

#endif
