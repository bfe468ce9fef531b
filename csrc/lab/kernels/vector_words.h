// Packed-word PSPM for any vector width. `wide` chooses words of 64 bits rather than 32.
//
// The including file supplies its backend's vector.h, and these operations:
//   splat_word, add_words, sub_words, shift_words_left, shift_words_right
//   load_as_words   a vector's worth of words from as many coefficients
//   low_halves      the low 32 bits of each 64-bit word in two vectors, in order
//   keep_bits       a bitwise and
#ifndef DL_VECTOR_WORDS_H
#define DL_VECTOR_WORDS_H

#include "lab/kernels/methods.h"

DL_INLINE size_t words_per_vector(bool wide) { return wide ? LANES / 2 : LANES; }

// Vectors that are summed at once: a block, if that is no more than eight.
DL_INLINE size_t vectors_per_pass(bool wide) {
  const size_t block = DL_BLOCK / words_per_vector(wide);
  return block < 8 ? block : 8;
}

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

DL_INLINE void multiply(dl_poly *products, const void *table, dl_word_layout layout,
                        const dl_challenge *c, size_t start, size_t length, bool wide) {
  const vector mask = splat((1 << layout.bits) - 1), excess = splat((int32_t)c->tau * layout.bound);
  const size_t count = vectors_per_pass(wide), word_bytes = wide ? 8 : 4;
  for (size_t n = start; n < start + length; n += count * words_per_vector(wide)) {
    vector sums[8];
    DL_UNROLL for (size_t i = 0; i < 8; i++) { sums[i] = splat(0); }
    DL_NO_UNROLL for (unsigned t = 0; t < c->tau; t++) {
      const uint8_t *run = (const uint8_t *)table + (dl_word_run(c->terms[t]) + n) * word_bytes;
      DL_OPAQUE(run); // Keeps the additions' addresses free of an index.
      DL_UNROLL for (size_t i = 0; i < 8; i++) {
        if (i < count) {
          sums[i] = add_words(sums[i], load(run + i * sizeof(vector)), wide);
        }
      }
    }
    for (unsigned j = 0; j < layout.count; j++) {
      DL_UNROLL for (size_t i = 0; i < 8; i++) {
        if (i < (wide ? count / 2 : count)) {
          const vector fields = wide ? low_halves(sums[2 * i], sums[2 * i + 1]) : sums[i];
          store(products[j].c + n + i * LANES, sub(keep_bits(fields, mask), excess));
        }
      }
      DL_UNROLL for (size_t i = 0; i < 8; i++) {
        sums[i] = shift_words_right(sums[i], layout.bits, wide);
      }
    }
  }
}

#endif
