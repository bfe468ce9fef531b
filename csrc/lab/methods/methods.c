// Which methods work, and the scheme's steps composed around their products.
#include "lab/methods/checks.h"
#include "scheme/verify.h"
#include "support/bytes.h"
#include "support/dit.h"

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
  if (!dl_messages_valid(prefix, prefix_length, &message_length, 1)) {
    return DL_BAD_ARGUMENT;
  }
  const dl_message m = {{prefix, prefix_length}, {message, message_length}};
  const bool set_dit = dl_set_dit(suite);
  dl_arena arena = dl_arena_over(workspace);
  dl_method_checks checks = dl_method_checks_take(&arena, &suite->params, method, tables);
  const dl_signer signer = dl_signer_take(&arena, suite, expansion);
  dl_signing s = dl_signing_take(&arena, &suite->params);

  dl_sign_start_mu(&signer, s.representative, &m);
  dl_sign_start_mask_seed(&signer, s.seed, NULL, s.representative);
  dl_lanes_wait(signer.lanes, &s.seed->sponge);
  bool is_signed = false;
  for (unsigned kappa = 0; !is_signed && kappa <= DL_LAST_KAPPA; kappa += suite->params.l) {
    dl_sign_mask_and_commit(&signer, &s, kappa);
    dl_sign_start_hash(&signer, s.challenge, s.representative->mu, &s.attempt);
    dl_sign_start_challenge(&signer, s.challenge);
    is_signed = dl_method_finish(&checks, &signer, &s.attempt, s.challenge, signature);
  }
  dl_arena_wipe(&arena);
  dl_wipe_stack();
  dl_restore_dit(set_dit);
  return is_signed ? DL_OK : DL_ATTEMPTS_EXHAUSTED;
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

static dl_status verify_started(const dl_verifier *v, dl_verification *one,
                                dl_multiplier *multiplier, const dl_operand *minus_t1) {
  const dl_params *p = &v->suite->params;
  if (!dl_verify_decode(v, one)) {
    return DL_SIGNATURE_MALFORMED;
  }
  dl_lanes_wait(v->lanes, &one->ball.sponge);
  dl_multiplier_start(multiplier, v->suite, &one->ball.c);
  for (unsigned i = 0; i < p->k; i++) {
    const dl_ntt_poly *row = dl_matrix_row(&one->rows.matrix, i);
    v->suite->backend.transform->inverse_ntt_of_dot(v->w, row, v->column.transforms, p->l);
    subtract_ct1(v->w, multiplier, minus_t1, i);
    dl_verify_hash_row(v, one, i);
  }
  return dl_verify_compare(v, one);
}

dl_status dl_method_verify(const dl_suite *suite, const dl_method *method, const void *tables,
                           const uint8_t *public_key, void *expansion, const uint8_t *signature,
                           const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                           size_t message_length, void *workspace) {
  if (method->t_product == DL_NTT) { // c * t1 is then one more column of the matrix product.
    return dl_verify(suite, public_key, expansion, signature, prefix, prefix_length, message,
                     message_length, workspace);
  }
  if (!dl_messages_valid(prefix, prefix_length, &message_length, 1)) {
    return DL_BAD_ARGUMENT;
  }
  const dl_message m = {{prefix, prefix_length}, {message, message_length}};
  const dl_params *p = &suite->params;
  const dl_operand minus_t1 = dl_public_tables_in(p, method, tables);
  dl_arena arena = dl_arena_over(workspace);
  dl_multiplier *multiplier = DL_TAKE(&arena, dl_multiplier, 1);
  const dl_verifier v = dl_verifier_take(&arena, suite);
  dl_verification *one = dl_verification_take(&arena, p);
  const dl_matrix key_scratch = dl_key_rows_take(&arena, suite, v.lanes, public_key != NULL, false);
  dl_verify_start_challenge(&v, one, (dl_verifying_key){public_key, expansion}, signature, &m);
  dl_verify_start_mu(&v, one, &key_scratch);
  const dl_status status = verify_started(&v, one, multiplier, &minus_t1);
  dl_arena_wipe(&arena);
  return status;
}
