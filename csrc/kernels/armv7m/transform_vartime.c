// The transforms of verification, by long multiplies, whose time varies on the M3.
//
// The inverse is Algorithm 42 as it stands. That is a little slower than the one in transform.c,
// but needs only the forward roots, which spares a boot loader 4 KB of tables.
#include "kernels/armv7m/armv7m.h"

#define DL_BY_LIMBS 0
#include "kernels/armv7m/transform.h"

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  forward_transform(out, in);
}

// Each of eight reductions adds q / 2, so a sum stays within 4 q + 2^24.
static void add_product(dl_poly *sum, const dl_ntt_poly *a, const dl_ntt_poly *b) {
  for (size_t n = 0; n < DL_N; n += 4) {
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      sum->c[n + i] =
          montgomery_reduce(add_wide_product((wide){0, sum->c[n + i]}, a->c[n + i], b->c[n + i]));
    }
  }
}

DL_INLINE void inverse_butterfly(int32_t *a, int32_t *b, dl_place at, const void *roots) {
  const int32_t difference = *b - *a;
  *a += *b;
  *b = add_multiple(0, difference, roots, dl_mirrored_root_index(at));
}

DL_INLINE int32_t times_constant(int32_t word, int32_t factor) {
  const int32_t quotient = rounded_high_product(word, (int32_t)(((int64_t)factor << 32) / DL_Q));
  return multiply_subtract(multiply_add(0, word, factor), quotient, DL_Q);
}

DL_INLINE int32_t reduce_sums(int32_t word, size_t n) {
  return n % 8 ? word : times_constant(word, 1);
}

// 1 / 256, times 2^32 to undo the Montgomery reductions.
DL_INLINE int32_t scale(int32_t word, size_t n) {
  (void)n;
  const int32_t centred = times_constant(word, (1 << 24) % DL_Q);
  return centred + (DL_Q & dl_negative_mask(centred));
}

// Takes words within 6.1 q. After three layers, one in eight is a sum of eight, within 49 q, and
// the others are within 2.5 q. Once that one is reduced, five more doublings reach 80 q, below
// 2^30, where a product is still within 3/4 q.
DL_NOINLINE static void inverse_ntt_of_sum(dl_poly *sum) {
  dl_layers how = {DL_N, true, inverse_butterfly, reduce_sums, &dl_forward_roots};
  dl_run_layers(how, sum->c, sum->c, 1, 3);
  how.finish = NULL;
  dl_run_layers(how, sum->c, sum->c, 8, 3);
  how.finish = scale;
  dl_run_layers(how, sum->c, sum->c, 64, 2);
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  dot(out, a, b, count);
  inverse_ntt_of_sum(out);
}

const dl_transform_kernels dl_armv7m_transform_vartime = {ntt, inverse_ntt_of_dot};
const dl_stepwise_kernels dl_armv7m_stepwise = {add_product, inverse_ntt_of_sum};
