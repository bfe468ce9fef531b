// Sixteen fields take 2 * bits bytes, which masked loads and stores move exactly.
#include "kernels/avx512/vector.h"

// In each 64-bit lane, joins the `bits`-bit fields of its halves into one number.
DL_INLINE vector join_halves(vector v, int64_t bits) {
  const vector upper = _mm512_sllv_epi64(_mm512_srli_epi64(v, 32), _mm512_set1_epi64(bits));
  return _mm512_or_si512(_mm512_maskz_mov_epi32(0x5555, v), upper);
}

// In each pair of 64-bit lanes, joins their `bits`-bit fields into one number.
DL_INLINE vector join_lanes(vector v, int64_t bits) {
  const vector upper = _mm512_unpackhi_epi64(v, v);
  const vector spread = _mm512_srlv_epi64(v, _mm512_set4_epi64(64 - bits, 0, 64 - bits, 0));
  return _mm512_or_si512(spread, _mm512_sllv_epi64(upper, _mm512_set4_epi64(64, bits, 64, bits)));
}

// Byte indices that bring together the first `length` bytes of each part. `starts` has a bit for
// the first byte of each.
DL_INLINE vector first_bytes(unsigned length, uint64_t starts) {
  const vector bytes = four_bytes_from(_mm512_slli_epi32(lane_numbers(), 2));
  return _mm512_mask_compress_epi8(bytes, first_lanes(length) * starts, bytes);
}

DL_INLINE void pack_wide(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  const vector order = first_bytes(bits % 2 ? bits : bits / 2, 0x0001000100010001);
  const __mmask64 length = first_lanes(2 * bits);
  for (size_t n = 0; n < DL_N; n += LANES, out += 2 * bits) {
    const vector fields = sub(splat(top), load(a->c + n));
    vector joined = join_lanes(join_halves(fields, bits), 2 * bits);
    if (bits % 2) { // Four fields are not whole bytes, but they fit a lane.
      joined =
          join_lanes(_mm512_permutexvar_epi64(_mm512_set4_epi64(6, 4, 2, 0), joined), 4 * bits);
    }
    _mm512_mask_storeu_epi8(out, length, _mm512_permutexvar_epi8(order, joined));
  }
}

// Packs 64 fields of at most six bits, a byte each, into 8 * bits bytes.
DL_INLINE void pack_bytes(uint8_t *out, vector fields, unsigned bits) {
  const vector pairs =
      _mm512_maddubs_epi16(fields, _mm512_set1_epi16((int16_t)(1 | 1 << (8 + bits))));
  const vector fours = _mm512_madd_epi16(pairs, splat(1 | 1 << (16 + 2 * bits)));
  const vector order =
      bits % 2 ? first_bytes(bits, 0x0101010101010101) : first_bytes(bits / 2, 0x1111111111111111);
  const vector whole_bytes = bits % 2 ? join_halves(fours, 4 * bits) : fours;
  _mm512_mask_storeu_epi8(out, first_lanes(8 * bits), _mm512_permutexvar_epi8(order, whole_bytes));
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  if (bits <= 4) {
    DL_UNROLL for (size_t n = 0; n < DL_N; n += sizeof(vector), out += 8 * bits) {
      pack_bytes(out, sub_bytes(splat_bytes((unsigned)top), load_narrowed(a->c + n)), bits);
    }
  } else if (bits % 2) { // The only odd width left is t0's.
    pack_wide(out, a, DL_D, top);
  } else {
    pack_wide(out, a, bits, top);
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
  DL_UNROLL for (size_t n = 0; n < DL_N; n += sizeof(vector), out += 8 * bits) {
    pack_bytes(out, load(w1->c + n), bits);
  }
}

const dl_packing_kernels dl_avx512_packing = {pack, unpack, pack_w1};
