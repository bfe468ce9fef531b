// The signing loop (FIPS 204, Algorithm 7).
//
// Several messages go through it in step, one to a slot, so that their hashes share permutations.
// A message on its own fills the lanes with the masks of its next attempts instead.
#include "scheme/sign.h"

#include "scheme/message.h"
#include "scheme/workspace.h"
#include "support/bytes.h"

enum {
  NONCE_LIMIT = 1 << 16,
  ATTEMPTS_AHEAD = DL_MAX_LANES > 1 ? 2 : 1 // Masks are held for this many attempts.
};

// A message that waits for a slot.
typedef struct {
  dl_representative representative;
  uint8_t key_and_rnd[DL_K_BYTES + DL_RND_BYTES];
  dl_sponge sponge;
  uint8_t mask_seed[DL_SHAKE256_ROOM(DL_RHO_PRIME_BYTES)];
} waiting_message;

typedef struct {
  size_t message_index;
  uint8_t mu[DL_MU_BYTES], mask_seed[DL_RHO_PRIME_BYTES];
  // Masks are a ring. Nonces from kappa up to `requested` are in it, starting at `oldest`.
  dl_mask *masks;
  unsigned kappa, requested, oldest;
  dl_attempt attempt;
  dl_sponge commitment_sponge;
  uint8_t c_tilde[DL_SHAKE256_ROOM(DL_MAX_C_TILDE_BYTES)];
  dl_ball ball;
} slot;

typedef struct {
  const dl_suite *suite;
  dl_arena arena;
  dl_lanes *lanes;
  dl_signer signer;
  dl_messages messages;
  waiting_message *waiting;
  slot *active[DL_MAX_LANES];
  unsigned slots, active_count;
  const uint8_t *rnd;
  uint8_t *signatures;
  size_t count, started;
  unsigned waiting_next, waiting_count;
} signing;

static void lay_out(signing *s, const dl_suite *suite, const void *expansion, unsigned slots,
                    void *workspace) {
  const dl_params *p = &suite->params;
  *s = (signing){.suite = suite, .arena = dl_arena_over(workspace), .slots = slots};
  s->lanes = dl_lanes_take(&s->arena, suite->backend.keccak, true);
  s->signer = dl_signer_take(&s->arena, suite, expansion);
  s->messages = dl_messages_take(&s->arena);
  s->waiting = DL_TAKE(&s->arena, waiting_message, slots);
  for (unsigned i = 0; i < slots; i++) {
    slot *taken = s->active[i] = DL_TAKE(&s->arena, slot, 1);
    dl_mask *masks = DL_TAKE(&s->arena, dl_mask, ATTEMPTS_AHEAD * p->l);
    const dl_attempt attempt = dl_attempt_take(&s->arena, p);
    if (taken) {
      taken->masks = masks;
      taken->attempt = attempt;
    }
  }
}

size_t dl_sign_workspace_bytes(const dl_suite *suite, unsigned slots) {
  signing s;
  lay_out(&s, suite, NULL, slots, NULL);
  return dl_arena_bytes(&s.arena);
}

// Lines 6 and 7 for the next few messages at once: mu, then H(K || rnd || mu).
static void seed_next_messages(signing *s) {
  const dl_params *p = &s->suite->params;
  const dl_span tr = {s->signer.key.tr, p->tr_bytes};
  s->waiting_next = 0;
  s->waiting_count = (unsigned)dl_min(s->slots, s->count - s->started);
  waiting_message *const end = s->waiting + s->waiting_count;

  for (waiting_message *m = s->waiting; m < end; m++) {
    const dl_span message = dl_messages_next(&s->messages);
    dl_representative_submit(s->lanes, &m->representative, tr, &s->messages, message);
  }
  for (waiting_message *m = s->waiting; m < end; m++) {
    dl_span secret = {m->key_and_rnd, sizeof m->key_and_rnd};
    memcpy(m->key_and_rnd, s->signer.key.key, DL_K_BYTES);
    if (s->rnd) {
      memcpy(m->key_and_rnd + DL_K_BYTES, s->rnd, DL_RND_BYTES);
      s->rnd += DL_RND_BYTES;
    } else if (p->round3) {
      secret.length = DL_K_BYTES;
    } else {
      memset(m->key_and_rnd + DL_K_BYTES, 0, DL_RND_BYTES);
    }
    dl_lanes_wait(s->lanes, &m->representative.sponge);
    m->sponge = dl_shake256(m->mask_seed, DL_RHO_PRIME_BYTES, secret,
                            (dl_span){m->representative.mu, DL_MU_BYTES});
    dl_lanes_submit(s->lanes, &m->sponge, DL_CHAIN);
  }
  for (waiting_message *m = s->waiting; m < end; m++) {
    dl_lanes_wait(s->lanes, &m->sponge);
  }
}

// Puts the next message, if there is one, in the slot.
static bool start_message(signing *s, slot *into) {
  if (s->started == s->count) {
    return false;
  }
  if (s->waiting_next == s->waiting_count) {
    seed_next_messages(s);
  }
  const waiting_message *m = &s->waiting[s->waiting_next++];
  memcpy(into->mu, m->representative.mu, sizeof into->mu);
  memcpy(into->mask_seed, m->mask_seed, sizeof into->mask_seed);
  into->message_index = s->started++;
  into->kappa = into->requested = into->oldest = 0;
  return true;
}

static dl_mask *mask_at(const signing *s, const slot *of, unsigned nonce) {
  const unsigned ring = ATTEMPTS_AHEAD * s->suite->params.l;
  const unsigned index = of->oldest + (nonce - of->kappa);
  return &of->masks[index < ring ? index : index - ring];
}

