// The message representative mu = H(tr || M'), for the messages of a call, one after another.
#ifndef DL_MESSAGE_H
#define DL_MESSAGE_H

#include "scheme/params.h"
#include "xof/lanes.h"

// The prefix is copied once, and each message is read in one pass, so a thread that changes them
// meanwhile cannot make two parts of a call disagree.
typedef struct {
  const uint8_t *next;
  const size_t *next_length;
  bool external_mu;
  size_t prefix_length;
  uint8_t *prefix;
} dl_messages;

typedef struct {
  dl_sponge sponge;
  uint8_t head[DL_MAX_TR_BYTES + DL_MAX_PREFIX_BYTES];
  uint8_t mu[DL_SHAKE256_ROOM(DL_MU_BYTES)];
} dl_representative;

dl_messages dl_messages_take(dl_arena *arena);

// Returns false if the prefix is too long, or if an external mu has the wrong length.
bool dl_messages_open(dl_messages *messages, const uint8_t *prefix, size_t prefix_length,
                      const uint8_t *bytes, const size_t *lengths, size_t count);

dl_span dl_messages_next(dl_messages *messages);

// mu is ready once the sponge has been waited for.
void dl_representative_submit(dl_lanes *lanes, dl_representative *representative, dl_span tr,
                              const dl_messages *messages, dl_span message);

#endif
