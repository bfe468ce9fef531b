// The online phase: the challenges of a few commitments side by side, then their checks in order.
#include "offline/offline.h"
#include "scheme/message.h"
#include "support/bytes.h"

typedef struct {
  dl_commitment commitment;
  dl_sponge sponge;
  uint8_t c_tilde[DL_SHAKE256_ROOM(DL_MAX_C_TILDE_BYTES)];
  dl_ball ball;
} candidate;

typedef struct {
  dl_arena arena;
  dl_lanes *lanes;
  dl_signer signer;
  dl_attempt room;
  dl_messages messages;
  dl_representative *representative;
  candidate *candidates;
} responding;

static responding lay_out(const dl_offline_key *key, const void *expansion, void *workspace) {
  responding r = {.arena = dl_arena_over(workspace)};
  r.lanes = dl_lanes_take(&r.arena, key->suite->backend.keccak, true);
  r.signer = dl_signer_take(&r.arena, key->suite, expansion);
  r.room = dl_commitment_room(&r.arena, key);
  r.messages = dl_messages_take(&r.arena);
  r.representative = DL_TAKE(&r.arena, dl_representative, 1);
  r.candidates = DL_TAKE(&r.arena, candidate, DL_MAX_COMMITMENTS_TRIED);
  return r;
}

size_t dl_offline_workspace_bytes(const dl_offline_key *key) {
  const responding r = lay_out(key, NULL, NULL);
  const size_t online = dl_arena_bytes(&r.arena), offline = dl_commit_workspace_bytes(key);
  return online > offline ? online : offline;
}

unsigned dl_offline_width(const dl_offline_key *key) {
  return (unsigned)dl_min(key->suite->backend.keccak->width, DL_MAX_COMMITMENTS_TRIED);
}

// Lines 15 and 16 of Algorithm 7.
static void draw_challenges(const responding *r, size_t count) {
  const dl_params *p = &r->signer.suite->params;
  candidate *const end = r->candidates + count;
  for (candidate *each = r->candidates; each < end; each++) {
    each->sponge =
        dl_shake256(each->c_tilde, p->c_tilde_bytes, (dl_span){r->representative->mu, DL_MU_BYTES},
                    (dl_span){each->commitment.packed_w1, p->k * dl_w1_bytes(p)});
    dl_lanes_submit(r->lanes, &each->sponge, DL_CHAIN);
  }
  for (candidate *each = r->candidates; each < end; each++) {
    dl_lanes_wait(r->lanes, &each->sponge);
    DL_DECLASSIFY(each->c_tilde, p->c_tilde_bytes); // A hash of w1, which is used for nothing else.
    dl_sample_in_ball(r->lanes, p, &each->ball, each->c_tilde);
    dl_commitment_prefetch_w0(&each->commitment, p);
  }
}

static dl_status respond(const responding *r, size_t count, uint8_t *signature,
                         dl_responder *responder) {
  for (candidate *each = r->candidates; each < r->candidates + count; each++) {
    dl_lanes_wait(r->lanes, &each->ball.sponge);
    const dl_attempt *attempt = dl_commitment_open(&each->commitment, r->signer.suite, &r->room);
    const dl_verdict verdict =
        responder ? responder->respond(responder, &r->signer, attempt, &each->ball.c, 0)
                  : dl_attempt_respond(&r->signer, attempt, &each->ball.c);
    if (verdict.check == DL_ACCEPTED) {
      dl_attempt_encode(&r->signer, attempt, each->c_tilde, signature);
      return DL_OK;
    }
  }
  return DL_ATTEMPTS_EXHAUSTED;
}

// Line 6, while the commitments are on their way from memory. Returns whether they are all made,
// and all different.
static bool admit(responding *r, const dl_offline_key *key, uint8_t *const *commitments,
                  size_t count) {
  const dl_params *p = &key->suite->params;
  for (size_t i = 0; i < count; i++) {
    r->candidates[i].commitment = dl_commitment_in(key, commitments[i]);
    dl_commitment_prefetch_w1(&r->candidates[i].commitment, p);
  }
  dl_representative_submit(r->lanes, r->representative, (dl_span){r->signer.key.tr, p->tr_bytes},
                           &r->messages, dl_messages_next(&r->messages));
  dl_lanes_wait(r->lanes, &r->representative->sponge);
  bool sound = true;
  for (size_t i = 0; i < count; i++) {
    sound &= dl_commitment_claim(&r->candidates[i].commitment);
  }
  return sound;
}

dl_status dl_offline_sign_with(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                               uint8_t *signature, uint8_t *mu, const uint8_t *prefix,
                               size_t prefix_length, const uint8_t *message, size_t message_length,
                               dl_responder *responder, void *workspace) {
  responding r = lay_out(key, key->expansion, workspace);
  dl_status status = DL_BAD_ARGUMENT;
  if (count <= DL_MAX_COMMITMENTS_TRIED &&
      dl_messages_open(&r.messages, prefix, prefix_length, message, &message_length, 1) &&
      admit(&r, key, commitments, count)) {
    draw_challenges(&r, count);
    status = respond(&r, count, signature, responder);
    memcpy(mu, r.representative->mu, DL_MU_BYTES);
  }
  const size_t commitment_bytes = dl_commitment_bytes(key);
  for (size_t i = 0; i < count; i++) {
    dl_wipe(commitments[i], commitment_bytes);
  }
  dl_arena_wipe(&r.arena);
  dl_wipe_stack();
  return status;
}

dl_status dl_offline_sign(const dl_offline_key *key, uint8_t *const *commitments, size_t count,
                          uint8_t *signature, uint8_t *mu, const uint8_t *prefix,
                          size_t prefix_length, const uint8_t *message, size_t message_length,
                          void *workspace) {
  return dl_offline_sign_with(key, commitments, count, signature, mu, prefix, prefix_length,
                              message, message_length, NULL, workspace);
}
