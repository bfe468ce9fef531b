// The message representative mu = H(tr || M').
#ifndef DL_SCHEME_MESSAGE_H
#define DL_SCHEME_MESSAGE_H

#include "scheme/params.h"
#include "xof/lanes.h"

typedef struct {
  enum {
    DL_FORMATTED_MESSAGE, // M' is prefix || body. The prefix has at most DL_MAX_PREFIX_BYTES.
    DL_EXTERNAL_MU        // The body is mu, computed elsewhere.
  } kind;
  dl_span prefix, body;
} dl_message;

typedef struct {
  dl_sponge sponge;
  uint8_t head[DL_MAX_TR_BYTES + DL_MAX_PREFIX_BYTES]; // tr || prefix
  uint8_t mu[DL_SHAKE256_ROOM(DL_MU_BYTES)];
} dl_representative;

// Takes a head that starts with tr. mu is ready once the sponge has been waited for. Each byte of
// the message is read once.
void dl_representative_submit(dl_lanes *lanes, const dl_params *params,
                              dl_representative *representative, const dl_message *message);

#endif