static void request_masks(const signing *s, slot *of, unsigned attempts, dl_priority priority) {
  const size_t end = dl_min(of->kappa + attempts * s->suite->params.l, NONCE_LIMIT);
  for (; of->requested < end; of->requested++) {
    dl_sample_mask(s->lanes, s->suite, mask_at(s, of, of->requested), of->mask_seed, of->requested,
                   priority);
  }
}

// Only the last message of a call guesses, so a slot with masks in flight is never reused.
static void guess_masks(const signing *s) {
  const dl_suite *suite = s->suite;
  const bool spare_lanes = suite->backend.keccak->width > 1 && !suite->params.aes;
  if (spare_lanes && s->active_count == 1 && s->started == s->count) {
    request_masks(s, s->active[0], ATTEMPTS_AHEAD, DL_SPECULATIVE);
  }
}

// Line 11. Each nonce is unpacked once, so no mask meets two challenges.
static void take_mask(const signing *s, slot *of) {
  const dl_params *p = &s->suite->params;
  for (unsigned j = 0; j < p->l; j++) {
    dl_mask *mask = mask_at(s, of, of->kappa + j);
    dl_lanes_wait(s->lanes, &mask->stream.sponge);
    s->suite->backend.packing->unpack(&of->attempt.y[j], mask->packed, dl_z_bits(p), dl_gamma1(p));
  }
  of->oldest = (unsigned)(mask_at(s, of, of->kappa + p->l) - of->masks);
  of->kappa += p->l;
}

// Lines 11 to 16 in every active slot. Each stage is submitted for all before any is waited for.
static void commit_and_challenge(const signing *s) {
  const dl_params *p = &s->suite->params;
  slot *const *const end = s->active + s->active_count;

  for (slot *const *each = s->active; each < end; each++) {
    request_masks(s, *each, 1, DL_BULK);
  }
  guess_masks(s);
  for (slot *const *each = s->active; each < end; each++) {
    take_mask(s, *each);
    dl_attempt_commit(&s->signer, &(*each)->attempt);
  }
  guess_masks(s);

  for (slot *const *each = s->active; each < end; each++) {
    slot *t = *each;
    t->commitment_sponge = dl_shake256(t->c_tilde, p->c_tilde_bytes, (dl_span){t->mu, DL_MU_BYTES},
                                       (dl_span){t->attempt.packed_w1, p->k * dl_w1_bytes(p)});
    dl_lanes_submit(s->lanes, &t->commitment_sponge, DL_CHAIN);
  }
  for (slot *const *each = s->active; each < end; each++) {
    slot *t = *each;
    dl_lanes_wait(s->lanes, &t->commitment_sponge);
    // A hash of w1: the challenge may show, for rejected attempts too.
    DL_DECLASSIFY(t->c_tilde, p->c_tilde_bytes);
    dl_sample_in_ball(s->lanes, p, &t->ball, t->c_tilde);
  }
  for (slot *const *each = s->active; each < end; each++) {
    dl_lanes_wait(s->lanes, &(*each)->ball.sponge);
  }
}

static dl_status sign_all(signing *s, dl_responder *responder) {
  const dl_params *p = &s->suite->params;
  while (s->active_count < s->slots && start_message(s, s->active[s->active_count])) {
    s->active_count++;
  }
  while (s->active_count) {
    commit_and_challenge(s);
    unsigned still_active = 0;
    for (unsigned i = 0; i < s->active_count; i++) {
      slot *t = s->active[i];
      const dl_verdict verdict =
          responder
              ? responder->respond(responder, &s->signer, &t->attempt, &t->ball.c, t->message_index)
              : dl_attempt_respond(&s->signer, &t->attempt, &t->ball.c);
      if (verdict.check == DL_ACCEPTED) {
        dl_attempt_encode(&s->signer, &t->attempt, t->c_tilde,
                          s->signatures + t->message_index * p->signature_bytes);
        if (!start_message(s, t)) {
          continue;
        }
      } else if (t->kappa + p->l > NONCE_LIMIT) {
        return DL_ATTEMPTS_EXHAUSTED;
      }
      s->active[still_active++] = t;
    }
    s->active_count = still_active;
  }
  return DL_OK;
}

dl_status dl_sign_with(const dl_sign_request *request, dl_responder *responder, void *workspace) {
  const unsigned slots = (unsigned)dl_min(request->suite->backend.keccak->width, request->count);
  signing s;
  lay_out(&s, request->suite, request->expansion, slots, workspace);
  s.signatures = request->signatures;
  s.rnd = request->rnd;
  s.count = request->count;
  const bool usable = dl_messages_open(&s.messages, request->prefix, request->prefix_length,
                                       request->messages, request->message_lengths, request->count);
  const dl_status status = usable ? sign_all(&s, responder) : DL_BAD_ARGUMENT;
  dl_arena_wipe(&s.arena);
  dl_wipe_stack();
  return status;
}

dl_status dl_sign_many(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                       const size_t *message_lengths, const uint8_t *rnd, size_t count,
                       void *workspace) {
  const dl_sign_request request = {suite,    expansion,       signatures, prefix, prefix_length,
                                   messages, message_lengths, rnd,        count};
  return dl_sign_with(&request, NULL, workspace);
}

dl_status dl_sign(const dl_suite *suite, const void *expansion, uint8_t *signature,
                  const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                  size_t message_length, const uint8_t *rnd, void *workspace) {
  return dl_sign_many(suite, expansion, signature, prefix, prefix_length, message, &message_length,
                      rnd, 1, workspace);
}
