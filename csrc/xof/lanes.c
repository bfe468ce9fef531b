#include "xof/lanes.h"

#include "support/bytes.h"
#include "xof/whole.h"

DL_INLINE bool has_lanes(const dl_keccak_kernels *keccak) {
  return DL_MAX_LANES > 1 && keccak->width > 1;
}

dl_lanes *dl_lanes_take(dl_arena *arena, const dl_keccak_kernels *keccak) {
  const size_t width = keccak->width, several = has_lanes(keccak);
  dl_lanes *lanes = DL_TAKE(arena, dl_lanes, 1);
  uint64_t *states = DL_TAKE(arena, uint64_t, several *width *DL_KECCAK_WORDS);
  uint8_t *discarded = dl_arena_take(arena, several * DL_SHAKE128_RATE);
  uint8_t *squeezed = dl_arena_take(arena, width * DL_SQUEEZED_BYTES);
  if (lanes) {
    lanes->keccak = keccak;
    lanes->states = states;
    lanes->discarded = discarded;
    lanes->squeezed = squeezed;
    lanes->busy = 0;
    memset(lanes->queues, 0, sizeof lanes->queues);
  }
  return lanes;
}

void dl_lanes_submit(dl_lanes *lanes, dl_sponge *sponge, dl_priority priority) {
  sponge->scheduled = true;
  if (!has_lanes(lanes->keccak)) {
    return; // Nothing is gained by running it before it is waited for.
  }
  sponge->next = NULL;
  if (lanes->queues[priority].first) {
    lanes->queues[priority].last->next = sponge;
  } else {
    lanes->queues[priority].first = sponge;
  }
  lanes->queues[priority].last = sponge;
}

DL_INLINE void copy_state(uint64_t *to, size_t to_stride, const uint64_t *from,
                          size_t from_stride) {
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++, to += to_stride, from += from_stride) {
    DL_OPAQUE(to); // Or else GCC works out all the addresses first, and spills them.
    DL_OPAQUE(from);
    *to = *from;
  }
}

// Puts a fresh or parked sponge's state in place.
static void load_state(dl_lanes *lanes, dl_sponge *sponge, unsigned lane, uint64_t *words,
                       size_t stride) {
  if (sponge->phase == DL_FRESH) {
    DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++, words += stride) {
      DL_OPAQUE(words);
      *words = 0;
    }
    sponge->phase = DL_ABSORBING;
  } else {
    copy_state(words, stride, sponge->parked, 1);
  }
  if (sponge->consume) {
    sponge->out = lanes->squeezed + lane * DL_SQUEEZED_BYTES;
  }
}

// Gives the free lanes below `limit` to the front of a queue.
DL_INLINE void admit_from(dl_lanes *lanes, dl_priority priority, unsigned limit) {
  dl_sponge **first = &lanes->queues[priority].first;
  for (unsigned idle = ~lanes->busy & ((1u << limit) - 1); idle && *first; idle &= idle - 1) {
    const unsigned lane = dl_lowest_bit(idle);
    dl_sponge *sponge = *first;
    *first = sponge->next;
    lanes->occupants[lane] = sponge;
    lanes->busy |= 1u << lane;
    load_state(lanes, sponge, lane, lanes->states + lane, lanes->keccak->width);
  }
}

static void admit(dl_lanes *lanes) {
  const unsigned width = lanes->keccak->width, cheap = lanes->keccak->cheap_width;
  const unsigned before = lanes->busy;
  if (before + 1 == 1u << width) {
    return;
  }
  admit_from(lanes, DL_CHAIN, width);
  admit_from(lanes, DL_BULK, width);
  // Wide lanes are paid for if needed work starts in them now. Guesses that start later would
  // outlast it.
  admit_from(lanes, DL_SPECULATIVE, (lanes->busy ^ before) >> cheap ? width : cheap);
}

// Frees the lane if its sponge is finished or starved.
DL_INLINE void release(dl_lanes *lanes, unsigned lane, const uint64_t *words, size_t stride) {
  dl_sponge *sponge = lanes->occupants[lane];
  if (dl_sponge_starved(sponge)) {
    copy_state(sponge->parked, 1, words, stride);
    sponge->scheduled = false;
  } else if (sponge->phase != DL_FINISHED) {
    return;
  }
  lanes->busy &= ~(1u << lane);
}

