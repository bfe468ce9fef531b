// Verification (FIPS 204, Algorithm 8), in variable time.
//
// Several signatures go through in step, one to a slot, so that their hashes share permutations.
// A key without an expansion is expanded on the way, with the hashes beside its matrix.
#include "scheme/verify.h"

#include "scheme/expansion.h"
#include "scheme/hints.h"
#include "scheme/low_memory.h"
#include "scheme/message.h"
#include "scheme/workspace.h"
#include "support/bytes.h"

typedef struct {
  const uint8_t *public_key; // NULL if the expansion is ready.
  void *expansion;
  const uint8_t *signature;
  dl_span message;
  uint8_t *packed_w1;
  uint8_t c_tilde[DL_MAX_C_TILDE_BYTES];
  dl_ball ball;
  dl_representative representative;
  dl_growing_hash commitment;
} slot;

typedef struct {
  const dl_suite *suite;
  dl_arena arena;
  dl_lanes *lanes;
  dl_messages messages;
  slot *slots;
  uint8_t *hints;
  dl_ntt_poly *vector; // NTT(z), then NTT(2^d * c)
  dl_poly *w;
  dl_high_bits *w1;
  dl_public_expander expander;
  dl_ntt_poly *passing_rows;  // For keys whose expansion is not kept.
  dl_regenerator regenerator; // For the same keys, in low-memory mode.
  dl_t1_product *t1_product;  // NULL, except in the lab.
} verification;

// What a call does not need comes last and is left out, so that it need not be wiped.
static void lay_out(verification *v, const dl_suite *suite, unsigned slots, bool expands,
                    bool discards, void *workspace) {
  const dl_params *p = &suite->params;
  v->suite = suite;
  v->t1_product = NULL;
  v->arena = dl_arena_over(workspace);
  v->lanes = dl_lanes_take(&v->arena, suite->backend.keccak, true);
  v->messages = dl_messages_take(&v->arena);
  v->slots = DL_TAKE(&v->arena, slot, slots);
  for (unsigned i = 0; i < slots; i++) {
    uint8_t *packed_w1 = DL_TAKE(&v->arena, uint8_t, p->k *dl_w1_bytes(p));
    if (packed_w1) {
      v->slots[i].packed_w1 = packed_w1;
    }
  }
  v->hints = DL_TAKE(&v->arena, uint8_t, p->omega + p->k);
  v->vector = DL_TAKE(&v->arena, dl_ntt_poly, p->l + 1);
  v->w = DL_TAKE(&v->arena, dl_poly, 1);
  v->w1 = DL_TAKE(&v->arena, dl_high_bits, 1);
  if (discards && dl_low_memory(&suite->backend)) {
    v->regenerator = dl_regenerator_take(&v->arena, suite, v->lanes, 1);
    return;
  }
  if (expands) {
    v->expander = dl_public_expander_take(&v->arena, suite, v->lanes);
  }
  v->passing_rows = DL_TAKE(&v->arena, dl_ntt_poly, discards ? DL_ROWS_AHEAD * (p->l + 1) : 0);
}

size_t dl_verify_workspace_bytes(const dl_suite *suite, unsigned slots) {
  verification v;
  lay_out(&v, suite, slots, true, true, NULL); // No other call needs more, in either mode.
  return dl_arena_bytes(&v.arena);
}

static void submit_mu(verification *v, slot *s, const uint8_t *tr) {
  dl_representative_submit(v->lanes, &s->representative, (dl_span){tr, v->suite->params.tr_bytes},
                           &v->messages, s->message);
}

// Submits the hashes whose input is known from the start.
static void start(verification *v, slot *s, dl_verifying_key key, const uint8_t *signature) {
  const dl_params *p = &v->suite->params;
  s->public_key = key.public_key;
  s->expansion = key.expansion;
  s->signature = signature;
  s->message = dl_messages_next(&v->messages);
  memcpy(s->c_tilde, signature, p->c_tilde_bytes);
  dl_sample_in_ball(v->lanes, p, &s->ball, s->c_tilde);
  if (!s->public_key) {
    submit_mu(v, s, dl_public_expansion_in(p, s->expansion).tr);
  }
}

// Algorithm 27 and the bound on z. Each part is copied before it is looked at, since another
// thread may be writing to the signature.
static bool decode_response(const verification *v, const uint8_t *signature) {
  const dl_params *p = &v->suite->params;
  const dl_backend *kernels = &v->suite->backend;
  memcpy(v->hints, signature + dl_signature_hints(p), p->omega + p->k);
  if (!dl_hints_canonical_vartime(v->hints, p)) {
    return false;
  }
  for (unsigned j = 0; j < p->l; j++) {
    uint8_t *packed = (uint8_t *)&v->vector[j + 1];
    memcpy(packed, signature + dl_signature_z(p, j), dl_packed_bytes(dl_z_bits(p)));
    kernels->packing->unpack(v->w, packed, dl_z_bits(p), dl_gamma1(p));
    if (kernels->rounding->exceeds(v->w, dl_gamma1(p) - p->beta)) {
      return false;
    }
    dl_transform_vartime(kernels)->ntt(&v->vector[j], v->w, p->gamma1_bits);
  }
  return true;
}

static bool regenerates(const verification *v, const slot *s) {
  return dl_low_memory(&v->suite->backend) && !s->expansion;
}

