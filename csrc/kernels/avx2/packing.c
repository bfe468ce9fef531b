// Eight fields take `bits` bytes, so every vector is packed or unpacked by the same shuffle.
#include <string.h>

#include "kernels/avx2/vector.h"

// Loads and stores run over into the next group, so the last groups go through a buffer with slack.
enum {
  GROUPS = DL_N / LANES,
  LAST_GROUPS = 6,
  SLACK = 32,
  BUFFER_BYTES = LAST_GROUPS * 20 + SLACK
};

// Joins DL_N fields of up to four bits, a byte each, two to a byte. out may be in.
DL_INLINE void join_pairs(uint8_t *out, const uint8_t *in, unsigned bits) {
  const vector weights = _mm256_set1_epi16((int16_t)(1 | 1 << (8 + bits)));
  DL_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    const vector bytes = _mm256_packus_epi16(_mm256_maddubs_epi16(load(in + n), weights),
                                             _mm256_maddubs_epi16(load(in + n + 32), weights));
    store(out + n / 2, _mm256_permute4x64_epi64(bytes, 0xd8));
  }
}

// Packs `count` fields of six bits, a byte each.
DL_INLINE void pack_sixes(uint8_t *out, const uint8_t *in, size_t count) {
  const vector three_of_four = _mm256_setr_epi32(0x04020100, 0x09080605, 0x0e0d0c0a, 0, //
                                                 0x04020100, 0x09080605, 0x0e0d0c0a, 0);
  DL_UNROLL for (size_t n = 0; n < count; n += 32, out += 24) {
    const vector pairs = _mm256_maddubs_epi16(load(in + n), _mm256_set1_epi16(1 | 1 << (8 + 6)));
    const vector fours = _mm256_madd_epi16(pairs, splat(1 | 1 << (16 + 12)));
    const vector bytes = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(fours, three_of_four),
                                                     _mm256_setr_epi32(0, 1, 2, 4, 2, 4, 5, 6));
    store_halves(out, out + 8, bytes);
  }
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  if (bits == 4) {
    join_pairs(out, w1->c, 4);
  } else {
    pack_sixes(out, w1->c, DL_N);
  }
}

// Fields of three or four bits go through bytes, 32 at a time.
static void pack_narrow(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  uint8_t fields[DL_N];
  for (size_t n = 0; n < DL_N; n += 32) {
    store(fields + n, _mm256_sub_epi8(_mm256_set1_epi8((char)top), load_narrowed(a->c + n)));
  }
  join_pairs(bits == 4 ? out : fields, fields, bits);
  if (bits == 3) {
    pack_sixes(out, fields, DL_N / 2);
  }
}

// In each half, joins the `bits`-bit fields of its two 64-bit lanes into one number.
DL_INLINE vector join_lanes(vector v, int64_t bits) {
  const vector upper = _mm256_unpackhi_epi64(v, v);
  const vector spread = _mm256_srlv_epi64(v, _mm256_setr_epi64x(0, 64 - bits, 0, 64 - bits));
  return _mm256_or_si256(spread, _mm256_sllv_epi64(upper, _mm256_setr_epi64x(bits, 64, bits, 64)));
}

DL_INLINE void pack_groups(uint8_t *to, const int32_t *a, size_t groups, unsigned bits,
                           int32_t top) {
  for (size_t n = 0; n < LANES * groups; n += LANES, to += bits) {
    const vector fields = sub(splat(top), load(a + n));
    const vector odd = _mm256_sllv_epi64(_mm256_srli_epi64(fields, 32), _mm256_set1_epi64x(bits));
    const vector even = _mm256_blend_epi32(fields, _mm256_setzero_si256(), 0xaa);
    const vector fours = join_lanes(_mm256_or_si256(even, odd), 2 * bits);
    if (bits % 2 == 0) {
      store_halves(to, to + bits / 2, fours);
    } else { // Four fields are not whole bytes, but they fit a lane.
      store(to, join_lanes(_mm256_permute4x64_epi64(fours, 0x08), 4 * bits));
    }
  }
}

DL_INLINE void pack_wide(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  enum { DIRECT = GROUPS - LAST_GROUPS };
  uint8_t last[BUFFER_BYTES];
  pack_groups(last, a->c + LANES * DIRECT, LAST_GROUPS, bits,
              top); // First, so its stores can settle.
  pack_groups(out, a->c, DIRECT, bits, top);
  memcpy(out + DIRECT * bits, last, LAST_GROUPS * bits);
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  if (bits <= 4) {
    pack_narrow(out, a, bits, top);
  } else if (bits % 2) {
    pack_wide(out, a, DL_D, top);
  } else {
    pack_wide(out, a, bits, top);
  }
}

// Reads 16 bytes at each group, and 16 at `upper` from it for its last four fields.
DL_INLINE void unpack_groups(int32_t *a, const uint8_t *in, size_t groups, unsigned bits,
                             int32_t top, unsigned upper) {
  const int32_t skipped = 8 * (int32_t)upper;
  const vector offsets =
      sub(_mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), splat((int32_t)bits)),
          _mm256_setr_epi32(0, 0, 0, 0, skipped, skipped, skipped, skipped));
  const vector order =
      add(_mm256_mullo_epi32(_mm256_srli_epi32(offsets, 3), splat(0x01010101)), splat(0x03020100));
  const vector shifts = _mm256_and_si256(offsets, splat(7)), mask = splat((1 << bits) - 1);
  DL_UNROLL for (size_t n = 0; n < LANES * groups; n += LANES, in += bits) {
    const vector words = _mm256_shuffle_epi8(load_halves(in, in + upper), order);
    store(a + n, sub(splat(top), _mm256_and_si256(_mm256_srlv_epi32(words, shifts), mask)));
  }
}

static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  enum { DIRECT = GROUPS - LAST_GROUPS };
  if (bits >= 16) { // No load passes the end of its group.
    unpack_groups(a->c, in, GROUPS, bits, top, bits - 16);
    return;
  }
  uint8_t last[BUFFER_BYTES];
  store(last + LAST_GROUPS * bits, _mm256_setzero_si256());
  memcpy(last, in + DIRECT * bits, LAST_GROUPS * bits);
  unpack_groups(a->c, in, DIRECT, bits, top, 0);
  unpack_groups(a->c + LANES * DIRECT, last, LAST_GROUPS, bits, top, 0);
}

const dl_packing_kernels dl_avx2_packing = {pack, unpack, pack_w1};
