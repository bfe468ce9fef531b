// The lab's methods and offline signing by name, as request -> reply.
#include "lab/calls/call.h"
#include "lab/methods/checks.h"
#include "offline/commitment.h"
#include "support/bytes.h"

enum { MAX_MESSAGES = 32, ATTEMPTS_PER_MESSAGE = 8 };

// int product for s, int product for t, int step, int z first
static dl_method read_method(dl_call *call) {
  dl_method method;
  method.s_product = (dl_product)dl_read_int(call, 0, DL_NTT769X3329);
  method.t_product = (dl_product)dl_read_int(call, 0, DL_NTT769X3329);
  method.step = (dl_step)dl_read_int(call, 0, DL_BY_BLOCK);
  method.z_first = dl_read_int(call, 0, 1);
  call->failed |= dl_method_fault(call->params, &method) != NULL;
  return method;
}

// int count, count values of mu
static const uint8_t *read_mus(dl_call *call, size_t *count) {
  *count = (size_t)dl_read_int(call, 1, MAX_MESSAGES);
  return dl_read_bytes(call, *count * DL_MU_BYTES);
}

typedef struct {
  const uint8_t *encoded;
  void *expansion, *workspace;
  dl_method method;
  void *tables;
} held_key;

// The workspace serves every operation in this file.
static held_key read_key(dl_call *call, bool private_key) {
  const dl_suite *suite = call->suite;
  const dl_params *p = call->params;
  const size_t sizes[] = {dl_workspace_bytes(suite, DL_KEYS), dl_method_workspace_bytes(suite),
                          dl_offline_workspace_bytes(&(dl_offline_key){suite, NULL, true})};
  size_t largest = 0;
  for (size_t i = 0; i < DL_COUNT(sizes); i++) {
    largest = sizes[i] > largest ? sizes[i] : largest;
  }
  held_key key = {
      .encoded = dl_read_bytes(call, private_key ? p->private_key_bytes : p->public_key_bytes)};
  key.expansion = dl_scratch(call, private_key ? dl_private_expansion_bytes(suite)
                                               : dl_public_expansion_bytes(suite));
  key.workspace = dl_scratch(call, largest);
  return key;
}

// method, sk
static held_key read_method_key(dl_call *call) {
  const dl_method method = read_method(call);
  held_key key = read_key(call, true);
  key.method = method;
  key.tables = dl_scratch(call, dl_method_private_bytes(call->suite, &method));
  return key;
}

static void expand(const dl_call *call, const held_key *key) {
  dl_expand_private(call->suite, key->expansion, key->encoded, key->workspace);
  if (key->tables) {
    dl_method_prepare_private(call->suite, &key->method, key->tables, key->encoded, key->workspace);
  }
}

// int product, int count, int bound, count polys, challenge, int timed -> count polys, centred
// What is repeated is the preparation if timed is 0, and else the product and its check.
static void vector_product(dl_call *call) {
  const dl_product product = (dl_product)dl_read_int(call, 0, DL_NTT769X3329);
  const unsigned count = (unsigned)dl_read_int(call, 1, DL_MAX_FIELDS);
  const int32_t bound = dl_read_int(call, 2, DL_T0_TOP);
  call->failed |= product == DL_PSPM8 && bound != (int32_t)call->params->eta;
  const dl_poly *a = dl_read_polys(call, count);
  const dl_challenge c = dl_read_challenge(call);
  const bool times_product = dl_read_int(call, 0, 1);
  dl_poly *out = dl_scratch(call, count * sizeof *out);
  dl_multiplier *multiplier = dl_scratch(call, sizeof *multiplier);
  if (!dl_ready(call)) {
    return;
  }
  const dl_operand operand = dl_operand_take(&call->arena, call->params, product, count, bound);
  dl_checked_sum sums[DL_MAX_FIELDS];
  for (unsigned j = 0; j < count; j++) {
    sums[j] = (dl_checked_sum){&out[j], 1};
  }
  for (size_t left = times_product ? 1 : call->repeats; left--;) {
    for (unsigned first = 0; first < count; first += operand.full_group.count) {
      dl_group_prepare(call->kernels, &operand, first, &a[first]);
    }
  }
  for (size_t left = times_product ? call->repeats : 1; left--;) {
    memset(out, 0, count * sizeof *out);
    dl_multiplier_start(multiplier, call->suite, &c);
    for (unsigned first = 0; first < count; first += operand.full_group.count) {
      dl_add_products_exceed(multiplier, &operand, (dl_part){first, 0, DL_N}, sums);
    }
  }
  dl_write_ints(call, (const int32_t *)out, count * DL_N);
}

