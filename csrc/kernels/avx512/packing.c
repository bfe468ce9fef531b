// Sixteen fields take 2 * bits bytes, which masked loads and stores move exactly.
#include "kernels/avx512/vector.h"

// In each pair of 64-bit lanes, joins their `bits`-bit fields into one number.
DL_INLINE vector join_lanes(vector v, int64_t bits) {
  const vector upper = _mm512_unpackhi_epi64(v, v);
  const vector spread = _mm512_srlv_epi64(v, _mm512_set4_epi64(64 - bits, 0, 64 - bits, 0));
  return _mm512_or_si512(spread, _mm512_sllv_epi64(upper, _mm512_set4_epi64(64, bits, 64, bits)));
}

// Byte indices that bring together the first `length` bytes of each 128-bit quarter.
DL_INLINE vector quarter_starts(unsigned length) {
  const vector bytes = four_bytes_from(_mm512_slli_epi32(lane_numbers(), 2));
  const uint64_t kept = first_lanes(length) * 0x0001000100010001;
  return _mm512_mask_compress_epi8(bytes, kept, bytes);
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  const vector order = quarter_starts(bits % 2 ? bits : bits / 2);
  const __mmask64 length = first_lanes(2 * bits);
  for (size_t n = 0; n < DL_N; n += LANES, out += 2 * bits) {
    const vector fields = sub(splat(top), load(a->c + n));
    const vector odd = _mm512_sllv_epi64(_mm512_srli_epi64(fields, 32), _mm512_set1_epi64(bits));
    const vector even = _mm512_maskz_mov_epi32(0x5555, fields);
    vector joined = join_lanes(_mm512_or_si512(even, odd), 2 * bits);
    if (bits % 2) { // Four fields are not whole bytes, but they fit a lane.
      joined =
          join_lanes(_mm512_permutexvar_epi64(_mm512_set4_epi64(6, 4, 2, 0), joined), 4 * bits);
    }
    _mm512_mask_storeu_epi8(out, length, _mm512_permutexvar_epi8(order, joined));
  }
}

static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  const vector offsets = _mm512_mullo_epi32(lane_numbers(), splat((int32_t)bits));
  const vector order = four_bytes_from(_mm512_srli_epi32(offsets, 3));
  const vector shifts = _mm512_and_si512(offsets, splat(7)), mask = splat((1 << bits) - 1);
  const __mmask64 length = first_lanes(2 * bits);
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES, in += 2 * bits) {
    const vector words = _mm512_permutexvar_epi8(order, _mm512_maskz_loadu_epi8(length, in));
    store(a->c + n, sub(splat(top), _mm512_and_si512(_mm512_srlv_epi32(words, shifts), mask)));
  }
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  const vector bytes = four_bytes_from(_mm512_slli_epi32(lane_numbers(), 2));
  const vector order =
      _mm512_mask_compress_epi8(bytes, first_lanes(bits / 2) * 0x1111111111111111, bytes);
  const vector pair_weights = _mm512_set1_epi16((int16_t)(1 | 1 << (8 + bits)));
  const vector four_weights = splat(1 | 1 << (16 + 2 * bits));
  DL_UNROLL for (size_t n = 0; n < DL_N; n += sizeof(vector), out += 8 * bits) {
    const vector fours =
        _mm512_madd_epi16(_mm512_maddubs_epi16(load(w1->c + n), pair_weights), four_weights);
    _mm512_mask_storeu_epi8(out, first_lanes(8 * bits), _mm512_permutexvar_epi8(order, fours));
  }
}

const dl_packing_kernels dl_avx512_packing = {pack, unpack, pack_w1};
