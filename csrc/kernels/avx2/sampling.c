#include "kernels/avx2/vector.h"
#include "kernels/portable/portable.h"
#include "kernels/tables.h"
#include "support/bytes.h"
#include "support/secrets.h"

enum { GROUP_BYTES = 3 * LANES };

// Eight candidates, from exactly 24 bytes.
DL_INLINE vector load_candidates(const uint8_t *bytes) {
  const vector order = _mm256_setr_epi32(0x020100, 0x050403, 0x080706, 0x0b0a09, //
                                         0x060504, 0x090807, 0x0c0b0a, 0x0f0e0d);
  return _mm256_and_si256(_mm256_shuffle_epi8(load_halves(bytes, bytes + 8), order),
                          splat(0x7fffff));
}

static unsigned uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                size_t length) {
  const uint8_t *const end = bytes + length;
  size_t count = filled;
  // One candidate in a thousand is skipped, so whole groups are tested and nearly always kept.
  for (; count <= DL_N - 4 * LANES && end - bytes >= 4 * GROUP_BYTES; bytes += 4 * GROUP_BYTES) {
    vector candidates[4], largest = _mm256_setzero_si256();
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      candidates[i] = load_candidates(bytes + i * GROUP_BYTES);
      store(out->c + count + i * LANES, candidates[i]);
      largest = _mm256_max_epi32(largest, candidates[i]);
    }
    if (!any_reaches(largest, DL_Q)) {
      count += 4 * LANES;
      continue;
    }
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      const vector below = _mm256_cmpgt_epi32(splat(DL_Q), candidates[i]);
      const unsigned kept = (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(below));
      const vector order = load_signed_bytes(&dl_compactions[kept]);
      store(out->c + count, _mm256_permutevar8x32_epi32(candidates[i], order));
      count += (size_t)_mm_popcnt_u32(kept);
    }
  }
  for (; count <= DL_N - LANES && end - bytes >= GROUP_BYTES; bytes += GROUP_BYTES) {
    const vector candidates = load_candidates(bytes);
    if (any_reaches(candidates, DL_Q)) {
      break;
    }
    store(out->c + count, candidates);
    count += LANES;
  }
  return dl_portable_sampling.uniform_vartime(out, (unsigned)count, bytes, (size_t)(end - bytes));
}

static unsigned bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                        unsigned eta) {
  const __m128i values = _mm_loadu_si128((const void *)dl_bounded_values(eta));
  const __m128i limit = _mm_set1_epi8((char)dl_bounded_limit(eta));
  const size_t missing = DL_N - filled;
  int8_t found[DL_N + 16];
  size_t count = 0;
  for (size_t i = 0; i < length && count < missing; i += 8) {
    const __m128i packed = _mm_loadl_epi64((const void *)(bytes + i));
    const __m128i nibbles =
        _mm_and_si128(_mm_unpacklo_epi8(packed, _mm_srli_epi16(packed, 4)), _mm_set1_epi8(15));
    unsigned kept = (unsigned)_mm_movemask_epi8(_mm_cmpgt_epi8(limit, nibbles));
    DL_DECLASSIFY(&kept, sizeof kept); // A skipped candidate says nothing about the kept ones.
    __m128i mapped = _mm_shuffle_epi8(values, nibbles);
    DL_UNROLL for (int half = 0; half < 2; half++) {
      const __m128i order = _mm_loadl_epi64((const void *)&dl_compactions[kept & 0xff]);
      _mm_storel_epi64((void *)(found + count), _mm_shuffle_epi8(mapped, order));
      count += (size_t)_mm_popcnt_u32(kept & 0xff);
      kept >>= 8;
      mapped = _mm_srli_si128(mapped, 8);
    }
  }
  count = dl_min(count, missing);
  size_t n = 0;
  for (; n + LANES <= count; n += LANES) {
    store(out->c + filled + n, load_signed_bytes(found + n));
  }
  for (; n < count; n++) {
    out->c[filled + n] = found[n];
  }
  return filled + (unsigned)count;
}

const dl_sampling_kernels dl_avx2_sampling = {uniform_vartime, bounded};
