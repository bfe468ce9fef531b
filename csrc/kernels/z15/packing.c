// Eight fields take `bits` bytes, so every group of eight is packed or unpacked by the same
// permutations, which also reverse the byte order.
#include "kernels/z15/vector.h"

enum { GROUP = 2 * LANES };

// Packing first joins fields in pairs, each in a 64-bit lane and at its offset within a byte.
DL_INLINE u32x4 pair_weights(unsigned bits, unsigned first_pair) {
  const unsigned a = 2 * bits * first_pair % 8, b = 2 * bits * (first_pair + 1) % 8;
  return (u32x4){1u << a, 1u << (a + bits), 1u << b, 1u << (b + bits)};
}

DL_INLINE u8x16 join_pairs(i32x4 fields, u32x4 weights) {
  return (u8x16)vec_meadd((u32x4)fields, weights, vec_mulo((u32x4)fields, weights));
}

// Where the bytes of a group from `first` on find their share of the even or the odd pairs. Only
// neighbouring pairs meet in a byte. Index 0, the top of a lane, is always a zero.
DL_INLINE u8x16 byte_sources(unsigned bits, unsigned parity, unsigned first) {
  const u8x16 positions = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  u8x16 sources = {0};
  DL_UNROLL for (unsigned i = 0; i < 2; i++) {
    const unsigned pair = parity + 2 * i;
    const unsigned start = 2 * bits * pair / 8, end = (2 * bits * (pair + 1) + 7) / 8;
    const u8x16 offsets = positions + vec_splats((uint8_t)(first - start));
    const u8x16 inside = (u8x16)(offsets < vec_splats((uint8_t)(end - start)));
    sources |= inside & (vec_splats((uint8_t)(8 * pair + 7)) - offsets);
  }
  return sources;
}

// A group fills `vectors` vectors, the last in part.
DL_INLINE void pack_groups(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top,
                           unsigned vectors) {
  const u32x4 first_weights = pair_weights(bits, 0), second_weights = pair_weights(bits, 2);
  u8x16 even[2], odd[2];
  DL_UNROLL for (unsigned i = 0; i < vectors; i++) {
    even[i] = byte_sources(bits, 0, VECTOR_BYTES * i);
    odd[i] = byte_sources(bits, 1, VECTOR_BYTES * i);
  }
  for (size_t n = 0; n < DL_N; n += GROUP, out += bits) {
    const u8x16 first = join_pairs(splat(top) - load(a->c + n), first_weights);
    const u8x16 second = join_pairs(splat(top) - load(a->c + n + LANES), second_weights);
    DL_UNROLL for (unsigned i = 0; i < vectors; i++) {
      const u8x16 bytes = vec_perm(first, second, even[i]) | vec_perm(first, second, odd[i]);
      store_part(out + VECTOR_BYTES * i, bytes, bits - VECTOR_BYTES * i);
    }
  }
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  if (bits <= VECTOR_BYTES) {
    pack_groups(out, a, bits, top, 1);
  } else {
    pack_groups(out, a, bits, top, 2);
  }
}

static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  // With an odd width, the second four fields start in the middle of a byte.
  u8x16 order[2];
  u32x4 shifts[2];
  DL_UNROLL for (unsigned half = 0; half < 2; half++) {
    const u32x4 offsets = (u32x4){0, 1, 2, 3} * bits + 4 * (bits % 2) * half;
    order[half] = (u8x16)((offsets >> 3) * 0x01010101 + 0x03020100);
    shifts[half] = offsets & 7;
  }
  const u32x4 mask = vec_splats((1u << bits) - 1);
  for (size_t n = 0; n < DL_N; n += GROUP, in += bits) {
    DL_UNROLL for (unsigned half = 0; half < 2; half++) {
      const u8x16 bytes = load_part(in + bits / 2 * half, (bits + 1) / 2);
      const u32x4 fields = (u32x4)vec_perm(bytes, bytes, order[half]) >> shifts[half] & mask;
      store(a->c + n + LANES * half, splat(top) - (i32x4)fields);
    }
  }
}

// Each two bytes as the first plus the second times 2^bits.
DL_INLINE u16x8 load_w1_pairs(const uint8_t *from, unsigned bits) {
  const u8x16 fields = load_bytes(from), weights = (u8x16)vec_splats((uint16_t)(0x100 | 1 << bits));
  return vec_meadd(fields, weights, vec_mulo(fields, weights));
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  if (bits == 4) {
    DL_UNROLL for (size_t n = 0; n < DL_N; n += 2 * VECTOR_BYTES) {
      store_bytes(out + n / 2,
                  vec_pack(load_w1_pairs(w1->c + n, 4), load_w1_pairs(w1->c + n + 16, 4)));
    }
    return;
  }
  const u16x8 weights = (u16x8)vec_splats(0x10000u | 1 << 12);
  const u8x16 three_of_four = {3, 2, 1, 7, 6, 5, 11, 10, 9, 15, 14, 13};
  for (size_t n = 0; n < DL_N; n += VECTOR_BYTES, out += 12) {
    const u16x8 pairs = load_w1_pairs(w1->c + n, 6);
    const u8x16 fours = (u8x16)vec_meadd(pairs, weights, vec_mulo(pairs, weights));
    store_part(out, vec_perm(fours, fours, three_of_four), 12);
  }
}

const dl_packing_kernels dl_z15_packing = {pack, unpack, pack_w1};
