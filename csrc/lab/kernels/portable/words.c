// Packed-word PSPM. `wide` chooses words of 64 bits rather than 32.
#include "lab/kernels/portable/methods.h"

// Words that are summed at once, in registers.
enum { STRIDE = 16 };

DL_INLINE void set_word(void *table, size_t index, uint64_t word, bool wide) {
  if (wide) {
    ((uint64_t *)table)[index] = word;
  } else {
    ((uint32_t *)table)[index] = (uint32_t)word;
  }
}

DL_INLINE void build_table(void *table, const dl_poly *a, dl_word_layout layout, bool wide) {
  const uint64_t gamma = dl_in_each_field(layout, 2 * (uint32_t)layout.bound);
  for (size_t n = 0; n < DL_N; n++) {
    uint64_t word = 0;
    for (unsigned j = layout.count; j--;) {
      word = word << layout.bits | (uint32_t)(layout.bound + a[j].c[n]);
    }
    set_word(table, n, word, wide);
    set_word(table, DL_N + n, gamma - word, wide);
    set_word(table, 2 * DL_N + n, word, wide);
  }
}

DL_INLINE void multiply(dl_poly *products, const void *table, dl_word_layout layout,
                        const dl_challenge *c, size_t start, size_t length, bool wide) {
  const uint32_t mask = (1u << layout.bits) - 1;
  const int32_t excess = (int32_t)c->tau * layout.bound;
  for (size_t n = start; n < start + length; n += STRIDE) {
    uint64_t sums64[STRIDE] = {0};
    uint32_t sums32[STRIDE] = {0};
    DL_NO_UNROLL for (unsigned t = 0; t < c->tau; t++) {
      const size_t run = dl_word_run(c->terms[t]) + n;
      DL_UNROLL for (size_t i = 0; i < STRIDE; i++) {
        if (wide) {
          sums64[i] += ((const uint64_t *)table + run)[i];
        } else {
          sums32[i] += ((const uint32_t *)table + run)[i];
        }
      }
    }
    for (unsigned j = 0, shift = 0; j < layout.count; j++, shift += layout.bits) {
      for (size_t i = 0; i < STRIDE; i++) {
        const uint32_t field = wide ? (uint32_t)(sums64[i] >> shift) : sums32[i] >> shift;
        products[j].c[n + i] = (int32_t)(field & mask) - excess;
      }
    }
  }
}

DL_WORD_KERNELS(dl_portable_words64, true);
DL_WORD_KERNELS(dl_portable_words32, false);
