// Starting IBM Z's hardware is dear, so input is gathered and output is squeezed ahead, as far as
// the target's buffers allow. There, nearly every sponge is one call of `finish` (Bradbury and
// Hess, section 4.3).
#include "xof/whole.h"

#include "support/bytes.h"

// Moves up to `most` bytes of input to `to`, and returns how many.
static size_t gather(dl_sponge *sponge, uint8_t *to, size_t most) {
  size_t length = 0;
  for (dl_span *span = sponge->input; span < sponge->input + DL_COUNT(sponge->input); span++) {
    const size_t taken = dl_min(span->length, most - length);
    if (taken) { // An empty span may be NULL.
      memcpy(to + length, span->bytes, taken);
      span->bytes += taken, span->length -= taken, length += taken;
    }
  }
  return length;
}

// Absorbs blocks until the rest of the input lies in one place, and returns that rest.
static dl_span last_input(dl_sponge *sponge, uint64_t *state, const dl_shake_kernels *shake,
                          uint8_t gathered[DL_GATHERED_BYTES]) {
  const dl_span *head = &sponge->input[0], *tail = &sponge->input[1];
  while (head->length && tail->length && head->bytes + head->length != tail->bytes) {
    if (head->length + tail->length <= DL_GATHERED_BYTES) {
      return (dl_span){gathered, gather(sponge, gathered, DL_GATHERED_BYTES)};
    }
    shake->absorb(state, sponge->rate, gathered, gather(sponge, gathered, sponge->rate));
  }
  return (dl_span){head->length ? head->bytes : tail->bytes, head->length + tail->length};
}

void dl_sponge_run_whole(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                         const dl_shake_kernels *shake) {
  const size_t rate = sponge->rate;
  uint8_t gathered[DL_GATHERED_BYTES];
  // One block leaves the sampler for eta 2 short about half the time, and two next to never.
  size_t length = sponge->consume && 2 * rate <= DL_SQUEEZED_BYTES ? 2 * rate : rate;
  while (length < sponge->wanted) {
    length += rate;
  }
  const dl_span last = last_input(sponge, state, shake, gathered);
  shake->finish(state, rate, last.bytes, last.length, sponge->out, length);
  for (; sponge->consume && !sponge->consume(sponge, sponge->out, length); length = rate) {
    shake->squeeze(state, rate, sponge->out, rate);
  }
  sponge->input[0].length = sponge->input[1].length = 0;
  sponge->phase = DL_FINISHED;
}
