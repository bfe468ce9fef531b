// The offline phase: lines 11 to 13 of Algorithm 7, with a mask seed for each commitment.
#include "offline/commitment.h"

#include "support/bytes.h"
#include "support/dit.h"

static const char LABEL[] = "pydilithium offline mask";
_Static_assert(sizeof LABEL - 1 + DL_RND_BYTES < DL_MU_BYTES,
               "an offline seed's input is shorter than K || mu, the least of the standard's");

// Commitments are made `width` at a time, to fill the lanes.
typedef struct {
  unsigned width;
  dl_arena arena;
  dl_signer signer;
  dl_attempt scratch;
  dl_mask_seed *seeds;
  dl_mask *masks;
} committing;

static committing lay_out(const dl_offline_key *key, const void *expansion, void *workspace) {
  const dl_suite *suite = key->suite;
  committing c = {.width = dl_kernels(suite)->keccak->width, .arena = dl_arena_over(workspace)};
  c.signer = dl_signer_take(&c.arena, suite, expansion);
  c.scratch = dl_commitment_scratch(&c.arena, key);
  c.seeds = DL_TAKE(&c.arena, dl_mask_seed, c.width);
  c.masks = DL_TAKE(&c.arena, dl_mask, c.width * suite->params.l);
  return c;
}

size_t dl_commit_workspace_bytes(const dl_offline_key *key) {
  const committing c = lay_out(key, NULL, NULL);
  return dl_arena_bytes(&c.arena);
}

void dl_offline_commit(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                       const uint8_t *rnd, void *workspace) {
  const bool set_dit = dl_set_dit(key->suite);
  const committing c = lay_out(key, key->expansion, workspace);
  const unsigned l = key->suite->params.l;
  const dl_span label = {(const uint8_t *)LABEL, sizeof LABEL - 1};
  for (size_t first = 0; first < count; first += c.width) {
    const size_t group = dl_min(c.width, count - first);
    for (dl_mask_seed *seed = c.seeds; seed < c.seeds + group; seed++, rnd += DL_RND_BYTES) {
      memcpy(seed->key_and_rnd, c.signer.key.key, DL_K_BYTES);
      memcpy(seed->key_and_rnd + DL_K_BYTES, rnd, DL_RND_BYTES);
      seed->sponge = dl_shake256(seed->bytes, DL_RHO_PRIME_BYTES, label,
                                 (dl_span){seed->key_and_rnd, sizeof seed->key_and_rnd});
      dl_lanes_submit(c.signer.lanes, &seed->sponge, DL_CHAIN);
    }
    for (size_t i = 0; i < group; i++) {
      dl_lanes_wait(c.signer.lanes, &c.seeds[i].sponge);
      // No counter runs on, so none can wrap.
      dl_sign_start_mask(&c.signer, &c.masks[i * l], c.seeds[i].bytes, 0, DL_BULK);
    }
    for (size_t i = 0; i < group; i++) {
      const dl_commitment commitment = dl_commitment_in(key, commitments[first + i]);
      dl_commitment_make(&commitment, &c.signer, &c.masks[i * l], 0, &c.scratch);
    }
  }
  dl_arena_wipe(&c.arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
}