// method, sk, l polys y, k polys w, challenge -> int check, int blocks checked
static void method_respond(dl_call *call) {
  const dl_params *p = call->params;
  const held_key key = read_method_key(call);
  const dl_signer signer = dl_signer_take(&call->arena, call->suite, key.expansion);
  dl_attempt attempt = dl_attempt_take(&call->arena, p);
  attempt.y = dl_read_polys(call, p->l);
  attempt.w0 = dl_read_polys(call, p->k);
  const dl_challenge c = dl_read_challenge(call);
  if (dl_ready(call)) {
    dl_method_prepare_private(call->suite, &key.method, key.tables, key.encoded, key.workspace);
    for (unsigned i = 0; i < p->k; i++) {
      call->kernels->rounding->decompose(&attempt.w1[i], &attempt.w0[i], p->gamma2);
    }
    dl_method_checks checks = dl_method_checks_take(&call->arena, p, &key.method, key.tables);
    dl_write_int(call, dl_method_respond(&checks, &signer, &attempt, &c).check);
    dl_write_int(call, (int32_t)checks.blocks_checked);
  }
}

// method, sk, mus, int held -> signatures. A key that is not held is expanded for each message.
static void method_sign(dl_call *call) {
  const held_key key = read_method_key(call);
  size_t count;
  const uint8_t *mus = read_mus(call, &count);
  const bool held = dl_read_int(call, 0, 1);
  uint8_t *out = dl_reserve(call, count * call->params->signature_bytes);
  if (!dl_ready(call)) {
    return;
  }
  DL_REPEAT (call) {
    for (size_t i = 0; i < count; i++) {
      if (!held || repeat + i == 0) {
        expand(call, &key);
      }
      call->failed |= dl_method_sign(call->suite, &key.method, key.tables, key.expansion,
                                     out + i * call->params->signature_bytes, NULL, 0,
                                     mus + i * DL_MU_BYTES, DL_MU_BYTES, key.workspace) != DL_OK;
    }
  }
}

// method, pk, mu, signature, int held -> int status. A key that is not held is read for each
// repeat.
static void method_verify(dl_call *call) {
  const dl_method method = read_method(call);
  const held_key key = read_key(call, false);
  void *tables = dl_scratch(call, dl_method_public_bytes(call->suite, &method));
  const uint8_t *mu = dl_read_bytes(call, DL_MU_BYTES);
  const uint8_t *signature = dl_read_bytes(call, call->params->signature_bytes);
  const bool held = dl_read_int(call, 0, 1);
  if (!dl_ready(call)) {
    return;
  }
  if (held) {
    dl_expand_public(call->suite, key.expansion, key.encoded, key.workspace);
  }
  dl_status status = DL_OK;
  DL_REPEAT (call) {
    if (!held || repeat == 0) {
      dl_method_prepare_public(call->suite, &method, tables, key.encoded, key.workspace);
    }
    status = dl_method_verify(call->suite, &method, tables, held ? NULL : key.encoded,
                              held ? key.expansion : NULL, signature, NULL, 0, mu, DL_MU_BYTES,
                              key.workspace);
  }
  dl_write_int(call, status);
}

// The commitment of an attempt of the ordinary loop, from its raw mask seed and its counter. With
// it, tests reach the known answers of Round 3's randomized signing.
static void commit_raw(const dl_offline_key *key, uint8_t *memory, const uint8_t *seed,
                       unsigned kappa, void *workspace) {
  dl_arena arena = dl_arena_over(workspace);
  const dl_signer signer = dl_signer_take(&arena, key->suite, key->expansion);
  const dl_attempt scratch = dl_commitment_scratch(&arena, key);
  dl_mask *masks = DL_TAKE(&arena, dl_mask, key->suite->params.l);
  const dl_commitment commitment = dl_commitment_in(key, memory);
  dl_sign_start_mask(&signer, masks, seed, kappa, DL_BULK);
  dl_commitment_make(&commitment, &signer, masks, kappa, &scratch);
}

