#include "xof/frugal.h"

#include "support/bytes.h"

#if defined(DL_ARMV7M)

// Absorbs until the rest of the input lies in one place, which may be `seam`, and returns that
// rest.
static dl_span last_input(const dl_sponge *sponge, uint64_t *state, const dl_shake_kernels *shake,
                          uint8_t seam[DL_SHAKE128_RATE]) {
  const size_t rate = sponge->rate;
  dl_span head = sponge->input[0];
  const dl_span tail = sponge->input[1];
  if (!head.length || !tail.length) {
    return head.length ? head : tail.length ? tail : (dl_span){seam, 0};
  }
  for (; head.length >= rate; head.bytes += rate, head.length -= rate) {
    shake->absorb(state, rate, head.bytes, rate);
  }
  const size_t taken = dl_min(rate - head.length, tail.length);
  memcpy(seam, head.bytes, head.length);
  memcpy(seam + head.length, tail.bytes, taken);
  if (taken == tail.length) {
    return (dl_span){seam, head.length + taken};
  }
  shake->absorb(state, rate, seam, rate);
  return (dl_span){tail.bytes + taken, tail.length - taken};
}

void dl_sponge_run_frugally(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                            const dl_shake_kernels *shake) {
  uint8_t seam[DL_SHAKE128_RATE];
  const dl_span last = last_input(sponge, state, shake, seam);
  shake->finish(state, sponge->rate, last.bytes, last.length, sponge->out, sponge->rate);
  sponge->phase = DL_SQUEEZING;
  dl_sponge_squeezed(sponge);
  while (sponge->phase != DL_FINISHED) {
    shake->squeeze(state, sponge->rate, sponge->out + sponge->written, sponge->rate);
    dl_sponge_squeezed(sponge);
  }
}

#endif
