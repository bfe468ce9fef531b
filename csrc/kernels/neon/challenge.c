// PSPM on packed bytes, fused with the norm check.
#include "kernels/challenge.h"
#include "kernels/neon/pspm.h"

enum { RUN_VECTORS = DL_PACKED_RUN / VECTOR_BYTES };

DL_INLINE uint8x16_t load_narrowed(const int32_t *from) {
  vector wide[4];
  load_four(wide, from);
  return narrow_to_bytes(wide);
}

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  const uint8x16_t bias = vdupq_n_u8((uint8_t)(0x11 * eta));
  for (size_t n = 0; n < DL_PACKED_RUN; n += VECTOR_BYTES) {
    const uint8x16_t first = load_narrowed(s->c + n);
    const uint8x16_t second = load_narrowed(s->c + DL_PACKED_RUN + n);
    const uint8x16_t pairs[2] = {vaddq_u8(first, vshlq_n_u8(second, 4)),
                                 vsubq_u8(second, vshlq_n_u8(first, 4))};
    DL_UNROLL for (size_t half = 0; half < 2; half++) {
      uint8_t *to = out->pspm.bytes + half * DL_PACKED_RUN + n;
      vst1q_u8(to, vaddq_u8(bias, pairs[half]));
      vst1q_u8(to + DL_N, vsubq_u8(bias, pairs[half]));
      vst1q_u8(to + 2 * DL_N, vaddq_u8(bias, pairs[half]));
    }
  }
}

// Adds `count` terms, whose sum fits a nibble, to the sums of the bytes and of their high nibbles.
DL_INLINE void add_runs(uint8x16_t whole[RUN_VECTORS], uint8x16_t high[RUN_VECTORS],
                        const dl_pspm_table *s, const uint16_t *terms, unsigned count) {
  uint8x16_t runs[RUN_VECTORS];
  DL_UNROLL for (unsigned t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]);
    DL_OPAQUE(run); // From one base register, the loads go in pairs.
    DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
      const uint8x16_t bytes = vld1q_u8(run + VECTOR_BYTES * i);
      runs[i] = t ? vaddq_u8(runs[i], bytes) : bytes;
    }
  }
  DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
    whole[i] = vaddq_u8(whole[i], runs[i]);
    high[i] = vsraq_n_u8(high[i], runs[i], 4);
  }
}

// The product with at most dl_pspm_terms_per_sum(eta) terms, as signed bytes. Modulo 256, the sum
// of the bytes is that of their low nibbles plus 16 times that of their high ones.
DL_INLINE void sum_terms(int8_t product[DL_N], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  uint8x16_t whole[RUN_VECTORS], high[RUN_VECTORS];
  DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
    whole[i] = vdupq_n_u8((uint8_t)(0 - 0x11 * count * eta));
    high[i] = vdupq_n_u8((uint8_t)(0 - count * eta));
  }
  const uint16_t *const end = terms + count;
  if (eta == 2) {
    DL_NO_UNROLL for (; end - terms >= DL_TERMS_PER_NIBBLE; terms += DL_TERMS_PER_NIBBLE) {
      add_runs(whole, high, s, terms, DL_TERMS_PER_NIBBLE);
    }
  }
  DL_NO_UNROLL for (; terms < end; terms++) { add_runs(whole, high, s, terms, 1); }
  DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
    int8_t *to = product + VECTOR_BYTES * i;
    vst1q_s8(to, vreinterpretq_s8_u8(vsubq_u8(whole[i], vshlq_n_u8(high[i], 4))));
    vst1q_s8(to + DL_PACKED_RUN, vreinterpretq_s8_u8(high[i]));
  }
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  int8_t parts[2 * DL_N];
  const unsigned most = dl_pspm_terms_per_sum(eta);
  if (c->tau <= most) {
    sum_terms(parts, s, eta, c->terms, c->tau);
    return add_parts_exceeds(sum->c, parts, false, DL_N, bound);
  }
  sum_terms(parts, s, eta, c->terms, most);
  sum_terms(parts + DL_N, s, eta, c->terms + most, c->tau - most);
  return add_parts_exceeds(sum->c, parts, true, DL_N, bound);
}

const dl_challenge_kernels dl_neon_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                DL_T0_BY_NTT};
