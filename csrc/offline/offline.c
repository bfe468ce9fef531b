// The offline phase: lines 11 to 13 of Algorithm 7, with a mask seed for each commitment.
#include "offline/offline.h"

#include "support/bytes.h"

// With it the input has 88 bytes, and those of the standard's mask seeds have 96 or 128.
static const char LABEL[] = "pydilithium offline mask";

typedef struct {
  uint8_t key_and_rnd[DL_K_BYTES + DL_RND_BYTES];
  dl_sponge sponge;
  uint8_t bytes[DL_SHAKE256_ROOM(DL_RHO_PRIME_BYTES)];
} mask_seed;

// Commitments are made `width` at a time, to fill the lanes.
typedef struct {
  const dl_offline_key *key;
  unsigned width;
  dl_arena arena;
  dl_lanes *lanes;
  dl_signer signer;
  dl_attempt room;
  mask_seed *seeds;
  dl_mask *masks;
} committing;

static committing lay_out(const dl_offline_key *key, const void *expansion, void *workspace) {
  const dl_suite *suite = key->suite;
  committing c = {
      .key = key, .width = suite->backend.keccak->width, .arena = dl_arena_over(workspace)};
  c.lanes = dl_lanes_take(&c.arena, suite->backend.keccak, false);
  c.signer = dl_signer_take(&c.arena, suite, expansion);
  c.room = dl_commitment_room(&c.arena, key);
  c.seeds = DL_TAKE(&c.arena, mask_seed, c.width);
  c.masks = DL_TAKE(&c.arena, dl_mask, c.width * suite->params.l);
  return c;
}

size_t dl_commit_workspace_bytes(const dl_offline_key *key) {
  const committing c = lay_out(key, NULL, NULL);
  return dl_arena_bytes(&c.arena);
}

static void request_masks(const committing *c, size_t index, const uint8_t *seed, unsigned kappa) {
  const unsigned l = c->key->suite->params.l;
  for (unsigned j = 0; j < l; j++) {
    dl_sample_mask(c->lanes, c->key->suite, &c->masks[index * l + j], seed, kappa + j, DL_BULK);
  }
}

static void commit(const committing *c, size_t index, uint8_t *memory) {
  const unsigned l = c->key->suite->params.l;
  dl_mask *masks = &c->masks[index * l];
  for (unsigned j = 0; j < l; j++) {
    dl_lanes_wait(c->lanes, &masks[j].stream.sponge);
  }
  const dl_commitment commitment = dl_commitment_in(c->key, memory);
  dl_commitment_make(&commitment, &c->signer, masks, &c->room);
}

void dl_offline_commit(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                       const uint8_t *rnd, void *workspace) {
  const committing c = lay_out(key, key->expansion, workspace);
  const dl_span label = {(const uint8_t *)LABEL, sizeof LABEL - 1};
  for (size_t first = 0; first < count; first += c.width) {
    const size_t group = dl_min(c.width, count - first);
    for (mask_seed *seed = c.seeds; seed < c.seeds + group; seed++, rnd += DL_RND_BYTES) {
      memcpy(seed->key_and_rnd, c.signer.key.key, DL_K_BYTES);
      memcpy(seed->key_and_rnd + DL_K_BYTES, rnd, DL_RND_BYTES);
      seed->sponge = dl_shake256(seed->bytes, DL_RHO_PRIME_BYTES, label,
                                 (dl_span){seed->key_and_rnd, sizeof seed->key_and_rnd});
      dl_lanes_submit(c.lanes, &seed->sponge, DL_CHAIN);
    }
    for (size_t i = 0; i < group; i++) {
      dl_lanes_wait(c.lanes, &c.seeds[i].sponge);
      request_masks(&c, i, c.seeds[i].bytes, 0); // No counter runs on, so none can wrap.
    }
    for (size_t i = 0; i < group; i++) {
      commit(&c, i, commitments[first + i]);
    }
  }
  dl_arena_wipe(&c.arena);
  dl_wipe_stack();
}

void dl_offline_commit_raw(const dl_offline_key *key, uint8_t *commitment, const uint8_t *seed,
                           unsigned kappa, void *workspace) {
  const committing c = lay_out(key, key->expansion, workspace);
  request_masks(&c, 0, seed, kappa);
  commit(&c, 0, commitment);
  dl_arena_wipe(&c.arena);
  dl_wipe_stack();
}
