// The masks of one message's attempts: kappa in Algorithm 7 (lines 8, 11 and 31).
//
// A mask that met two challenges would give away s1. None does:
//   - Attempt n has kappa = n * l, and so the nonces n * l to n * l + l - 1 of its seed. The
//     attempts end before a nonce would wrap, so no two share one.
//   - dl_masks_next is the only way to a mask, and it moves on to attempt n + 1 as it gives out n.
//     The schedule makes one commitment from what it gets, and draws one challenge for that.
//   - Attempt n is sampled into place n % DL_ATTEMPTS_HELD. It is started only once attempt
//     n - DL_ATTEMPTS_HELD has been given out, and only after the commitment has unpacked that one.
//   - The seed is a hash of K, rnd and mu. If all three come again under one key, so do the same
//     challenges. Round 3 keys from one seed share K: docs/security.md warns of that.
#ifndef DL_SCHEDULE_MASKS_H
#define DL_SCHEDULE_MASKS_H

#include "scheme/sign.h"

enum { DL_ATTEMPTS_HELD = DL_MAX_LANES > 1 ? 2 : 1 };

typedef struct {
  uint8_t seed[DL_RHO_PRIME_BYTES];
  dl_mask *places;
  unsigned given, started; // Counts of attempts.
} dl_masks;

// The memory for `places`.
dl_mask *dl_masks_take_places(dl_arena *arena, const dl_params *params);

// For a new message. No mask of the one before may still be in the lanes.
void dl_masks_restart(dl_masks *masks, const dl_mask_seed *seed);
// Starts the masks of the next `attempts` attempts, at most DL_ATTEMPTS_HELD, unless it has
// already.
void dl_masks_start(dl_masks *masks, const dl_signer *signer, unsigned attempts,
                    dl_priority priority);
// The l masks of the next attempt, which has been started.
dl_mask *dl_masks_next(dl_masks *masks, const dl_params *params);
bool dl_masks_exhausted(const dl_masks *masks, const dl_params *params);

#endif
