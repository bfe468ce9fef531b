// The loop of Algorithm 7 for several messages in step, one to a slot, so that their hashes share
// permutations. It yields each attempt with its challenge, so that the lab can watch them.
#ifndef DL_BATCH_SIGNING_H
#define DL_BATCH_SIGNING_H

#include "scheme/sign.h"

// The arguments of dl_sign_many.
typedef struct {
  const dl_suite *suite;
  const void *expansion;
  uint8_t *signatures;
  const uint8_t *prefix;
  size_t prefix_length;
  const uint8_t *messages;
  const size_t *message_lengths;
  const uint8_t *rnd;
  size_t count;
  const uint8_t *const *message_starts; // In place of `messages`, unless it is NULL.
} dl_sign_request;

// A message in the loop, and its current attempt.
typedef struct {
  size_t message_index;
  uint8_t mu[DL_MU_BYTES], mask_seed[DL_RHO_PRIME_BYTES];
  unsigned kappa;
  dl_mask *masks;
  dl_attempt attempt;
  dl_drawn_challenge challenge;
  uint8_t *signature;
  bool is_signed;
} dl_slot;

// A message that waits for a slot.
typedef struct {
  dl_representative representative;
  dl_mask_seed seed;
} dl_waiting_message;

typedef struct {
  dl_sign_request request; // Its `messages` moves on as they are hashed.
  dl_status status;
  dl_arena arena;
  dl_signer signer;
  size_t admitted; // Messages that have had a slot.
  dl_waiting_message *waiting;
  unsigned width, next_waiting;
  dl_slot *slots[DL_MAX_LANES]; // The first `active` are in use.
  unsigned active, next_slot;
} dl_sign_batch;

// The workspace is that of DL_SIGN_MANY.
void dl_sign_batch_open(dl_sign_batch *batch, const dl_sign_request *request, void *workspace);
// The caller finishes the slot's attempt, and sets is_signed. The attempts of each message come in
// order, but those of different messages are interleaved. NULL once all are signed, or on an error.
dl_slot *dl_sign_batch_next(dl_sign_batch *batch);
// Wipes the workspace and the stack.
dl_status dl_sign_batch_close(dl_sign_batch *batch);

#endif
