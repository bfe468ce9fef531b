#include "lab/methods/checks.h"

enum { MAX_SUMS = 8 + 7 };

// One of z and r0, or both if they share a table.
typedef struct {
  dl_check check;
  const dl_operand *operand;
  const dl_checked_sum *sums;
} response;

static bool give_up(bool exceeds) {
  // Each coefficient fails with the same probability whatever the secret.
  DL_DECLASSIFY(&exceeds, sizeof exceeds);
  return exceeds;
}

static dl_outcome check_bounds(dl_method_checks *self, const response responses[2]) {
  const dl_step step = self->method->step;
  const size_t length = step == DL_BY_BLOCK ? DL_BLOCK : DL_N;
  bool exceeds = false;
  for (const response *r = responses; r < responses + 2; r++) {
    const dl_operand *operand = r->operand;
    for (unsigned first = 0; first < operand->count; first += operand->full_group.count) {
      for (size_t start = 0; start < DL_N; start += length) {
        exceeds |= dl_add_products_exceed(self->multiplier, operand,
                                          (dl_part){first, start, length}, r->sums);
        self->blocks_checked += dl_group_size(operand, first) * (unsigned)(length / DL_BLOCK);
        if (step >= DL_BY_POLYNOMIAL && give_up(exceeds)) {
          return (dl_outcome){r->check, first};
        }
      }
    }
    if (step == DL_BY_VECTOR && give_up(exceeds)) {
      return (dl_outcome){r->check, 0};
    }
  }
  return (dl_outcome){give_up(exceeds) ? responses[0].check : DL_ACCEPTED, 0};
}

static dl_outcome check_hints(const dl_method_checks *self, const dl_signer *signer,
                              const dl_attempt *attempt) {
  const dl_params *p = &signer->suite->params;
  const dl_operand *t0 = &self->tables.t0;
  for (unsigned i = 0; i < p->k; i++) {
    const unsigned field = dl_field_of(t0, i);
    if (field == 0) {
      dl_multiply(self->multiplier, t0, (dl_part){i, 0, DL_N});
    }
    dl_poly *ct0 = &self->multiplier->products[field];
    if (t0->product != DL_NTT) {
      for (size_t n = 0; n < DL_N; n++) {
        ct0->c[n] += DL_Q & ct0->c[n] >> 31;
      }
    }
    const dl_check check = dl_sign_hint(signer, attempt, i, ct0);
    if (check != DL_ACCEPTED) {
      return (dl_outcome){check, i};
    }
  }
  return (dl_outcome){DL_ACCEPTED, 0};
}

dl_outcome dl_method_respond(dl_method_checks *self, const dl_signer *signer,
                             const dl_attempt *attempt, const dl_challenge *c) {
  const dl_params *p = &signer->suite->params;
  dl_checked_sum sums[MAX_SUMS];
  for (unsigned i = 0; i < p->k; i++) {
    sums[i] = (dl_checked_sum){&attempt->w0[i], p->gamma2 - p->beta};
  }
  for (unsigned j = 0; j < p->l; j++) {
    sums[p->k + j] = (dl_checked_sum){&attempt->y[j], dl_gamma1(p) - p->beta};
  }
  const response r0 = {DL_R0_FAILED, &self->tables.minus_s2, sums};
  const response z = {DL_Z_FAILED, &self->tables.s1, sums + p->k};
  const bool z_first = self->method->z_first;

  dl_multiplier_start(self->multiplier, signer->suite, c);
  const dl_outcome outcome = check_bounds(self, (response[]){z_first ? z : r0, z_first ? r0 : z});
  return outcome.check == DL_ACCEPTED ? check_hints(self, signer, attempt) : outcome;
}

bool dl_method_finish(dl_method_checks *self, const dl_signer *signer, const dl_attempt *attempt,
                      dl_drawn_challenge *challenge, uint8_t *signature) {
  const dl_challenge *c = dl_sign_challenge(signer, challenge);
  if (dl_method_respond(self, signer, attempt, c).check != DL_ACCEPTED) {
    return false;
  }
  dl_sign_encode(signer, attempt, challenge->c_tilde, signature);
  return true;
}

dl_method_checks dl_method_checks_take(dl_arena *arena, const dl_params *params,
                                       const dl_method *method, const void *tables) {
  return (dl_method_checks){.method = method,
                            .tables = dl_private_tables_in(params, method, tables),
                            .multiplier = DL_TAKE(arena, dl_multiplier, 1)};
}
