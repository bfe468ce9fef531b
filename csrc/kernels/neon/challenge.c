// Byte-lane PSPM: the whole product sits in sixteen registers, and a term costs sixteen additions.
#include "kernels/neon/vector.h"

enum { REGISTERS = DL_N / VECTOR_BYTES };

static void build_table(dl_pspm_table *table, const dl_poly *s, unsigned eta) {
  const uint8x16_t bias = vdupq_n_u8((uint8_t)eta);
  for (size_t n = 0; n < DL_N; n += VECTOR_BYTES) {
    vector wide[4];
    load_four(wide, s->c + n);
    const uint8x16_t bytes = narrow_to_bytes(wide);
    vst1q_u8(table->bytes + n, vaddq_u8(bias, bytes));
    vst1q_u8(table->bytes + DL_N + n, vsubq_u8(bias, bytes));
    vst1q_u8(table->bytes + 2 * DL_N + n, vaddq_u8(bias, bytes));
  }
}

// The product with some terms, as signed bytes.
DL_INLINE void sum_terms(int8_t product[DL_N], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  uint8x16_t sums[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    sums[i] = vdupq_n_u8((uint8_t)(0 - count * eta));
  }
  DL_NO_UNROLL for (const uint16_t *term = terms; term < terms + count; term++) {
    const uint8_t *run = dl_pspm_run(s, *term);
    DL_OPAQUE(run); // From one base register, the loads go in pairs.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
      sums[i] = vaddq_u8(sums[i], vld1q_u8(run + VECTOR_BYTES * i));
    }
  }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    vst1q_s8(product + VECTOR_BYTES * i, vreinterpretq_s8_u8(sums[i]));
  }
}

DL_INLINE bool add_parts_exceeds(dl_poly *sum, const int8_t *parts, bool two, int32_t bound) {
  vector largest = splat(0);
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += VECTOR_BYTES) {
    const int8x16_t first = vld1q_s8(parts + n), second = vld1q_s8(parts + two * DL_N + n);
    const int16x8_t low =
        two ? vaddl_s8(vget_low_s8(first), vget_low_s8(second)) : vmovl_s8(vget_low_s8(first));
    const int16x8_t high = two ? vaddl_high_s8(first, second) : vmovl_high_s8(first);
    int32_t *c = sum->c + n;
    const vector total[4] = {
        vaddw_s16(load(c), vget_low_s16(low)), vaddw_high_s16(load(c + 4), low),
        vaddw_s16(load(c + 8), vget_low_s16(high)), vaddw_high_s16(load(c + 12), high)};
    store_four(c, total);
    largest = max_magnitude(largest, total);
  }
  return any_reaches(largest, bound);
}

static bool add_product_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                const dl_challenge *c, int32_t bound) {
  int8_t parts[2 * DL_N];
  const unsigned most = dl_pspm_terms_per_sum(eta);
  sum_terms(parts, s, eta, c->terms, c->tau < most ? c->tau : most);
  if (c->tau <= most) {
    return add_parts_exceeds(sum, parts, false, bound);
  }
  sum_terms(parts + DL_N, s, eta, c->terms + most, c->tau - most);
  return add_parts_exceeds(sum, parts, true, bound);
}

const dl_challenge_kernels dl_neon_challenge = {build_table, add_product_exceeds};
