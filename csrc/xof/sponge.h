// A SHAKE computation, described so that the lane scheduler can run it a block at a time.
#ifndef DL_SPONGE_H
#define DL_SPONGE_H

#include "kernels/kernels.h"

typedef struct {
  const uint8_t *bytes;
  size_t length;
} dl_span;

// Room for `length` bytes of SHAKE256 output. Sponges write whole blocks, and beside a SHAKE128
// lane they write the longer rate.
#define DL_SHAKE256_BUFFER(length)                                                                 \
  (((length) - 1) / DL_SHAKE256_RATE * DL_SHAKE256_RATE + DL_SHAKE128_RATE)

enum { DL_FRESH, DL_ABSORBING, DL_SQUEEZING, DL_FINISHED }; // A sponge's phase.

typedef struct dl_sponge dl_sponge;

// Takes a sponge's output, and returns whether that was enough. If not, more follows.
typedef bool dl_consumer(dl_sponge *sponge, const uint8_t *bytes, size_t length);

struct dl_sponge {
  // The input is these two spans end to end. They shrink as they are read, and each byte is read
  // once.
  dl_span input[2];
  // The output goes either to out, or to consume, at most DL_SQUEEZED_BYTES bytes at a time.
  uint8_t *out;
  dl_consumer *consume;
  uint16_t wanted, written;
  uint8_t rate;
  uint8_t phase;
  // An open sponge has more input to come. While it waits, it gives up its lane, and its state is
  // kept in `parked`.
  bool open;
  bool scheduled;
  uint64_t *parked;
  dl_sponge *next;
};

// SHAKE256(head || tail), with DL_SHAKE256_BUFFER(length) bytes at out.
DL_INLINE dl_sponge dl_shake256(uint8_t *out, size_t length, dl_span head, dl_span tail) {
  return (dl_sponge){
      .input = {head, tail}, .out = out, .wanted = (uint16_t)length, .rate = DL_SHAKE256_RATE};
}

// Whether an open sponge lacks the input for its next block.
DL_INLINE bool dl_sponge_starved(const dl_sponge *sponge) {
  return sponge->open && sponge->input[0].length + sponge->input[1].length < sponge->rate;
}

// Prepares the state, whose word i is words[i * stride], for the next permutation: adds a block of
// input, with the padding if it is the last.
void dl_sponge_absorb(dl_sponge *sponge, uint64_t *words, size_t stride);

// For a sponge that has written all it wanted: finishes it, unless its consumer asks for more.
DL_INLINE void dl_sponge_deliver(dl_sponge *sponge) {
  if (!sponge->consume || sponge->consume(sponge, sponge->out, sponge->written)) {
    sponge->phase = DL_FINISHED;
  } else {
    sponge->written = 0;
    sponge->wanted = sponge->rate;
  }
}

// Runs a sponge by single permutations of a state of its own, until it is finished or starved.
void dl_sponge_run(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                   const dl_keccak_kernels *keccak);

#endif
