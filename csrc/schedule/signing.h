// The loop of Algorithm 7, as a source of candidates. Its user is
//
//   dl_signing_open(&s, ...);
//   while ((slot = dl_signing_next(&s))) {
//     slot->is_signed = dl_candidate_sign(&s.signer, &slot->candidate, slot->signature);
//   }
//   return dl_signing_close(&s);
//
// Several messages go through the loop in step, one to a slot, so that their hashes share
// permutations. A message on its own fills the lanes with the masks of its next attempts instead.
#ifndef DL_SCHEDULE_SIGNING_H
#define DL_SCHEDULE_SIGNING_H

#include "schedule/candidates.h"
#include "schedule/masks.h"
#include "schedule/messages.h"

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
} dl_sign_request;

// A message in the loop, and its current attempt.
typedef struct {
  dl_candidate candidate;
  size_t message_index;
  uint8_t *signature;
  bool is_signed;
  uint8_t mu[DL_MU_BYTES];
  dl_masks masks;
} dl_slot;

// A message that waits for a slot.
typedef struct {
  dl_representative representative;
  dl_mask_seed seed;
} dl_waiting_message;

typedef struct {
  const dl_sign_request *request;
  dl_status status;
  dl_arena arena;
  dl_signer signer;
  dl_messages messages;
  size_t admitted; // Messages that have had a slot.
  dl_waiting_message *waiting;
  unsigned width, next_waiting, waiting_count;
  dl_slot *slots[DL_MAX_LANES]; // The first `active` are in use.
  unsigned active, next_slot;
} dl_signing;

// The workspace is that of DL_SIGN for one message, and else of DL_SIGN_MANY.
void dl_signing_open(dl_signing *s, const dl_sign_request *request, void *workspace);
// The attempts of each message come in order, but those of different messages are interleaved.
// NULL once all are signed, or on an error.
dl_slot *dl_signing_next(dl_signing *s);
// Wipes the workspace and the stack.
dl_status dl_signing_close(dl_signing *s);

#endif
