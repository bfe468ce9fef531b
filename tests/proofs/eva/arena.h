// Stands in for support/arena.h. Each part is an object of its own, so that any access past it is
// an alarm. The real arena still adds up the parts, which must fit the size that the caller gave.
#define dl_arena real_arena
#define dl_arena_over real_arena_over
#define dl_arena_take real_arena_take
#define dl_arena_bytes real_arena_bytes
#define dl_arena_wipe real_arena_wipe
#include "support/arena.h"
#undef dl_arena
#undef dl_arena_over
#undef dl_arena_take
#undef dl_arena_bytes
#undef dl_arena_wipe

#include "values.h"

enum { MOST_PARTS = 32 };

// A workspace or an expansion. Each arena over it finds the parts that the first one took.
typedef struct {
  size_t size, lengths[MOST_PARTS];
  void *parts[MOST_PARTS];
} divided_memory;

typedef struct {
  divided_memory *memory;
  size_t count;
  real_arena total;
} dl_arena;

static inline void *new_memory(size_t size) {
  divided_memory *memory = malloc(sizeof *memory);
  *memory = (divided_memory){.size = size};
  return memory;
}

static inline dl_arena dl_arena_over(void *memory) { return (dl_arena){.memory = memory}; }

static inline size_t dl_arena_bytes(const dl_arena *arena) {
  return real_arena_bytes(&arena->total);
}

static inline void *dl_arena_take(dl_arena *arena, size_t length) {
  real_arena_take(&arena->total, length);
  divided_memory *memory = arena->memory;
  if (!memory) {
    return NULL;
  }
  const size_t i = arena->count++;
  if (!memory->parts[i]) {
    memory->parts[i] = length ? new_bytes(length) : malloc(0);
    memory->lengths[i] = length;
  }
  prove(memory->lengths[i] == length && dl_arena_bytes(arena) <= memory->size);
  return memory->parts[i];
}

static inline void dl_arena_wipe(const dl_arena *arena) {}
