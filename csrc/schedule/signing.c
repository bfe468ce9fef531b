#include "schedule/signing.h"

#include "schedule/workspace.h"
#include "support/bytes.h"

static void lay_out(dl_signing *s, const dl_suite *suite, const void *expansion, size_t count,
                    void *workspace) {
  const dl_params *p = &suite->params;
  s->arena = dl_arena_over(workspace);
  s->width = (unsigned)dl_min(dl_kernels(suite)->keccak->width, count);
  s->signer = dl_signer_take(&s->arena, suite, expansion);
  s->messages = dl_messages_take(&s->arena, count > 1);
  s->waiting = DL_TAKE(&s->arena, dl_waiting_message, s->width);
  for (unsigned i = 0; i < s->width; i++) {
    dl_slot *slot = s->slots[i] = DL_TAKE(&s->arena, dl_slot, 1);
    dl_mask *places = dl_masks_take_places(&s->arena, p);
    const dl_attempt attempt = dl_attempt_take(&s->arena, p);
    if (slot) {
      slot->masks.places = places;
      slot->candidate.attempt = attempt;
      slot->candidate.mu = slot->mu;
      slot->is_signed = true; // So that it takes a message.
    }
  }
}

size_t dl_sign_workspace_bytes(const dl_suite *suite, size_t count) {
  dl_signing s;
  lay_out(&s, suite, NULL, count, NULL);
  return dl_arena_bytes(&s.arena);
}

// Lines 6 and 7 for the next few messages at once.
static void seed_next_messages(dl_signing *s) {
  const uint8_t *rnd = s->request->rnd;
  s->next_waiting = 0;
  s->waiting_count = (unsigned)dl_min(s->width, s->request->count - s->admitted);
  for (unsigned i = 0; i < s->waiting_count; i++) {
    const dl_message message = dl_messages_next(&s->messages);
    dl_sign_start_mu(&s->signer, &s->waiting[i].representative, &message);
  }
  for (unsigned i = 0; i < s->waiting_count; i++) {
    const uint8_t *own_rnd = rnd ? rnd + (s->admitted + i) * DL_RND_BYTES : NULL;
    dl_sign_start_mask_seed(&s->signer, &s->waiting[i].seed, own_rnd,
                            &s->waiting[i].representative);
  }
  for (unsigned i = 0; i < s->waiting_count; i++) {
    dl_lanes_wait(s->signer.lanes, &s->waiting[i].seed.sponge);
  }
}

static void admit_message(dl_signing *s, dl_slot *slot) {
  if (s->next_waiting == s->waiting_count) {
    seed_next_messages(s);
  }
  const dl_waiting_message *waiting = &s->waiting[s->next_waiting++];
  memcpy(slot->mu, waiting->representative.mu, DL_MU_BYTES);
  dl_masks_restart(&slot->masks, &waiting->seed);
  slot->message_index = s->admitted++;
  slot->signature =
      s->request->signatures + slot->message_index * s->signer.suite->params.signature_bytes;
  slot->is_signed = false;
}

// A slot whose message is signed takes the next one, or goes out of use.
static void refill_slots(dl_signing *s) {
  unsigned still_active = 0;
  for (unsigned i = 0; i < s->active; i++) {
    dl_slot *slot = s->slots[i];
    if (slot->is_signed && s->admitted < s->request->count) {
      admit_message(s, slot);
    }
    if (slot->is_signed) {
      continue;
    }
    if (dl_masks_exhausted(&slot->masks, &s->signer.suite->params)) {
      s->status = DL_ATTEMPTS_EXHAUSTED;
    }
    s->slots[still_active++] = slot;
  }
  s->active = s->status == DL_OK ? still_active : 0;
}

// Only the last message of a call looks ahead, so a slot with masks in the lanes is never reused.
static void start_later_masks(const dl_signing *s) {
  const dl_suite *suite = s->signer.suite;
  const bool spare_lanes = dl_kernels(suite)->keccak->width > 1 && !suite->params.aes;
  if (spare_lanes && s->active == 1 && s->admitted == s->request->count) {
    dl_masks_start(&s->slots[0]->masks, &s->signer, DL_ATTEMPTS_HELD, DL_SPECULATIVE);
  }
}

// Lines 11 to 16 in every active slot. Each stage is started for all before any is waited for.
static void start_attempts(const dl_signing *s) {
  dl_candidate *candidates[DL_MAX_LANES];
  for (unsigned i = 0; i < s->active; i++) {
    dl_masks_start(&s->slots[i]->masks, &s->signer, 1, DL_BULK);
  }
  start_later_masks(s);
  for (unsigned i = 0; i < s->active; i++) {
    dl_slot *slot = s->slots[i];
    dl_mask *masks = dl_masks_next(&slot->masks, &s->signer.suite->params);
    dl_sign_commit(&s->signer, &slot->candidate.attempt, masks);
    candidates[i] = &slot->candidate;
  }
  start_later_masks(s);
  dl_candidates_challenge(&s->signer, candidates, s->active);
}

void dl_signing_open(dl_signing *s, const dl_sign_request *request, void *workspace) {
  lay_out(s, request->suite, request->expansion, request->count, workspace);
  const bool usable = dl_messages_open(&s->messages, request->prefix, request->prefix_length,
                                       request->messages, request->message_lengths, request->count);
  s->request = request;
  s->status = usable ? DL_OK : DL_BAD_ARGUMENT;
  s->admitted = s->next_waiting = s->waiting_count = 0;
  s->active = s->next_slot = usable ? s->width : 0;
}

dl_slot *dl_signing_next(dl_signing *s) {
  if (s->next_slot == s->active) {
    refill_slots(s);
    s->next_slot = 0;
    if (!s->active) {
      return NULL;
    }
    start_attempts(s);
  }
  return s->slots[s->next_slot++];
}

dl_status dl_signing_close(dl_signing *s) {
  dl_arena_wipe(&s->arena);
  dl_wipe_stack();
  return s->status;
}

dl_status dl_sign_many(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                       const size_t *message_lengths, const uint8_t *rnd, size_t count,
                       void *workspace) {
  const dl_sign_request request = {suite,    expansion,       signatures, prefix, prefix_length,
                                   messages, message_lengths, rnd,        count};
  dl_signing s;
  dl_signing_open(&s, &request, workspace);
  for (dl_slot *slot; (slot = dl_signing_next(&s)) != NULL;) {
    slot->is_signed = dl_candidate_sign(&s.signer, &slot->candidate, slot->signature);
  }
  return dl_signing_close(&s);
}

dl_status dl_sign(const dl_suite *suite, const void *expansion, uint8_t *signature,
                  const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                  size_t message_length, const uint8_t *rnd, void *workspace) {
  return dl_sign_many(suite, expansion, signature, prefix, prefix_length, message, &message_length,
                      rnd, 1, workspace);
}
