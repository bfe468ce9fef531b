// Which methods work, and the scheme's steps composed around their products.
#include "lab/methods/checks.h"
#include "schedule/signing.h"
#include "scheme/verify.h"
#include "support/bytes.h"

const char *dl_method_fault(const dl_params *params, const dl_method *method) {
  const dl_product s = method->s_product, t = method->t_product;
  if ((unsigned)s > DL_NTT769X3329 || (unsigned)t > DL_NTT769X3329 ||
      (unsigned)method->step > DL_BY_BLOCK) {
    return "there is no such product or step";
  }
  if (s == DL_NTT769X3329) {
    return "c*s1 and c*s2 fit modulo 769 alone, so the second prime has no part in them";
  }
  if (t == DL_PSPM64_SHARED || t == DL_PSPM32 || t == DL_PSPM8 || t == DL_NTT769 ||
      t == DL_NTT257) {
    return "c*t0 takes 19 bits, so it needs the NTT modulo q, an index-based product, 64-bit words "
           "of its own or two primes";
  }
  if (s == DL_NTT257 && 2 * params->beta >= 257) {
    return "c*s1 and c*s2 span 2*beta + 1 values, which is more than the modulus 257";
  }
  if (s == DL_PSPM64_SHARED) {
    if (params->k + params->l > DL_MAX_FIELDS) {
      return "the k + l polynomials of s1 and s2 do not fit in one 64-bit word";
    }
    if (method->z_first || method->step == DL_BY_VECTOR || method->step == DL_BY_POLYNOMIAL) {
      return "a shared table yields r0 and z together, so it can stop early only by block, r0 "
             "first";
    }
  }
  return NULL;
}

// The multiplier comes first, and then the workspace of the operation itself.
size_t dl_method_workspace_bytes(const dl_suite *suite) {
  const size_t sign = dl_workspace_bytes(suite, DL_SIGN);
  const size_t verify = dl_workspace_bytes(suite, DL_VERIFY);
  dl_arena arena = dl_arena_over(NULL);
  DL_TAKE(&arena, dl_multiplier, 1);
  return dl_arena_bytes(&arena) + dl_max(sign, verify);
}

dl_status dl_method_sign(const dl_suite *suite, const dl_method *method, const void *tables,
                         const void *expansion, uint8_t *signature, const uint8_t *prefix,
                         size_t prefix_length, const uint8_t *message, size_t message_length,
                         void *workspace) {
  dl_arena arena = dl_arena_over(workspace);
  dl_method_checks checks = dl_method_checks_take(&arena, &suite->params, method, tables);
  const dl_sign_request request = {.suite = suite,
                                   .expansion = expansion,
                                   .signatures = signature,
                                   .prefix = prefix,
                                   .prefix_length = prefix_length,
                                   .messages = message,
                                   .message_lengths = &message_length,
                                   .count = 1};
  dl_signing s;
  dl_signing_open(&s, &request, arena.base + arena.used);
  for (dl_slot *slot; (slot = dl_signing_next(&s)) != NULL;) {
    slot->is_signed =
        dl_method_sign_candidate(&checks, &s.signer, &slot->candidate, slot->signature);
  }
  dl_arena_wipe(&arena);
  return dl_signing_close(&s);
}

// w -= c * t1[row] * 2^d, from [0, q) to [0, q). Rows come in order.
static void subtract_ct1(dl_poly *w, dl_multiplier *multiplier, const dl_operand *minus_t1,
                         unsigned row) {
  const unsigned field = dl_field_of(minus_t1, row);
  if (field == 0) {
    dl_multiply(multiplier, minus_t1, (dl_part){row, 0, DL_N});
  }
  const dl_poly *minus_ct1 = &multiplier->products[field];
  for (size_t n = 0; n < DL_N; n++) {
    // Below 2^29 + q, so the tailored reduction leaves it in (-q, 2 q).
    int32_t r = w->c[n] + minus_ct1->c[n] * (1 << DL_D);
    r -= (r >> 23) * DL_Q;
    w->c[n] = r < 0 ? r + DL_Q : r >= DL_Q ? r - DL_Q : r;
  }
}

static dl_status verify_claim(const dl_verifier *v, dl_claim *claim, dl_multiplier *multiplier,
                              const dl_operand *minus_t1) {
  const dl_params *p = &v->suite->params;
  dl_verify_start_challenge(v, claim);
  dl_verify_start_mu(v, claim);
  if (!dl_verify_decode(v, claim)) {
    return DL_SIGNATURE_MALFORMED;
  }
  dl_lanes_wait(v->lanes, &claim->ball.sponge);
  dl_multiplier_start(multiplier, v->suite, &claim->ball.c);
  for (unsigned i = 0; i < p->k; i++) {
    const dl_ntt_poly *row = dl_matrix_row(&claim->rows.matrix, i);
    v->suite->backend.transform->inverse_ntt_of_dot(v->w, row, v->column.transforms, p->l);
    subtract_ct1(v->w, multiplier, minus_t1, i);
    dl_verify_hash_row(v, claim, i);
  }
  return dl_verify_matches(v, claim) ? DL_OK : DL_SIGNATURE_MISMATCH;
}

dl_status dl_method_verify(const dl_suite *suite, const dl_method *method, const void *tables,
                           void *expansion, const uint8_t *signature, const uint8_t *prefix,
                           size_t prefix_length, const uint8_t *message, size_t message_length,
                           void *workspace) {
  if (method->t_product == DL_NTT) { // c * t1 is then one more column of the matrix product.
    return dl_verify(suite, NULL, expansion, signature, prefix, prefix_length, message,
                     message_length, workspace);
  }
  const dl_params *p = &suite->params;
  const dl_operand minus_t1 = dl_public_tables_in(p, method, tables);
  dl_arena arena = dl_arena_over(workspace);
  dl_multiplier *multiplier = DL_TAKE(&arena, dl_multiplier, 1);
  dl_messages messages = dl_messages_take(&arena, false);
  const dl_verifier verifier = dl_verifier_take(&arena, suite, false, false);
  dl_claim *claim = DL_TAKE(&arena, dl_claim, 1);
  claim->packed_w1 = dl_arena_take(&arena, p->k * dl_w1_bytes(p));
  claim->key = (dl_verifying_key){NULL, expansion};
  claim->signature = signature;
  dl_status status = DL_BAD_ARGUMENT;
  if (dl_messages_open(&messages, prefix, prefix_length, message, &message_length, 1)) {
    claim->message = dl_messages_next(&messages);
    status = verify_claim(&verifier, claim, multiplier, &minus_t1);
  }
  dl_arena_wipe(&arena);
  return status;
}
