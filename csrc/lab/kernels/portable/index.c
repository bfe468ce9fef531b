// The two steps that lead to PSPM: Algorithms 6 and 7 of Zheng et al., "Parallel Small Polynomial
// Multiplication for Dilithium". Each takes one polynomial, and its table has 2 * DL_N words: those
// of -a and then those of a, raised by a bias. Algorithm 6 has no bias.
#include "lab/kernels/portable/methods.h"

DL_INLINE void build_table(void *table, const dl_poly *a, dl_word_layout layout, bool nonnegative) {
  const int32_t bias = nonnegative ? layout.bound : 0;
  int32_t *v = table;
  for (size_t n = 0; n < DL_N; n++) {
    v[n] = bias - a->c[n];
    v[DL_N + n] = bias + a->c[n];
  }
}

DL_INLINE void multiply(dl_poly *product, const void *table, dl_word_layout layout,
                        const dl_challenge *c, size_t start, size_t length, bool nonnegative) {
  const int32_t bias = nonnegative ? layout.bound : 0;
  int32_t *restrict w = product->c + start;
  memset(w, 0, length * sizeof *w);
  for (unsigned t = 0; t < c->tau; t++) {
    const int32_t *restrict v = (const int32_t *)table + DL_N + start - c->terms[t] % DL_N;
    if (c->terms[t] < DL_N) {
      for (size_t j = 0; j < length; j++) {
        w[j] += v[j];
      }
    } else {
      for (size_t j = 0; j < length; j++) {
        w[j] += 2 * bias - v[j];
      }
    }
  }
  for (size_t j = 0; j < length; j++) {
    w[j] -= (int32_t)c->tau * bias;
  }
}

DL_WORD_KERNELS(dl_portable_index, false);
DL_WORD_KERNELS(dl_portable_index_nonnegative, true);
