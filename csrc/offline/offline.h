// What the test harness needs of offline signing, beyond the C API.
#ifndef DL_OFFLINE_H
#define DL_OFFLINE_H

#include "offline/commitment.h"

// The commitment of an attempt of the ordinary loop, from its raw mask seed and its counter. With
// it, tests reach the known answers of Round 3's randomized signing.
void dl_offline_commit_raw(const dl_offline_key *key, uint8_t *commitment, const uint8_t *seed,
                           unsigned kappa, void *workspace);

// dl_offline_sign, which passes NULL for the responder.
dl_status dl_offline_sign_with(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                               uint8_t *signature, uint8_t *mu, const uint8_t *prefix,
                               size_t prefix_length, const uint8_t *message, size_t message_length,
                               dl_responder *responder, void *workspace);

size_t dl_commit_workspace_bytes(const dl_offline_key *key);

#endif
