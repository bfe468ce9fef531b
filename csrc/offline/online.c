// The online phase: the challenges of a few commitments side by side, then their checks in order.
#include "offline/commitment.h"
#include "support/bytes.h"
#include "support/dit.h"

typedef struct {
  size_t commitment_bytes;
  dl_arena arena;
  dl_signer signer;
  dl_attempt scratch;
  dl_representative *representative;
  dl_drawn_challenge *challenges;
  dl_attempt attempts[DL_MAX_COMMITMENTS_TRIED];
  dl_commitment commitments[DL_MAX_COMMITMENTS_TRIED];
} responding;

static void lay_out(responding *r, const dl_offline_key *key, const void *expansion,
                    void *workspace) {
  r->commitment_bytes = dl_commitment_bytes(key);
  r->arena = dl_arena_over(workspace);
  r->signer = dl_signer_take(&r->arena, key->suite, expansion);
  r->scratch = dl_commitment_scratch(&r->arena, key);
  r->representative = DL_TAKE(&r->arena, dl_representative, 1);
  r->challenges = DL_TAKE(&r->arena, dl_drawn_challenge, DL_MAX_COMMITMENTS_TRIED);
}

size_t dl_offline_workspace_bytes(const dl_offline_key *key) {
  responding r;
  lay_out(&r, key, NULL, NULL);
  return dl_max(dl_arena_bytes(&r.arena), dl_commit_workspace_bytes(key));
}

unsigned dl_offline_width(const dl_offline_key *key) {
  return (unsigned)dl_min(dl_kernels(key->suite)->keccak->width, DL_MAX_COMMITMENTS_TRIED);
}

// Computes mu while the commitments are on their way from memory. Returns whether they are all
// made, and all different.
static bool admit(responding *r, const dl_offline_key *key, uint8_t *const *commitments,
                  size_t count, const dl_message *message) {
  for (size_t i = 0; i < count; i++) {
    r->commitments[i] = dl_commitment_in(key, commitments[i]);
    dl_commitment_prefetch_w1(&r->commitments[i], &key->suite->params);
    dl_commitment_prefetch_pages(commitments[i], r->commitment_bytes);
    r->attempts[i] = dl_commitment_attempt(&r->commitments[i], &r->scratch);
  }
  dl_sign_start_mu(&r->signer, r->representative, message);
  dl_lanes_wait(r->signer.lanes, &r->representative->sponge);
  bool sound = true;
  for (size_t i = 0; i < count; i++) {
    r->attempts[i].awaits_challenge = dl_commitment_spend(&r->commitments[i]);
    sound &= r->attempts[i].awaits_challenge;
  }
  return sound;
}

static dl_status sign_with_first_accepted(responding *r, size_t count, uint8_t *signature) {
  for (size_t i = 0; i < count; i++) {
    dl_sign_start_hash(&r->signer, &r->challenges[i], r->representative->mu, &r->attempts[i]);
  }
  for (size_t i = 0; i < count; i++) {
    dl_sign_start_challenge(&r->signer, &r->challenges[i]);
  }
  for (size_t i = 0; i < count; i++) {
    dl_commitment_prefetch_w0(&r->commitments[i], &r->signer.suite->params);
  }
  for (size_t i = 0; i < count; i++) {
    dl_commitment_unpack(&r->commitments[i], r->signer.suite, &r->scratch);
    if (dl_sign_finish(&r->signer, &r->attempts[i], &r->challenges[i], signature)) {
      return DL_OK;
    }
  }
  return DL_ATTEMPTS_EXHAUSTED;
}

dl_status dl_offline_sign(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                          uint8_t *signature, uint8_t *mu, const uint8_t *prefix,
                          size_t prefix_length, const uint8_t *message, size_t message_length,
                          void *workspace) {
  const bool set_dit = dl_set_dit(key->suite);
  responding r;
  lay_out(&r, key, key->expansion, workspace);
  const dl_message m = {{prefix, prefix_length}, {message, message_length}};
  dl_status status = DL_BAD_ARGUMENT;
  if (count <= DL_MAX_COMMITMENTS_TRIED &&
      dl_messages_valid(prefix, prefix_length, &message_length, 1) &&
      admit(&r, key, commitments, count, &m)) {
    status = sign_with_first_accepted(&r, count, signature);
  }
  if (status == DL_ATTEMPTS_EXHAUSTED) {
    memcpy(mu, r.representative->mu, DL_MU_BYTES);
  }
  for (size_t i = 0; i < count; i++) {
    dl_wipe(commitments[i], r.commitment_bytes);
  }
  dl_arena_wipe(&r.arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
  return status;
}
