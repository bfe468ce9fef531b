// Stands in for xof/, which xof.c proves apart. A sponge must have readable input and a buffer for
// its output, and what it gives is arbitrary. It runs when it is waited for, so whatever is read
// sooner is unconstrained.
#include "values.h"
#include "xof/lanes.h"

dl_lanes *dl_lanes_take(dl_arena *arena, const dl_keccak_kernels *keccak) {
  dl_lanes *lanes = DL_TAKE(arena, dl_lanes, 1);
  uint8_t *squeezed = dl_arena_take(arena, DL_SQUEEZED_BYTES);
  if (lanes) {
    lanes->keccak = keccak;
    lanes->squeezed = squeezed;
  }
  return lanes;
}

void dl_lanes_submit(dl_lanes *lanes, dl_sponge *sponge, dl_priority priority) {
  sponge->scheduled = true;
}

void dl_lanes_wait(dl_lanes *lanes, dl_sponge *sponge) {
  if (sponge->phase == DL_FINISHED) {
    return;
  }
  prove(sponge->scheduled && !sponge->open);
  for (size_t i = 0; i < DL_COUNT(sponge->input); i++) {
    if (sponge->input[i].length) {
      prove_readable(sponge->input[i].bytes, sponge->input[i].length);
    }
  }
  if (sponge->consume) {
    uint8_t *bytes = lanes->squeezed;
    prove(sponge->wanted <= DL_SQUEEZED_BYTES);
    any_bytes(bytes, DL_SQUEEZED_BYTES);
    if (!sponge->consume(sponge, bytes, sponge->wanted)) {
      //@ loop unroll 0;
      while (!sponge->consume(sponge, bytes, sponge->rate)) {
        any_bytes(bytes, sponge->rate);
      }
    }
  } else {
    any_bytes(sponge->out, DL_SHAKE256_BUFFER(sponge->wanted));
  }
  sponge->phase = DL_FINISHED;
}

void dl_growing_hash_open(dl_growing_hash *hash, dl_span head, const uint8_t *tail) {
  hash->sponge = dl_shake256(hash->digest, DL_SHAKE256_RATE, head, (dl_span){tail, 0});
  hash->sponge.open = true;
}

void dl_growing_hash_extend(dl_lanes *lanes, dl_growing_hash *hash, size_t length, bool last) {
  prove(hash->sponge.open);
  hash->sponge.input[1].length += length;
  hash->sponge.open = !last;
  hash->sponge.scheduled = true;
}
