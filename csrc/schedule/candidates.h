// Commitments that meet their messages: the part of signing that every schedule shares.
#ifndef DL_SCHEDULE_CANDIDATES_H
#define DL_SCHEDULE_CANDIDATES_H

#include "scheme/sign.h"

typedef struct {
  dl_attempt attempt;
  const uint8_t *mu;
  dl_drawn_challenge challenge;
} dl_candidate;

// Starts the challenge of each, side by side in the lanes. Only packed_w1 of an attempt is read.
DL_INLINE void dl_candidates_challenge(const dl_signer *signer, dl_candidate *const *candidates,
                                       size_t count) {
  for (size_t i = 0; i < count; i++) {
    dl_candidate *each = candidates[i];
    dl_sign_start_hash(signer, &each->challenge, each->mu, each->attempt.packed_w1);
  }
  for (size_t i = 0; i < count; i++) {
    dl_sign_start_challenge(signer, &candidates[i]->challenge);
  }
}

// Makes the checks, and writes the signature if they pass.
DL_INLINE bool dl_candidate_sign(const dl_signer *signer, dl_candidate *candidate,
                                 uint8_t *signature) {
  const dl_challenge *c = dl_sign_challenge(signer, &candidate->challenge);
  if (dl_sign_respond(signer, &candidate->attempt, c).check != DL_ACCEPTED) {
    return false;
  }
  dl_sign_encode(signer, &candidate->attempt, candidate->challenge.c_tilde, signature);
  return true;
}

#endif
