#include "xof/sponge.h"

#include "support/bytes.h"

enum { SHAKE_FIRST_PAD = 0x1f, SHAKE_LAST_PAD = 0x80 };

DL_INLINE uint64_t load_partial(const uint8_t *bytes, size_t length) {
  uint64_t word = 0;
  DL_NO_UNROLL for (size_t i = 0; i < length; i++) { word |= (uint64_t)bytes[i] << 8 * i; }
  return word;
}

// Moves up to `most` bytes from the span into the state at byte `offset`. Returns how many.
DL_INLINE size_t add_bytes(uint64_t *words, size_t stride, size_t offset, size_t most,
                           dl_span *span) {
  const size_t taken = dl_min(span->length, most);
  if (taken == 0) {
    return 0;
  }
  const uint8_t *bytes = span->bytes;
  span->bytes += taken;
  span->length -= taken;

  size_t left = taken;
  uint64_t *word = words + offset / 8 * stride;
  if (offset % 8) {
    const size_t lead = dl_min(left, 8 - offset % 8);
    *word ^= load_partial(bytes, lead) << 8 * (offset % 8);
    word += stride, bytes += lead, left -= lead;
  }
  for (; left >= 8; word += stride, bytes += 8, left -= 8) {
    *word ^= dl_load64(bytes);
  }
  if (left) {
    *word ^= load_partial(bytes, left);
  }
  return taken;
}

void dl_sponge_absorb(dl_sponge *sponge, uint64_t *words, size_t stride) {
  const size_t rate = sponge->rate;
  dl_span *next = &sponge->input[sponge->input[0].length == 0];
  if (rate == DL_SHAKE256_RATE && next->length >= rate) { // The inner blocks of every long hash.
    const uint8_t *bytes = next->bytes;
    *next = (dl_span){bytes + rate, next->length - rate};
    DL_UNROLL for (size_t i = 0; i < DL_SHAKE256_RATE; i += 8, words += stride) {
      *words ^= dl_load64(bytes + i);
    }
    return;
  }
  size_t filled = add_bytes(words, stride, 0, rate, &sponge->input[0]);
  filled += add_bytes(words, stride, filled, rate - filled, &sponge->input[1]);
  if (filled < rate) {
    words[filled / 8 * stride] ^= (uint64_t)SHAKE_FIRST_PAD << 8 * (filled % 8);
    words[(rate / 8 - 1) * stride] ^= (uint64_t)SHAKE_LAST_PAD << 56;
    sponge->phase = DL_SQUEEZING;
  }
}

void dl_sponge_run(dl_sponge *sponge, uint64_t state[DL_KECCAK_WORDS],
                   const dl_keccak_kernels *keccak) {
  while (sponge->phase != DL_FINISHED && !dl_sponge_starved(sponge)) {
    if (sponge->phase == DL_ABSORBING) {
      dl_sponge_absorb(sponge, state, 1);
    }
    keccak->permute(state);
    if (sponge->phase == DL_SQUEEZING) {
      uint8_t *out = sponge->out + sponge->written;
      for (size_t i = 0, words = sponge->rate / 8u; i < words; i++) {
        dl_store64(out + 8 * i, state[i]);
      }
      sponge->written += sponge->rate;
      if (sponge->written >= sponge->wanted) {
        dl_sponge_deliver(sponge);
      }
    }
  }
}