// One permutation of every busy lane. Afterwards only those that are `due`, with all their output
// or no more input, are visited: a branch for each lane would often be mispredicted.
static void step(dl_lanes *lanes) {
  const dl_keccak_kernels *keccak = lanes->keccak;
  const unsigned busy = lanes->busy, width = keccak->width;
  uint64_t *const states = lanes->states;
  uint8_t *out[DL_MAX_LANES];
  for (unsigned lane = 0; lane < DL_MAX_LANES; lane++) {
    out[lane] = lanes->discarded;
  }
  unsigned used = 0, rate = 0, due = 0;
  for (unsigned rest = busy; rest; rest &= rest - 1) {
    const unsigned lane = dl_lowest_bit(rest);
    dl_sponge *sponge = lanes->occupants[lane];
    if (sponge->phase == DL_ABSORBING) {
      dl_sponge_absorb(sponge, states + lane, width);
      due |= (unsigned)dl_sponge_starved(sponge) << lane;
    }
    if (sponge->phase == DL_SQUEEZING) {
      out[lane] = sponge->out + sponge->written;
      rate = sponge->rate > rate ? sponge->rate : rate;
      sponge->written += sponge->rate;
      due |= (unsigned)(sponge->written >= sponge->wanted) << lane;
    }
    used = lane + 1;
  }

  keccak->permute_lanes(states, used);
  if (rate) {
    keccak->read_lanes(out, states, used, rate);
  }

  for (; due; due &= due - 1) {
    const unsigned lane = dl_lowest_bit(due);
    if (lanes->occupants[lane]->phase == DL_SQUEEZING) {
      dl_sponge_deliver(lanes->occupants[lane]);
    }
    release(lanes, lane, states + lane, width);
  }
}

// Runs the only busy lane to its end on the single-state permutation.
static void run_lone_lane(dl_lanes *lanes) {
  const unsigned lane = dl_lowest_bit(lanes->busy);
  copy_state(lanes->lone_state, 1, lanes->states + lane, lanes->keccak->width);
  dl_sponge_run(lanes->occupants[lane], lanes->lone_state, lanes->keccak);
  release(lanes, lane, lanes->lone_state, 1);
}

// For a group without lanes. Nothing runs there before it is waited for, so the sponge is fresh.
static void run_alone(dl_lanes *lanes, dl_sponge *sponge) {
  memset(lanes->lone_state, 0, sizeof lanes->lone_state);
  sponge->phase = DL_ABSORBING;
  if (sponge->consume) {
    sponge->out = lanes->squeezed;
  }
  if (DL_ONLY_WHOLE_SPONGES || (DL_ANY_WHOLE_SPONGES && lanes->keccak->shake)) {
    dl_sponge_run_whole(sponge, lanes->lone_state, lanes->keccak->shake);
  } else {
    dl_sponge_run(sponge, lanes->lone_state, lanes->keccak);
  }
}

void dl_lanes_wait(dl_lanes *lanes, dl_sponge *sponge) {
  DL_ASSERT(!sponge->open && (sponge->scheduled || sponge->phase == DL_FINISHED));
  while (sponge->phase != DL_FINISHED) {
    if (!has_lanes(lanes->keccak)) {
      run_alone(lanes, sponge);
      return;
    }
    admit(lanes);
    if (lanes->busy & (lanes->busy - 1)) {
      step(lanes);
    } else {
      run_lone_lane(lanes);
    }
  }
}

void dl_growing_hash_open(dl_growing_hash *hash, dl_span head, const uint8_t *tail) {
  hash->sponge = dl_shake256(hash->digest, DL_SHAKE256_RATE, head, (dl_span){tail, 0});
  hash->sponge.open = true;
  hash->sponge.parked = hash->parked;
}

void dl_growing_hash_extend(dl_lanes *lanes, dl_growing_hash *hash, size_t length, bool last) {
  dl_sponge *sponge = &hash->sponge;
  sponge->input[1].length += length;
  sponge->open = !last;
  if (!sponge->scheduled && !dl_sponge_starved(sponge)) {
    dl_lanes_submit(lanes, sponge, DL_CHAIN);
  }
}
