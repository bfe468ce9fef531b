// A stocked commitment: y, w0 and w1 of one attempt.
#ifndef DL_COMMITMENT_H
#define DL_COMMITMENT_H

#include "pydilithium_offline.h"
#include "scheme/sign.h"

typedef struct {
  uint32_t *mark;
  uint8_t *packed_w1;
  // One or the other.
  dl_attempt attempt;
  uint8_t *packed_y_and_w0;
} dl_commitment;

dl_commitment dl_commitment_in(const dl_offline_key *key, uint8_t *memory);

// Scratch for the attempt of a packed commitment; none is taken for the other kind.
dl_attempt dl_commitment_scratch(dl_arena *arena, const dl_offline_key *key);

// Fills a commitment from l masks that were started with this kappa.
void dl_commitment_make(const dl_commitment *commitment, const dl_signer *signer, dl_mask *masks,
                        unsigned kappa, const dl_attempt *scratch);
// A large stock is not in the cache. These ask for what the hash, and the first check, will read,
// and for the address of each page, since the wipe visits them all.
void dl_commitment_prefetch_pages(const uint8_t *memory, size_t commitment_bytes);
void dl_commitment_prefetch_w1(const dl_commitment *commitment, const dl_params *params);
void dl_commitment_prefetch_w0(const dl_commitment *commitment, const dl_params *params);

// True once for each time it is made. Otherwise a wiped one would pass for y = 0, and its signature
// would show c * s1.
bool dl_commitment_spend(const dl_commitment *commitment);
// Its attempt, where it lies or in `scratch`. All but packed_w1 is valid only after
// dl_commitment_unpack.
dl_attempt dl_commitment_attempt(const dl_commitment *commitment, const dl_attempt *scratch);
void dl_commitment_unpack(const dl_commitment *commitment, const dl_suite *suite,
                          const dl_attempt *scratch);

// The workspace of dl_offline_commit.
size_t dl_commit_workspace_bytes(const dl_offline_key *key);

#endif
