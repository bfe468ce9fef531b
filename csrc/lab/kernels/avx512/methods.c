// The AVX-512 group of method kernels, with its packed words and checks by block.
#include "lab/kernels/avx512/methods.h"

#include "kernels/avx512/vector.h"
#include "support/bytes.h"

DL_INLINE vector splat_word(uint64_t x, bool wide) {
  return wide ? _mm512_set1_epi64((int64_t)x) : splat((int32_t)x);
}
DL_INLINE vector add_words(vector a, vector b, bool wide) {
  return wide ? _mm512_add_epi64(a, b) : add(a, b);
}
DL_INLINE vector sub_words(vector a, vector b, bool wide) {
  return wide ? _mm512_sub_epi64(a, b) : sub(a, b);
}
DL_INLINE vector shift_words_left(vector a, unsigned bits, bool wide) {
  return wide ? _mm512_sllv_epi64(a, splat_word(bits, true))
              : _mm512_sllv_epi32(a, splat((int32_t)bits));
}
DL_INLINE vector shift_words_right(vector a, unsigned bits, bool wide) {
  return wide ? _mm512_srlv_epi64(a, splat_word(bits, true))
              : _mm512_srlv_epi32(a, splat((int32_t)bits));
}
DL_INLINE vector load_as_words(const void *from, bool wide) {
  return wide ? _mm512_cvtepi32_epi64(_mm256_loadu_si256(from)) : load(from);
}
DL_INLINE vector low_halves(vector a, vector b) {
  return _mm512_permutex2var_epi32(a, add(lane_numbers(), lane_numbers()), b);
}
DL_INLINE vector keep_bits(vector a, vector mask) { return _mm512_and_si512(a, mask); }

// An unaligned vector always spans two cache lines, so each is shuffled from two aligned ones. The
// shift is from 1 to LANES, which keeps the last load within the table.
DL_INLINE void load_run(vector run[8], const int32_t *table, size_t first, size_t count) {
  const size_t skipped = (first - 1) % LANES;
  const int32_t *from = table + first - 1 - skipped;
  DL_OPAQUE(from); // Keeps the loads' addresses free of an index.
  const vector order = add(lane_numbers(), splat((int32_t)skipped + 1));
  vector low = load(from);
  DL_UNROLL for (size_t i = 0; i < 8; i++) {
    if (i < count) {
      vector high = load(from + LANES * (i + 1));
      DL_OPAQUE_VECTOR(high); // Or gcc loads it again for its second shuffle.
      run[i] = _mm512_permutex2var_epi32(low, order, high);
      low = high;
    }
  }
}

#include "lab/kernels/vector_words.h"

DL_WORD_KERNELS(dl_avx512_words64, true);
DL_WORD_KERNELS(dl_avx512_words32, false);

static bool add_exceeds(int32_t *sum, const int32_t *product, size_t length, int32_t bound) {
  vector offsets = splat(0);
  for (size_t n = 0; n < length; n += LANES) {
    const vector x = load(product + n);
    const __mmask16 upper = _mm512_cmpgt_epi32_mask(x, splat(DL_Q / 2));
    const vector total = add(load(sum + n), _mm512_mask_sub_epi32(x, upper, x, splat(DL_Q)));
    store(sum + n, total);
    offsets = max_offset(offsets, total, bound);
  }
  return any_reaches(offsets, bound);
}

// A block is one register of bytes, from the low nibbles of the packed table.
static bool add_byte_lanes_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                   const dl_challenge *c, size_t start, int32_t bound) {
  const size_t per_sum = dl_pspm_terms_per_sum(eta);
  vector *total = (vector *)(sum->c + start);
  for (size_t first = 0; first < c->tau; first += per_sum) {
    const size_t end = dl_min(first + per_sum, c->tau);
    vector bytes = _mm512_set1_epi8((char)((first - end) * eta));
    for (size_t t = first; t < end; t++) {
      bytes =
          add_bytes(bytes, and_bits(load(dl_pspm_run(s, c->terms[t]) + start), splat_bytes(15)));
    }
    DL_UNROLL for (size_t i = 0; i < DL_BLOCK / LANES; i++) {
      store(total + i, add(load(total + i), load_signed_bytes((const int8_t *)&bytes + i * LANES)));
    }
  }
  vector offsets = splat(0);
  DL_UNROLL for (size_t i = 0; i < DL_BLOCK / LANES; i++) {
    offsets = max_offset(offsets, load(total + i), bound);
  }
  return any_reaches(offsets, bound);
}

static const dl_block_kernels BLOCKS = {add_exceeds, add_byte_lanes_exceeds};

const dl_method_kernels dl_avx512_methods = {
    .name = "avx512",
    .fallback = &dl_avx2_methods,
    .words64 = &dl_avx512_words64,
    .words32 = &dl_avx512_words32,
    .blocks = &BLOCKS,
    .montgomery = &dl_avx512_montgomery,
    .tailored = &dl_avx512_tailored,
};

const dl_method_kernels dl_ifma_methods = {
    .name = "avx512/ifma",
    .fallback = &dl_avx512_methods,
    .tailored = &dl_ifma_tailored,
};
