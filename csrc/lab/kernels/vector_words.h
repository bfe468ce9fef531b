// Packed-word PSPM for any vector width. `wide` chooses words of 64 bits rather than 32.
//
// The including file supplies its backend's vector.h, and these operations:
//   splat_word, add_words, sub_words, shift_words_left, shift_words_right
//   load_as_words   a vector's worth of words from as many coefficients
//   low_halves      the low 32 bits of each 64-bit word in two vectors, in order
//   load_run        `count` vectors of a table, from its 32-bit lane `first` on, which is not 0
//   keep_bits       a bitwise and
#ifndef DL_VECTOR_WORDS_H
#define DL_VECTOR_WORDS_H

#include "lab/kernels/methods.h"

enum { SUMS = 8 };

DL_INLINE size_t words_per_vector(bool wide) { return wide ? LANES / 2 : LANES; }

DL_INLINE void build_table(void *table, const dl_poly *a, dl_word_layout layout, bool wide) {
  const vector bias = splat_word(dl_in_each_field(layout, (uint32_t)layout.bound), wide);
  const size_t run = DL_N / words_per_vector(wide);
  vector *out = table;
  for (size_t i = 0; i < run; i++) {
    // Negative fields borrow from those above them, until the bias pays it back.
    vector words = splat(0);
    for (unsigned j = layout.count; j--;) {
      const vector field = load_as_words(a[j].c + i * words_per_vector(wide), wide);
      words = add_words(shift_words_left(words, layout.bits, wide), field, wide);
    }
    store(out + i, add_words(bias, words, wide));
    store(out + run + i, sub_words(bias, words, wide));
    store(out + 2 * run + i, add_words(bias, words, wide));
  }
}

// The `count` vectors of words from coefficient n on, which are summed in registers.
DL_INLINE void multiply_part(dl_poly *products, const void *table, dl_word_layout layout,
                             const dl_challenge *c, size_t n, size_t count, bool wide) {
  const vector mask = splat((1 << layout.bits) - 1), excess = splat((int32_t)c->tau * layout.bound);
  vector sums[SUMS], run[SUMS];
  DL_UNROLL for (size_t i = 0; i < SUMS; i++) { sums[i] = run[i] = splat(0); }
  DL_NO_UNROLL for (unsigned t = 0; t < c->tau; t++) {
    load_run(run, table, (dl_word_run(c->terms[t]) + n) << wide, count);
    DL_UNROLL for (size_t i = 0; i < SUMS; i++) { sums[i] = add_words(sums[i], run[i], wide); }
  }
  for (unsigned j = 0; j < layout.count; j++) {
    DL_UNROLL for (size_t i = 0; i < SUMS; i++) {
      if (i < count >> wide) {
        const vector fields = wide ? low_halves(sums[2 * i], sums[2 * i + 1]) : sums[i];
        store(products[j].c + n + i * LANES, sub(keep_bits(fields, mask), excess));
      }
    }
    DL_UNROLL for (size_t i = 0; i < SUMS; i++) {
      sums[i] = shift_words_right(sums[i], layout.bits, wide);
    }
  }
}

DL_INLINE void multiply(dl_poly *products, const void *table, dl_word_layout layout,
                        const dl_challenge *c, size_t start, size_t length, bool wide) {
  const size_t words = words_per_vector(wide), end = start + length;
  size_t n = start;
  for (; n + SUMS * words <= end; n += SUMS * words) {
    multiply_part(products, table, layout, c, n, SUMS, wide);
  }
  if (SUMS * words > DL_BLOCK && n < end) { // Then it is two blocks, and one is left.
    multiply_part(products, table, layout, c, n, SUMS / 2, wide);
  }
}

#endif
