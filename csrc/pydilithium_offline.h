// Offline/online signing: commitments are made before any message is known. The signatures verify
// anywhere, but this is not FIPS 204's signing algorithm. The rules of pydilithium.h apply.
//
// A commitment is secret, and one that meets two challenges gives away the key. It must never be
// copied or moved, belongs to one call at a time, and serves only the dl_offline_key that made it.
#ifndef PYDILITHIUM_OFFLINE_H
#define PYDILITHIUM_OFFLINE_H

#include "pydilithium.h"

enum { DL_MAX_COMMITMENTS_TRIED = 4 };

typedef struct {
  const dl_suite *suite;
  const void *expansion;
  bool packed; // Commitments are smaller, and are unpacked when they are tried.
} dl_offline_key;

// These three do not look at the expansion.
size_t dl_commitment_bytes(const dl_offline_key *key);
size_t dl_offline_workspace_bytes(const dl_offline_key *key);
// How many commitments are best tried at once: their hashes share permutations.
unsigned dl_offline_width(const dl_offline_key *key);

// rnd is DL_RND_BYTES of fresh randomness for each commitment.
void dl_offline_commit(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                       const uint8_t *rnd, void *workspace);

// Signs with the first of the commitments that is accepted, and wipes all of them, whatever the
// result. That is DL_ATTEMPTS_EXHAUSTED if all are rejected; mu is then set, for the next try. It
// is DL_BAD_ARGUMENT if there are too many, or if one has been wiped. The message is as in dl_sign,
// and may be mu itself. mu may share the memory of the signature.
dl_status dl_offline_sign(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                          uint8_t *signature, uint8_t *mu, const uint8_t *prefix,
                          size_t prefix_length, const uint8_t *message, size_t message_length,
                          void *workspace);

#endif
