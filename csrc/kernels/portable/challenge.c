// Byte-lane PSPM with eight lanes to a 64-bit word. No lane carries, so byte order does not matter.
#include "kernels/challenge.h"
#include "kernels/portable/portable.h"
#include "support/bytes.h"

enum { BLOCK_WORDS = 8, BLOCK_BYTES = 8 * BLOCK_WORDS };

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  dl_pspm_table *table = &out->pspm;
  for (size_t n = 0; n < DL_N; n++) {
    table->bytes[n] = table->bytes[2 * DL_N + n] = (uint8_t)((int32_t)eta + s->c[n]);
    table->bytes[DL_N + n] = (uint8_t)((int32_t)eta - s->c[n]);
  }
}

// Adds a block of the product with some terms, each too large by eta.
static void add_terms(int32_t *sum, const dl_pspm_table *s, size_t start, const uint16_t *terms,
                      size_t count) {
  uint64_t words[BLOCK_WORDS] = {0};
  for (size_t t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]) + start;
    DL_UNROLL for (size_t w = 0; w < BLOCK_WORDS; w++) {
      uint64_t word;
      memcpy(&word, run + 8 * w, sizeof word);
      words[w] += word;
    }
  }
  uint8_t lanes[BLOCK_BYTES];
  DL_UNROLL for (size_t w = 0; w < BLOCK_WORDS; w++) { memcpy(lanes + 8 * w, &words[w], 8); }
  for (size_t n = 0; n < BLOCK_BYTES; n++) {
    sum[start + n] += lanes[n];
  }
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  const size_t per_sum = dl_pspm_terms_per_sum(eta);
  for (size_t first = 0; first < c->tau; first += per_sum) {
    for (size_t start = 0; start < DL_N; start += BLOCK_BYTES) {
      add_terms(sum->c, s, start, c->terms + first, dl_min(per_sum, c->tau - first));
    }
  }
  const int32_t excess = (int32_t)(c->tau * eta);
  for (size_t n = 0; n < DL_N; n++) {
    sum->c[n] -= excess;
  }
  return dl_portable_exceeds(sum, bound);
}

const dl_challenge_kernels dl_portable_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                    DL_T0_BY_NTT};
