#include "batch/signing.h"

#include "batch/rows.h"
#include "batch/workspace.h"
#include "support/bytes.h"
#include "support/dit.h"

static void lay_out(dl_sign_batch *b, const dl_suite *suite, const void *expansion, size_t count,
                    void *workspace) {
  b->arena = dl_arena_over(workspace);
  b->width = (unsigned)dl_min(dl_kernels(suite)->keccak->width, count);
  b->signer = dl_signer_take(&b->arena, suite, expansion);
  b->waiting = DL_TAKE(&b->arena, dl_waiting_message, b->width);
  for (unsigned i = 0; i < b->width; i++) {
    dl_slot *slot = b->slots[i] = DL_TAKE(&b->arena, dl_slot, 1);
    dl_mask *masks = DL_TAKE(&b->arena, dl_mask, suite->params.l);
    const dl_attempt attempt = dl_attempt_take(&b->arena, &suite->params);
    if (slot) {
      slot->masks = masks;
      slot->attempt = attempt;
      slot->is_signed = true; // So that it takes a message.
    }
  }
}

size_t dl_sign_many_workspace_bytes(const dl_suite *suite) {
  dl_sign_batch b;
  lay_out(&b, suite, NULL, SIZE_MAX, NULL);
  return dl_arena_bytes(&b.arena);
}

// Lines 6 and 7 for the next few messages at once.
static void seed_next_messages(dl_sign_batch *b) {
  dl_sign_request *r = &b->request;
  const size_t first = b->admitted, count = dl_min(b->width, r->count - first);
  for (size_t i = 0; i < count; i++) {
    const size_t length = r->message_lengths[first + i];
    const dl_span body = r->message_starts ? (dl_span){r->message_starts[first + i], length}
                                           : dl_next_span(&r->messages, length);
    const dl_message message = {{r->prefix, r->prefix_length}, body};
    dl_sign_start_mu(&b->signer, &b->waiting[i].representative, &message);
  }
  for (size_t i = 0; i < count; i++) {
    const uint8_t *rnd = r->rnd ? r->rnd + (first + i) * DL_RND_BYTES : NULL;
    dl_sign_start_mask_seed(&b->signer, &b->waiting[i].seed, rnd, &b->waiting[i].representative);
  }
  for (size_t i = 0; i < count; i++) {
    dl_lanes_wait(b->signer.lanes, &b->waiting[i].seed.sponge);
  }
  b->next_waiting = 0;
}

// The only place where kappa falls, and the seed changes with it.
static void admit_message(dl_sign_batch *b, dl_slot *slot) {
  if (b->next_waiting == b->width) {
    seed_next_messages(b);
  }
  const dl_waiting_message *waiting = &b->waiting[b->next_waiting++];
  memcpy(slot->mu, waiting->representative.mu, DL_MU_BYTES);
  memcpy(slot->mask_seed, waiting->seed.bytes, DL_RHO_PRIME_BYTES);
  slot->kappa = 0;
  slot->message_index = b->admitted++;
  slot->signature =
      b->request.signatures + slot->message_index * b->signer.suite->params.signature_bytes;
  slot->is_signed = false;
}

// A slot whose attempt was rejected tries again. Any other takes a message, or goes out of use.
static void refill_slots(dl_sign_batch *b) {
  unsigned still_active = 0;
  for (unsigned i = 0; i < b->active; i++) {
    dl_slot *slot = b->slots[i];
    if (!slot->is_signed) {
      slot->kappa += b->signer.suite->params.l;
    } else if (b->admitted < b->request.count) {
      admit_message(b, slot);
    } else {
      continue;
    }
    if (slot->kappa > DL_LAST_KAPPA) {
      b->status = DL_ATTEMPTS_EXHAUSTED;
    }
    b->slots[still_active++] = slot;
  }
  b->active = b->status == DL_OK ? still_active : 0;
}

// Lines 11 to 16 in every active slot. Each step is started for all before any is waited for.
static void start_attempts(const dl_sign_batch *b) {
  dl_slot *const *const end = b->slots + b->active;
  for (dl_slot *const *s = b->slots; s < end; s++) {
    dl_sign_start_mask(&b->signer, (*s)->masks, (*s)->mask_seed, (*s)->kappa, DL_BULK);
  }
  for (dl_slot *const *s = b->slots; s < end; s++) {
    dl_sign_commit(&b->signer, &(*s)->attempt, (*s)->masks, (*s)->kappa);
  }
  for (dl_slot *const *s = b->slots; s < end; s++) {
    dl_sign_start_hash(&b->signer, &(*s)->challenge, (*s)->mu, &(*s)->attempt);
  }
  for (dl_slot *const *s = b->slots; s < end; s++) {
    dl_sign_start_challenge(&b->signer, &(*s)->challenge);
  }
}

void dl_sign_batch_open(dl_sign_batch *b, const dl_sign_request *r, void *workspace) {
  lay_out(b, r->suite, r->expansion, r->count, workspace);
  const bool valid = dl_messages_valid(r->prefix, r->prefix_length, r->message_lengths, r->count);
  b->request = *r;
  b->status = valid ? DL_OK : DL_BAD_ARGUMENT;
  b->admitted = 0;
  b->next_waiting = b->width;
  b->active = b->next_slot = valid ? b->width : 0;
}

dl_slot *dl_sign_batch_next(dl_sign_batch *b) {
  if (b->next_slot == b->active) {
    refill_slots(b);
    start_attempts(b);
    b->next_slot = 0;
  }
  return b->active ? b->slots[b->next_slot++] : NULL;
}

dl_status dl_sign_batch_close(dl_sign_batch *b) {
  dl_arena_wipe(&b->arena);
  dl_wipe_stack();
  return b->status;
}

static dl_status sign_all(const dl_sign_request *request, void *workspace) {
  const bool set_dit = dl_set_dit(request->suite);
  dl_sign_batch b;
  dl_sign_batch_open(&b, request, workspace);
  for (dl_slot *slot; (slot = dl_sign_batch_next(&b)) != NULL;) {
    slot->is_signed = dl_sign_finish(&b.signer, &slot->attempt, &slot->challenge, slot->signature);
  }
  const dl_status status = dl_sign_batch_close(&b);
  dl_restore_dit(set_dit);
  return status;
}

dl_status dl_sign_many(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                       const size_t *message_lengths, const uint8_t *rnd, size_t count,
                       void *workspace) {
  const dl_sign_request request = {suite,    expansion,       signatures, prefix, prefix_length,
                                   messages, message_lengths, rnd,        count,  NULL};
  return sign_all(&request, workspace);
}

dl_status dl_sign_rows(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const dl_rows *messages,
                       const uint8_t *rnd, size_t count, void *workspace) {
  const dl_sign_request request = {suite, expansion,         signatures, prefix, prefix_length,
                                   NULL,  messages->lengths, rnd,        count,  messages->starts};
  return sign_all(&request, workspace);
}
