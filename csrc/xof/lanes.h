// The lane scheduler: runs independent sponges side by side in a vector Keccak.
//
// The scheme submits every sponge whose input it knows, and waits only for the one that it needs
// next. Each permutation spent on that one advances the others too. A sponge with no company runs
// on the single-state permutation.
#ifndef DL_LANES_H
#define DL_LANES_H

#include "support/arena.h"
#include "xof/sponge.h"

typedef enum {
  DL_CHAIN,       // Later work waits for it: first in line for a lane.
  DL_BULK,        // Will be needed, in the order submitted.
  DL_SPECULATIVE, // May be needed, or is needed last: takes only lanes that cost little.
  DL_PRIORITIES
} dl_priority;

typedef struct {
  _Alignas(DL_ALIGNMENT) uint64_t lone_state[DL_KECCAK_WORDS];
  const dl_keccak_kernels *keccak;
  uint64_t *states;   // Of all lanes, if there are several.
  uint8_t *discarded; // The output of lanes that are not squeezing.
  uint8_t *squeezed;  // DL_SQUEEZED_BYTES for each lane, on their way to a consumer.
  unsigned busy;      // A bit for each lane.
  dl_sponge *occupants[DL_MAX_LANES];
  struct {
    dl_sponge *first, *last;
  } queues[DL_PRIORITIES];
} dl_lanes;

// Takes a scheduler from the arena.
dl_lanes *dl_lanes_take(dl_arena *arena, const dl_keccak_kernels *keccak);

// The sponge, its input and its output must stay in place until it is finished, or until the
// scheduler is abandoned.
void dl_lanes_submit(dl_lanes *lanes, dl_sponge *sponge, dl_priority priority);

// Runs until the sponge, which was submitted and is not open, is finished.
void dl_lanes_wait(dl_lanes *lanes, dl_sponge *sponge);

DL_INLINE void dl_lanes_run(dl_lanes *lanes, dl_sponge *sponge) {
  dl_lanes_submit(lanes, sponge, DL_CHAIN);
  dl_lanes_wait(lanes, sponge);
}

// A SHAKE256 hash of at most one block, whose input grows while it runs.
typedef struct {
  dl_sponge sponge;
  uint64_t parked[DL_MAX_LANES > 1 ? DL_KECCAK_WORDS : 1]; // Without lanes, it never waits.
  uint8_t digest[DL_SHAKE256_BUFFER(1)];
} dl_growing_hash;

// The input will be head, then the bytes at tail that dl_growing_hash_extend announces.
void dl_growing_hash_open(dl_growing_hash *hash, dl_span head, const uint8_t *tail);
void dl_growing_hash_extend(dl_lanes *lanes, dl_growing_hash *hash, size_t length, bool last);

#endif