// Row i of A * z - c * t1 * 2^d.
static void recompute_w(verification *v, const slot *s, const dl_ntt_poly *held_rows, unsigned i) {
  const unsigned l = v->suite->params.l;
  if (regenerates(v, s)) {
    dl_regenerate_product_vartime(&v->regenerator, v->w, s->public_key, i, v->vector);
    return;
  }
  const dl_ntt_poly *row =
      s->public_key ? dl_public_expander_row(&v->expander, i) : &held_rows[i * (l + 1)];
  const dl_transform_kernels *transform = dl_transform_vartime(&v->suite->backend);
  transform->inverse_ntt_of_dot(v->w, row, v->vector, v->t1_product ? l : l + 1);
  if (v->t1_product) {
    v->t1_product->subtract(v->t1_product, v->w, &s->ball.c, i);
  }
  if (s->public_key) {
    dl_matrix_release(&v->expander.matrix, i);
  }
}

// Lines 5 to 12. The hash of mu and w1 is submitted, but not waited for.
static void recompute_commitment(verification *v, slot *s) {
  const dl_params *p = &v->suite->params;
  const dl_backend *kernels = &v->suite->backend;
  const dl_public_expansion held = dl_public_expansion_in(p, s->expansion);
  if (regenerates(v, s)) {
    submit_mu(v, s, dl_regenerate_tr(&v->regenerator, s->public_key));
  } else if (s->public_key) {
    dl_ntt_poly *rows = s->expansion ? held.rows : v->passing_rows;
    const uint8_t *tr = dl_public_expander_start(&v->expander, s->public_key, rows, s->expansion);
    if (s->expansion) {
      memcpy(held.tr, tr, p->tr_bytes);
    }
    submit_mu(v, s, tr);
  }

  dl_lanes_wait(v->lanes, &s->ball.sponge);
  if (!v->t1_product) {
    dl_challenge_to_poly(v->w, &s->ball.c, 1 << DL_D);
    dl_transform_vartime(kernels)->ntt(&v->vector[p->l], v->w, DL_D);
  }

  dl_lanes_wait(v->lanes, &s->representative.sponge);
  dl_growing_hash_open(&s->commitment, (dl_span){s->representative.mu, DL_MU_BYTES}, s->packed_w1);
  for (unsigned i = 0; i < p->k; i++) {
    recompute_w(v, s, held.rows, i);
    kernels->rounding->decompose(v->w1, v->w, p->gamma2);
    dl_hints_use_vartime(v->w1, v->w, v->hints, p, i);
    kernels->packing->pack_w1(s->packed_w1 + i * dl_w1_bytes(p), v->w1, dl_w1_bits(p));
    dl_growing_hash_extend(v->lanes, &s->commitment, dl_w1_bytes(p), i + 1 == p->k);
  }
}

// Verifies the signatures that were started in the first `count` slots.
static void finish(verification *v, uint8_t *results, unsigned count) {
  for (unsigned i = 0; i < count; i++) {
    slot *s = &v->slots[i];
    results[i] = decode_response(v, s->signature) ? DL_OK : DL_SIGNATURE_MALFORMED;
    if (results[i] == DL_OK) {
      recompute_commitment(v, s);
      continue;
    }
    // The slot will be reused, so its sponges must leave the scheduler.
    dl_lanes_wait(v->lanes, &s->ball.sponge);
    if (!s->public_key) {
      dl_lanes_wait(v->lanes, &s->representative.sponge);
    }
  }
  for (unsigned i = 0; i < count; i++) {
    slot *s = &v->slots[i];
    if (results[i] == DL_OK) {
      dl_lanes_wait(v->lanes, &s->commitment.sponge);
      if (memcmp(s->commitment.digest, s->c_tilde, v->suite->params.c_tilde_bytes) != 0) {
        results[i] = DL_SIGNATURE_MISMATCH;
      }
    }
  }
}

dl_status dl_verify_with(const dl_suite *suite, dl_verifying_key key, const uint8_t *signature,
                         const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                         size_t message_length, dl_t1_product *t1_product, void *workspace) {
  verification v;
  lay_out(&v, suite, 1, key.public_key, !key.expansion, workspace);
  v.t1_product = t1_product;
  uint8_t result = DL_BAD_ARGUMENT;
  if (dl_messages_open(&v.messages, prefix, prefix_length, message, &message_length, 1)) {
    start(&v, v.slots, key, signature);
    finish(&v, &result, 1);
  }
  dl_arena_wipe(&v.arena);
  return (dl_status)result;
}

dl_status dl_verify(const dl_suite *suite, const uint8_t *public_key, void *expansion,
                    const uint8_t *signature, const uint8_t *prefix, size_t prefix_length,
                    const uint8_t *message, size_t message_length, void *workspace) {
  return dl_verify_with(suite, (dl_verifying_key){public_key, expansion}, signature, prefix,
                        prefix_length, message, message_length, NULL, workspace);
}

dl_status dl_verify_many(const dl_suite *suite, uint8_t *results, const dl_verifying_key *keys,
                         size_t key_count, const uint8_t *signatures, const uint8_t *prefix,
                         size_t prefix_length, const uint8_t *messages,
                         const size_t *message_lengths, size_t count, void *workspace) {
  const unsigned width = suite->backend.keccak->width;
  verification v;
  lay_out(&v, suite, width, true, true, workspace);
  const bool usable =
      (key_count == 1 || key_count == count) &&
      dl_messages_open(&v.messages, prefix, prefix_length, messages, message_lengths, count);

  for (size_t first = 0; usable && first < count; first += width) {
    const unsigned group = (unsigned)dl_min(width, count - first);
    for (unsigned i = 0; i < group; i++) {
      dl_verifying_key key = keys[key_count == 1 ? 0 : first + i];
      if (key.expansion) {
        key.public_key = NULL;
      }
      start(&v, &v.slots[i], key, signatures + (first + i) * suite->params.signature_bytes);
    }
    finish(&v, results + first, group);
  }
  dl_arena_wipe(&v.arena);
  return usable ? DL_OK : DL_BAD_ARGUMENT;
}
