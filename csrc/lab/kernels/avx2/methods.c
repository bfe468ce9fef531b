// The AVX2 group of method kernels, with its packed words and checks by block.
#include "lab/kernels/avx2/methods.h"

#include "kernels/avx2/vector.h"
#include "support/bytes.h"

DL_INLINE vector splat_word(uint64_t x, bool wide) {
  return wide ? _mm256_set1_epi64x((int64_t)x) : splat((int32_t)x);
}
DL_INLINE vector add_words(vector a, vector b, bool wide) {
  return wide ? _mm256_add_epi64(a, b) : add(a, b);
}
DL_INLINE vector sub_words(vector a, vector b, bool wide) {
  return wide ? _mm256_sub_epi64(a, b) : sub(a, b);
}
DL_INLINE vector shift_words_left(vector a, unsigned bits, bool wide) {
  return wide ? _mm256_sllv_epi64(a, splat_word(bits, true))
              : _mm256_sllv_epi32(a, splat((int32_t)bits));
}
DL_INLINE vector shift_words_right(vector a, unsigned bits, bool wide) {
  return wide ? _mm256_srlv_epi64(a, splat_word(bits, true))
              : _mm256_srlv_epi32(a, splat((int32_t)bits));
}
DL_INLINE vector load_as_words(const void *from, bool wide) {
  return wide ? _mm256_cvtepi32_epi64(_mm_loadu_si128(from)) : load(from);
}
DL_INLINE vector low_halves(vector a, vector b) {
  const __m256 mixed = _mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), 0x88);
  return _mm256_permute4x64_epi64(_mm256_castps_si256(mixed), 0xd8);
}
DL_INLINE vector keep_bits(vector a, vector mask) { return _mm256_and_si256(a, mask); }

DL_INLINE void load_run(vector run[8], const int32_t *table, size_t first, size_t count) {
  (void)count; // A block is never less than eight vectors.
  const int32_t *from = table + first;
  DL_OPAQUE(from); // Keeps the additions' addresses free of an index.
  DL_UNROLL for (size_t i = 0; i < 8; i++) { run[i] = load(from + LANES * i); }
}

#include "lab/kernels/vector_words.h"

DL_WORD_KERNELS(dl_avx2_words64, true);
DL_WORD_KERNELS(dl_avx2_words32, false);

static bool add_exceeds(int32_t *sum, const int32_t *product, size_t length, int32_t bound) {
  vector largest = splat(0);
  for (size_t n = 0; n < length; n += LANES) {
    const vector x = load(product + n), upper = _mm256_cmpgt_epi32(x, splat(DL_Q / 2));
    const vector total = add(load(sum + n), sub(x, keep_bits(upper, splat(DL_Q))));
    store(sum + n, total);
    largest = max_magnitude(largest, total);
  }
  return any_reaches(largest, bound);
}

// A block is two registers of bytes, from the low nibbles of the packed table.
static bool add_byte_lanes_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                   const dl_challenge *c, size_t start, int32_t bound) {
  const size_t per_sum = dl_pspm_terms_per_sum(eta);
  vector largest = splat(0);
  for (size_t first = 0; first < c->tau; first += per_sum) {
    const size_t end = dl_min(first + per_sum, c->tau);
    vector low = _mm256_set1_epi8((char)((first - end) * eta)), high = low;
    for (size_t t = first; t < end; t++) {
      const uint8_t *run = dl_pspm_run(s, c->terms[t]) + start;
      low = add_bytes(low, and_bits(load(run), splat_bytes(15)));
      high = add_bytes(high, and_bits(load(run + sizeof(vector)), splat_bytes(15)));
    }
    const vector bytes[2] = {low, high};
    largest = splat(0); // Only the last pass sees whole sums.
    DL_UNROLL for (size_t n = 0; n < DL_BLOCK; n += LANES) {
      const vector total =
          add(load(sum->c + start + n), load_signed_bytes((const int8_t *)bytes + n));
      store(sum->c + start + n, total);
      largest = max_magnitude(largest, total);
    }
  }
  return any_reaches(largest, bound);
}

static const dl_block_kernels BLOCKS = {add_exceeds, add_byte_lanes_exceeds};

const dl_method_kernels dl_avx2_methods = {
    .name = "avx2",
    .fallback = &dl_portable_methods,
    .words64 = &dl_avx2_words64,
    .words32 = &dl_avx2_words32,
    .two_primes = &dl_avx2_two_primes,
    .blocks = &BLOCKS,
    .montgomery = &dl_avx2_montgomery,
    .tailored = &dl_avx2_tailored,
};