// sk, int packed, mu, int count, int kappa, and count values of rnd if kappa is -1, else the raw
// mask seed -> signature (zeros if none), int status, int status of a second try with the same
static void offline_sign(dl_call *call) {
  const held_key held = read_key(call, true);
  const dl_offline_key key = {call->suite, held.expansion, dl_read_int(call, 0, 1)};
  const uint8_t *mu = dl_read_bytes(call, DL_MU_BYTES);
  const size_t count = (size_t)dl_read_int(call, 1, DL_MAX_COMMITMENTS_TRIED);
  const int32_t kappa = dl_read_int(call, -1, 1 << 15);
  const uint8_t *seeds = dl_read_bytes(call, kappa < 0 ? count * DL_RND_BYTES : DL_RHO_PRIME_BYTES);
  uint8_t *signature = dl_reserve(call, call->params->signature_bytes);
  uint8_t *commitments[DL_MAX_COMMITMENTS_TRIED], next_mu[DL_MU_BYTES];
  for (size_t i = 0; i < count; i++) {
    commitments[i] = dl_scratch(call, dl_commitment_bytes(&key));
  }
  if (!dl_ready(call)) {
    return;
  }
  expand(call, &held);
  memset(signature, 0, call->params->signature_bytes);
  if (kappa < 0) {
    dl_offline_commit(&key, commitments, count, seeds, held.workspace);
  }
  for (unsigned i = 0; kappa >= 0 && i < count; i++) {
    commit_raw(&key, commitments[i], seeds, (unsigned)kappa + i * call->params->l, held.workspace);
  }
  for (int tries = 0; tries < 2; tries++) {
    dl_write_int(call, dl_offline_sign(&key, commitments, count, signature, next_mu, NULL, 0, mu,
                                       DL_MU_BYTES, held.workspace));
  }
}

// Adds an offset, which is random / 2^32 of the range (-top, top], and wraps around within it.
static void rotate_values(dl_poly *restrict out, const dl_poly *restrict in, size_t count,
                          int32_t top, uint32_t random) {
  const int32_t offset = (int32_t)((uint64_t)random * 2 * (uint32_t)top >> 32);
  for (size_t j = 0; j < count; j++) {
    for (size_t n = 0; n < DL_N; n++) {
      const int32_t moved = in[j].c[n] + offset;
      out[j].c[n] = moved - (2 * top & (top - moved) >> 31);
    }
  }
}

// method, sk, mus -> int attempts, int accepted
// Times the online phase alone. One commitment stands in for a stock: its y and w0 are moved by new
// offsets for each attempt, so that the checks fail where and as often as they would for fresh
// ones. What is accepted is no signature, and stays in this function.
static void method_online(dl_call *call) {
  const dl_params *p = call->params;
  const held_key held = read_method_key(call);
  size_t count;
  const uint8_t *mus = read_mus(call, &count);
  const dl_offline_key key = {call->suite, held.expansion, false};
  uint8_t *commitment = dl_scratch(call, dl_commitment_bytes(&key));
  dl_poly *y = dl_scratch(call, p->l * sizeof *y), *w0 = dl_scratch(call, p->k * sizeof *w0);
  uint8_t *signature = dl_scratch(call, p->signature_bytes);
  void *multiplier = dl_scratch(call, sizeof(dl_multiplier));
  dl_drawn_challenge *challenge = dl_scratch(call, sizeof *challenge);
  if (!dl_ready(call)) {
    return;
  }
  dl_arena arena = dl_arena_over(multiplier);
  dl_method_checks checks = dl_method_checks_take(&arena, p, &held.method, held.tables);
  expand(call, &held);
  commit_raw(&key, commitment, mus, 0, held.workspace);
  arena = dl_arena_over(held.workspace);
  const dl_signer signer = dl_signer_take(&arena, call->suite, held.expansion);
  const dl_attempt original = dl_commitment_in(&key, commitment).attempt;
  int32_t attempts = 0, accepted = 0;
  DL_REPEAT (call) {
    for (uint32_t i = 0; i < count * ATTEMPTS_PER_MESSAGE; i++, attempts++) {
      dl_attempt attempt = original;
      attempt.y = y, attempt.w0 = w0, attempt.awaits_challenge = true;
      // Multiples of the golden ratio and of the square root of 2 spread evenly.
      rotate_values(y, original.y, p->l, dl_gamma1(p), i * 0x9e3779b9u);
      rotate_values(w0, original.w0, p->k, p->gamma2, i * 0x6a09e667u);
      const uint8_t *mu = mus + i / ATTEMPTS_PER_MESSAGE * DL_MU_BYTES;
      dl_sign_start_hash(&signer, challenge, mu, &attempt);
      dl_sign_start_challenge(&signer, challenge);
      accepted += dl_method_finish(&checks, &signer, &attempt, challenge, signature);
    }
  }
  dl_write_int(call, attempts);
  dl_write_int(call, accepted);
}

const dl_named_call dl_method_calls[] = {
    {"vector_product", vector_product},
    {"method_respond", method_respond},
    {"method_sign", method_sign},
    {"method_verify", method_verify},
    {"offline_sign", offline_sign},
    {"method_online", method_online},
    {NULL, NULL},
};
