#include "xof/stream.h"

#ifndef DL_WITHOUT_ROUND3
// Whole AES blocks that also hold whole three-byte candidates.
enum { AES_STEP = 3 };

static void run_aes(const dl_aes_kernels *aes, dl_sponge *sponge, uint16_t nonce) {
  const uint8_t *key = sponge->input[0].bytes;
  uint32_t first = 0, blocks = AES_STEP;
  while (blocks * DL_AES_BLOCK < sponge->wanted) {
    blocks += AES_STEP;
  }
  for (;; first += blocks, blocks = AES_STEP) {
    aes->keystream(sponge->out, blocks, key, nonce, first);
    if (!sponge->consume || sponge->consume(sponge, sponge->out, blocks * DL_AES_BLOCK)) {
      sponge->phase = DL_FINISHED;
      return;
    }
  }
}
#endif

void dl_stream_submit(dl_lanes *lanes, const dl_aes_kernels *aes, dl_stream *stream, unsigned nonce,
                      dl_priority priority) {
  dl_sponge *sponge = &stream->sponge;
#ifdef DL_WITHOUT_ROUND3
  (void)aes;
#else
  if (aes) {
    if (sponge->consume) {
      sponge->out = lanes->squeezed; // Free: the only consumer in a lane takes single blocks.
    }
    run_aes(aes, sponge, (uint16_t)nonce);
    return;
  }
#endif
  stream->nonce[0] = (uint8_t)nonce;
  stream->nonce[1] = (uint8_t)(nonce >> 8);
  sponge->input[1] = (dl_span){stream->nonce, sizeof stream->nonce};
  dl_lanes_submit(lanes, sponge, priority);
}
