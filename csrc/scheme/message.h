// The message representative mu = H(tr || M').
#ifndef DL_SCHEME_MESSAGE_H
#define DL_SCHEME_MESSAGE_H

#include "scheme/params.h"
#include "xof/lanes.h"

// M' is prefix || body. With a NULL prefix, the body is mu itself, computed elsewhere.
typedef struct {
  dl_span prefix, body;
} dl_message;

// Whether the prefix is short enough, or else each body is as long as mu. The steps rely on it.
bool dl_messages_valid(const uint8_t *prefix, size_t prefix_length, const size_t *lengths,
                       size_t count);

// The next of several bodies that lie end to end. An empty one may be NULL.
DL_INLINE dl_span dl_next_span(const uint8_t **bytes, size_t length) {
  const dl_span span = {*bytes, length};
  *bytes = length ? *bytes + length : *bytes;
  return span;
}

typedef struct {
  dl_sponge sponge;
  uint8_t head[DL_MAX_TR_BYTES + DL_MAX_PREFIX_BYTES]; // tr || prefix
  uint8_t mu[DL_SHAKE256_BUFFER(DL_MU_BYTES)];
} dl_representative;

// Takes a head that starts with tr. mu is ready once the sponge has been waited for. Each byte of
// the message is read once.
void dl_representative_submit(dl_lanes *lanes, const dl_params *params,
                              dl_representative *representative, const dl_message *message);

#endif
