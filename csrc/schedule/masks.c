#include "schedule/masks.h"

enum { NONCES = 1 << 16 };

static bool has_nonces(unsigned attempt, const dl_params *params) {
  return (attempt + 1) * params->l <= NONCES;
}

static dl_mask *place_of(const dl_masks *masks, unsigned attempt, const dl_params *params) {
  return masks->places + attempt % DL_ATTEMPTS_HELD * params->l;
}

dl_mask *dl_masks_take_places(dl_arena *arena, const dl_params *params) {
  return DL_TAKE(arena, dl_mask, DL_ATTEMPTS_HELD * params->l);
}

void dl_masks_restart(dl_masks *masks, const dl_mask_seed *seed) {
  memcpy(masks->seed, seed->bytes, sizeof masks->seed);
  masks->given = masks->started = 0;
}

void dl_masks_start(dl_masks *masks, const dl_signer *signer, unsigned attempts,
                    dl_priority priority) {
  const dl_params *p = &signer->suite->params;
  DL_ASSERT(attempts <= DL_ATTEMPTS_HELD);
  for (; masks->started < masks->given + attempts && has_nonces(masks->started, p);
       masks->started++) {
    const unsigned kappa = masks->started * p->l;
    dl_sign_start_mask(signer, place_of(masks, masks->started, p), masks->seed, kappa, priority);
  }
}

dl_mask *dl_masks_next(dl_masks *masks, const dl_params *params) {
  DL_ASSERT(masks->given < masks->started);
  return place_of(masks, masks->given++, params);
}

bool dl_masks_exhausted(const dl_masks *masks, const dl_params *params) {
  return !has_nonces(masks->given, params);
}
