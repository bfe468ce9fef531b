// The portable group of method kernels, with its checks by block.
#include "lab/kernels/portable/methods.h"

#include "support/bytes.h"
#include "support/secrets.h"

DL_INLINE bool any_reaches(const int32_t *sum, size_t length, int32_t bound) {
  int32_t failures = 0;
  for (size_t n = 0; n < length; n++) {
    failures |= (bound - 1 - sum[n]) | (bound - 1 + sum[n]);
  }
  return dl_negative_mask(failures) & 1;
}

static bool add_exceeds(int32_t *restrict sum, const int32_t *restrict product, size_t length,
                        int32_t bound) {
  // With the shift hidden, no compiler can see a comparison here, yet the loop may be vectorised.
  DL_MUST_BE_OPAQUE int sign = 31;
  DL_OPAQUE(sign);
  for (size_t n = 0; n < length; n++) {
    sum[n] += product[n] - (DL_Q & (DL_Q / 2 - product[n]) >> sign);
  }
  return any_reaches(sum, length, bound);
}

static bool add_byte_lanes_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                   const dl_challenge *c, size_t start, int32_t bound) {
  const size_t per_sum = dl_pspm_terms_per_sum(eta);
  for (size_t first = 0; first < c->tau; first += per_sum) {
    const size_t count = dl_min(per_sum, c->tau - first);
    uint64_t words[DL_BLOCK / 8] = {0};
    for (const uint16_t *term = c->terms + first; term < c->terms + first + count; term++) {
      DL_UNROLL for (size_t w = 0; w < DL_COUNT(words); w++) {
        words[w] += dl_load64(dl_pspm_run(s, *term) + start + 8 * w);
      }
    }
    uint8_t lanes[DL_BLOCK];
    DL_UNROLL for (size_t w = 0; w < DL_COUNT(words); w++) { dl_store64(lanes + 8 * w, words[w]); }
    for (size_t n = 0; n < DL_BLOCK; n++) {
      sum->c[start + n] += lanes[n] - (int32_t)(count * eta);
    }
  }
  return any_reaches(sum->c + start, DL_BLOCK, bound);
}

static const dl_block_kernels BLOCKS = {add_exceeds, add_byte_lanes_exceeds};

const dl_method_kernels dl_portable_methods = {
    .name = "portable",
    .words64 = &dl_portable_words64,
    .words32 = &dl_portable_words32,
    .index = &dl_portable_index,
    .index_nonnegative = &dl_portable_index_nonnegative,
    .two_primes = &dl_portable_two_primes,
    .mod257 = &dl_portable_mod257,
    .blocks = &BLOCKS,
    .montgomery = &dl_portable_montgomery,
    .tailored = &dl_portable_tailored,
};
