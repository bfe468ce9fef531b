// The NEON group of method kernels, with its checks by block.
#include "lab/kernels/neon/methods.h"
#include "kernels/neon/pspm.h"

static bool add_exceeds(int32_t *sum, const int32_t *product, size_t length, int32_t bound) {
  vector largest = splat(0);
  for (size_t n = 0; n < length; n += 4 * LANES) {
    vector total[4];
    load_four(total, sum + n);
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      total[i] = add(total[i], centre(load(product + n + LANES * i)));
    }
    store_four(sum + n, total);
    largest = max_magnitude(largest, total);
  }
  return any_reaches(largest, bound);
}

// A block of the product with some terms, from the low nibbles of the packed table.
DL_INLINE void sum_block(int8_t product[DL_BLOCK], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count, size_t start) {
  enum { REGISTERS = DL_BLOCK / VECTOR_BYTES };
  uint8x16_t sums[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    sums[i] = vdupq_n_u8((uint8_t)(0 - count * eta));
  }
  DL_NO_UNROLL for (unsigned t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]) + start;
    DL_OPAQUE(run); // From one base register, the loads go in pairs.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
      sums[i] = vaddq_u8(sums[i], vandq_u8(vld1q_u8(run + VECTOR_BYTES * i), vdupq_n_u8(15)));
    }
  }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    vst1q_s8(product + VECTOR_BYTES * i, vreinterpretq_s8_u8(sums[i]));
  }
}

static bool add_byte_lanes_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                   const dl_challenge *c, size_t start, int32_t bound) {
  int8_t parts[2 * DL_BLOCK];
  const unsigned most = dl_pspm_terms_per_sum(eta);
  if (c->tau <= most) {
    sum_block(parts, s, eta, c->terms, c->tau, start);
    return add_parts_exceeds(sum->c + start, parts, false, DL_BLOCK, bound);
  }
  sum_block(parts, s, eta, c->terms, most, start);
  sum_block(parts + DL_BLOCK, s, eta, c->terms + most, c->tau - most, start);
  return add_parts_exceeds(sum->c + start, parts, true, DL_BLOCK, bound);
}

static const dl_block_kernels BLOCKS = {add_exceeds, add_byte_lanes_exceeds};

const dl_method_kernels dl_neon_methods = {
    .name = "neon",
    .fallback = &dl_portable_methods,
    .words64 = &dl_neon_words64,
    .words32 = &dl_neon_words32,
    .blocks = &BLOCKS,
};
