// PSPM on packed bytes, fused with the norm check.
#include "kernels/challenge.h"
#include "kernels/avx2/vector.h"

#include "kernels/nibbles.h"

DL_INLINE bool add_parts_exceeds(dl_poly *sum, const int8_t *parts, size_t count, int32_t bound) {
  vector largest = _mm256_setzero_si256();
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES) {
    vector total = load(sum->c + n);
    DL_UNROLL for (size_t part = 0; part < count; part++) {
      total = add(total, load_signed_bytes(parts + part * DL_N + n));
    }
    store(sum->c + n, total);
    largest = max_magnitude(largest, total);
  }
  return any_reaches(largest, bound);
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  _Alignas(32) int8_t parts[2 * DL_N];
  if (c->tau <= dl_pspm_terms_per_sum(eta)) {
    sum_terms(parts, s, eta, c->terms, c->tau);
    return add_parts_exceeds(sum, parts, 1, bound);
  }
  const unsigned half = c->tau / 2;
  sum_terms(parts, s, eta, c->terms, half);
  sum_terms(parts + DL_N, s, eta, c->terms + half, c->tau - half);
  return add_parts_exceeds(sum, parts, 2, bound);
}

const dl_challenge_kernels dl_avx2_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                DL_T0_BY_NTT};
