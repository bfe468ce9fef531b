// The stream that a seed and a 16-bit nonce expand to: SHAKE, or AES-256-CTR in Round 3's variants.
#ifndef DL_STREAM_H
#define DL_STREAM_H

#include "xof/lanes.h"

typedef struct {
  dl_sponge sponge;
  uint8_t nonce[2];
} dl_stream;

// The caller has set the sponge's rate and output, and made the seed its first input. With aes, the
// stream is finished on return and the key is the start of the seed; otherwise wait for the sponge.
void dl_stream_submit(dl_lanes *lanes, const dl_aes_kernels *aes, dl_stream *stream, unsigned nonce,
                      dl_priority priority);

#endif
