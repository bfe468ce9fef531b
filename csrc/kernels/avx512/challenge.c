// PSPM on packed bytes, fused with the norm check. The sum stays in sixteen registers.
#include "kernels/challenge.h"
#include "kernels/avx512/vector.h"

#include "kernels/nibbles.h"

enum { REGISTERS = DL_N / LANES };

DL_INLINE void add_terms(vector total[REGISTERS], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  _Alignas(64) int8_t product[DL_N];
  sum_terms(product, s, eta, terms, count);
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    total[i] = add(total[i], load_signed_bytes(product + i * LANES));
  }
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  vector total[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { total[i] = load(sum->c + i * LANES); }
  const unsigned first = c->tau <= dl_pspm_terms_per_sum(eta) ? 0 : c->tau / 2;
  if (first) {
    add_terms(total, s, eta, c->terms, first);
  }
  add_terms(total, s, eta, c->terms + first, c->tau - first);

  vector largest = _mm512_setzero_si512();
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    store(sum->c + i * LANES, total[i]);
    largest = max_offset(largest, total[i], bound);
  }
  return any_reaches(largest, bound);
}

const dl_challenge_kernels dl_avx512_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                  DL_T0_BY_NTT};
