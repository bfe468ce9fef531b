// Which methods work, and their way into the one signing loop and the one verification.
#include "methods/checks.h"
#include "scheme/verify.h"

const char *dl_method_fault(const dl_params *params, const dl_method *method) {
  const dl_product s = method->s_product, t = method->t_product;
  if ((unsigned)s > DL_NTT769X3329 || (unsigned)t > DL_NTT769X3329 ||
      (unsigned)method->step > DL_BY_BLOCK) {
    return "there is no such product or step";
  }
  if (s == DL_NTT769X3329) {
    return "c*s1 and c*s2 fit modulo 769 alone, so the second prime has no part in them";
  }
  if (t != DL_NTT && t != DL_PSPM64 && t != DL_NTT769X3329) {
    return "c*t0 takes 19 bits, so it needs the NTT modulo q, 64-bit words of its own or two "
           "primes";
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
  return dl_arena_bytes(&arena) + (sign > verify ? sign : verify);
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
  const dl_status status = dl_sign_with(&request, &checks.responder, arena.base + arena.used);
  dl_arena_wipe(&arena);
  return status;
}

typedef struct {
  dl_t1_product product;
  const dl_backend *kernels;
  dl_operand minus_t1;
  dl_multiplier *multiplier;
} t1_method;

static void subtract(dl_t1_product *product, dl_poly *w, const dl_challenge *c, unsigned row) {
  const t1_method *self = (const t1_method *)product;
  const unsigned field = dl_field_of(&self->minus_t1, row);
  if (row == 0) {
    dl_multiplier_start(self->multiplier, self->kernels, c);
  }
  if (field == 0) {
    dl_multiply(self->multiplier, &self->minus_t1, (dl_part){row, 0, DL_N});
  }
  const dl_poly *minus_ct1 = &self->multiplier->products[field];
  for (size_t n = 0; n < DL_N; n++) {
    // Below 2^29 + q, so the tailored reduction leaves it in (-q, 2 q).
    int32_t r = w->c[n] + minus_ct1->c[n] * (1 << DL_D);
    r -= (r >> 23) * DL_Q;
    w->c[n] = r < 0 ? r + DL_Q : r >= DL_Q ? r - DL_Q : r;
  }
}

dl_status dl_method_verify(const dl_suite *suite, const dl_method *method, const void *tables,
                           void *expansion, const uint8_t *signature, const uint8_t *prefix,
                           size_t prefix_length, const uint8_t *message, size_t message_length,
                           void *workspace) {
  dl_arena arena = dl_arena_over(workspace);
  t1_method t1 = {{subtract},
                  &suite->backend,
                  dl_public_tables_in(&suite->params, method, tables),
                  DL_TAKE(&arena, dl_multiplier, 1)};
  // Modulo q, c * t1 is one more column of the matrix product, as it is by default.
  dl_t1_product *product = method->t_product == DL_NTT ? NULL : &t1.product;
  const dl_status status =
      dl_verify_with(suite, (dl_verifying_key){NULL, expansion}, signature, prefix, prefix_length,
                     message, message_length, product, arena.base + arena.used);
  dl_arena_wipe(&arena);
  return status;
}
