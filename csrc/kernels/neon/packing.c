// A field starts at most 7 bits into a byte, so it moves by one shift and one byte shuffle.
#include <string.h>

#include "kernels/neon/vector.h"

// Where four fields start, in bits.
DL_INLINE vector offsets_of(int32_t first, int32_t bits) {
  static const int32_t steps[LANES] = {0, 1, 2, 3};
  return vmlaq_n_s32(splat(first), load(steps), bits);
}

// top - c for 4 * count coefficients, joined `count` to a lane. count is 1, 2, 4 or 8.
DL_INLINE vector join_fields(const int32_t *c, size_t count, int32_t bits, int32_t top) {
  vector v[8];
  DL_UNROLL for (size_t i = 0; i < count; i++) { v[i] = sub(splat(top), load(c + LANES * i)); }
  DL_UNROLL for (size_t level = 0; level < 3; level++) {
    DL_UNROLL for (size_t i = 0; i < count >> (level + 1); i++) {
      const vector even = vuzp1q_s32(v[2 * i], v[2 * i + 1]);
      v[i] = vmlaq_n_s32(even, vuzp2q_s32(v[2 * i], v[2 * i + 1]), 1 << (bits << level));
    }
  }
  return v[0];
}

// The shuffle that takes words `first` and `first + 2` to the bytes where their fields start.
DL_INLINE uint8x16_t placing(int32_t first, int32_t width) {
  static const uint8_t positions[VECTOR_BYTES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
  uint8x16_t order = vdupq_n_u8(0xff);
  DL_UNROLL for (int32_t word = first; word < LANES; word += 2) {
    const uint8x16_t within =
        vsubq_u8(vld1q_u8(positions), vdupq_n_u8((uint8_t)(word * width / 8)));
    order = vbslq_u8(vcltq_u8(within, vdupq_n_u8(4)),
                     vaddq_u8(within, vdupq_n_u8((uint8_t)(4 * word))), order);
  }
  return order;
}

// Fields are first joined to an even width of 16 to 26 bits. Four of those are whole bytes, each
// still fits its word when shifted, and only neighbours share a byte.
DL_INLINE void pack_joined(uint8_t *out, const dl_poly *a, size_t count, int32_t bits,
                           int32_t top) {
  const int32_t width = (int32_t)count * bits;
  const vector shifts = vandq_s32(offsets_of(0, width), splat(7));
  const uint8x16_t even = placing(0, width), odd = placing(1, width);
  for (const int32_t *c = a->c;; out += width / 2) {
    const uint8x16_t words = as_bytes(vshlq_s32(join_fields(c, count, bits, top), shifts));
    const uint8x16_t bytes = vorrq_u8(vqtbl1q_u8(words, even), vqtbl1q_u8(words, odd));
    c += LANES * count;
    if (c == a->c + DL_N) {
      uint8_t last[VECTOR_BYTES];
      vst1q_u8(last, bytes);
      memcpy(out, last, (size_t)width / 2);
      return;
    }
    vst1q_u8(out, bytes); // It runs over into the next one's place.
  }
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  if (bits == 3) {
    pack_joined(out, a, 8, 3, top);
  } else if (bits == 4) {
    pack_joined(out, a, 4, 4, top);
  } else if (bits < 16) {
    pack_joined(out, a, 2, (int32_t)bits, top);
  } else {
    pack_joined(out, a, 1, (int32_t)bits, top);
  }
}

// How to take four fields from 16 bytes.
typedef struct {
  uint8x16_t order;
  vector shifts, mask;
} extraction;

DL_INLINE extraction extraction_at(int32_t first_bit, int32_t bits) {
  const vector offsets = offsets_of(first_bit, bits);
  const vector order = vmlaq_n_s32(splat(0x03020100), vshrq_n_s32(offsets, 3), 0x01010101);
  return (extraction){as_bytes(order), vnegq_s32(vandq_s32(offsets, splat(7))),
                      splat((1 << bits) - 1)};
}

DL_INLINE vector extract(const uint8_t *in, extraction e) {
  return vandq_s32(vshlq_s32(from_bytes(vqtbl1q_u8(vld1q_u8(in), e.order)), e.shifts), e.mask);
}

// Eight fields take `bits` bytes. Their two loads start at those bytes and `upper` past them.
static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  uint8_t padded[DL_N / 8 * 13 + VECTOR_BYTES];
  if (bits < VECTOR_BYTES) { // The last loads would pass the end.
    memset(padded + DL_N / 8 * bits, 0, VECTOR_BYTES);
    in = memcpy(padded, in, DL_N / 8 * bits);
  }
  const size_t upper = bits < VECTOR_BYTES ? 0 : bits - VECTOR_BYTES;
  const extraction low = extraction_at(0, (int32_t)bits);
  const extraction high = extraction_at((int32_t)(4 * bits - 8 * upper), (int32_t)bits);
  for (size_t n = 0; n < DL_N; n += 4 * LANES) {
    vector v[4];
    DL_UNROLL for (size_t i = 0; i < 4; i += 2, in += bits) {
      v[i] = sub(splat(top), extract(in, low));
      v[i + 1] = sub(splat(top), extract(in + upper, high));
    }
    store_four(a->c + n, v);
  }
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  if (bits == 4) {
    for (size_t n = 0; n < DL_N; n += 32) {
      const uint8x16x2_t fields = vld2q_u8(w1->c + n);
      vst1q_u8(out + n / 2, vsliq_n_u8(fields.val[0], fields.val[1], 4));
    }
    return;
  }
  for (size_t n = 0; n < DL_N; n += 64, out += 48) {
    const uint8x16x4_t fields = vld4q_u8(w1->c + n);
    const uint8x16x3_t bytes = {{vsliq_n_u8(fields.val[0], fields.val[1], 6),
                                 vsliq_n_u8(vshrq_n_u8(fields.val[1], 2), fields.val[2], 4),
                                 vsliq_n_u8(vshrq_n_u8(fields.val[2], 4), fields.val[3], 2)}};
    vst3q_u8(out, bytes);
  }
}

const dl_packing_kernels dl_neon_packing = {pack, unpack, pack_w1};
