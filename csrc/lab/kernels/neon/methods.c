// The NEON group of method kernels, with its checks by block. The small transforms and the lone
// reductions are the portable ones.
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

static bool add_byte_lanes_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                   const dl_challenge *c, size_t start, int32_t bound) {
  return add_range_exceeds(sum, s, eta, c, start, DL_BLOCK, bound);
}

static const dl_block_kernels BLOCKS = {add_exceeds, add_byte_lanes_exceeds};

const dl_method_kernels dl_neon_methods = {
    .words64 = &dl_neon_words64, .words32 = &dl_neon_words32, .blocks = &BLOCKS};
