// Rejection sampling by compress, with no tables. It compresses within a register and then stores,
// since compressing to memory is microcoded on Zen 4.
#include "kernels/avx512/vector.h"
#include "kernels/tables.h"
#include "support/bytes.h"
#include "support/secrets.h"

enum { GROUP_BYTES = 3 * LANES };

DL_INLINE vector candidates_in(vector bytes) {
  const vector order = four_bytes_from(_mm512_mullo_epi32(lane_numbers(), splat(3)));
  return _mm512_and_si512(_mm512_permutexvar_epi8(order, bytes), splat(0x7fffff));
}

static unsigned uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                size_t length) {
  size_t count = filled, used = 0;
  for (; count <= DL_N - LANES && used + sizeof(vector) <= length; used += GROUP_BYTES) {
    const vector candidates = candidates_in(load(bytes + used));
    const __mmask16 kept = _mm512_cmplt_epi32_mask(candidates, splat(DL_Q));
    store(out->c + count, _mm512_mask_compress_epi32(candidates, kept, candidates));
    count += count_lanes(kept);
  }
  for (; count < DL_N && used < length; used += GROUP_BYTES) {
    // Past the end, bytes read as 0xff, which makes candidates that are skipped.
    const __mmask64 present = first_lanes(dl_min(length - used, GROUP_BYTES));
    const vector candidates =
        candidates_in(_mm512_mask_loadu_epi8(splat(-1), present, bytes + used));
    const __mmask16 kept = _mm512_cmplt_epi32_mask(candidates, splat(DL_Q));
    const size_t taken = dl_min(count_lanes(kept), DL_N - count);
    _mm512_mask_storeu_epi32(out->c + count, (__mmask16)first_lanes(taken),
                             _mm512_mask_compress_epi32(candidates, kept, candidates));
    count += taken;
  }
  return (unsigned)count;
}

static unsigned bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                        unsigned eta) {
  const vector values =
      _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)dl_bounded_values(eta)));
  const vector limit = _mm512_set1_epi8((char)dl_bounded_limit(eta));
  const size_t missing = DL_N - filled;
  int8_t found[DL_N + sizeof(vector)];
  size_t count = 0;
  for (size_t used = 0; used < length && count < missing; used += 32) {
    // Past the end, bytes read as 0xff, which makes candidates that are skipped.
    const __mmask32 present = (__mmask32)first_lanes(dl_min(length - used, 32));
    const vector wide =
        _mm512_cvtepu8_epi16(_mm256_mask_loadu_epi8(_mm256_set1_epi8(-1), present, bytes + used));
    const vector nibbles =
        _mm512_and_si512(_mm512_or_si512(wide, _mm512_slli_epi16(wide, 4)), _mm512_set1_epi8(15));
    __mmask64 kept = _mm512_cmplt_epi8_mask(nibbles, limit);
    DL_DECLASSIFY(&kept, sizeof kept); // A skipped candidate says nothing about the kept ones.
    const vector mapped = _mm512_shuffle_epi8(values, nibbles);
    store(found + count, _mm512_mask_compress_epi8(mapped, kept, mapped));
    count += (size_t)_mm_popcnt_u64(kept);
  }
  count = dl_min(count, missing);
  for (size_t n = 0; n < count; n += LANES) {
    _mm512_mask_storeu_epi32(out->c + filled + n, (__mmask16)first_lanes(dl_min(count - n, LANES)),
                             load_signed_bytes(found + n));
  }
  return filled + (unsigned)count;
}

const dl_sampling_kernels dl_avx512_sampling = {uniform_vartime, bounded};
