// With the width of a field a constant, so is every shift, and the barrel shifter applies it.
#include "kernels/armv7m/armv7m.h"
#include "support/bytes.h"

// The fewest fields that fill whole words.
DL_INLINE size_t period(unsigned bits) { return 32 / (bits & -bits); }

DL_INLINE void pack_fields(uint8_t *out, const int32_t *a, unsigned bits, int32_t top) {
  DL_NO_UNROLL for (const int32_t *end = a + DL_N; a != end; a += period(bits)) {
    uint32_t word = 0;
    DL_UNROLL for (size_t i = 0; i < period(bits); i++) {
      const uint32_t field = (uint32_t)(top - a[i]), shift = i * bits % 32;
      word |= field << shift;
      if (shift + bits >= 32) {
        dl_store32(out, word);
        out += 4;
        word = shift + bits > 32 ? field >> (32 - shift) : 0;
      }
    }
  }
}

DL_INLINE void unpack_fields(int32_t *a, const uint8_t *in, unsigned bits, int32_t top) {
  DL_NO_UNROLL for (const int32_t *end = a + DL_N; a != end; a += period(bits)) {
    uint32_t word = 0;
    DL_UNROLL for (size_t i = 0; i < period(bits); i++) {
      const uint32_t shift = i * bits % 32;
      uint32_t field = shift ? word >> shift : 0;
      if (shift == 0 || shift + bits > 32) {
        word = dl_load32(in);
        in += 4;
        field |= word << (32 - shift) % 32;
      }
      a[i] = top - (int32_t)(field & ((1u << bits) - 1));
    }
  }
}

// The widths of a private key are unpacked once for each key, and a verifier links this too. So
// they share a small loop. bits is at most 16.
static void unpack_any(int32_t *a, const uint8_t *in, unsigned bits, int32_t top) {
  uint32_t queue = 0;
  for (unsigned n = 0, queued = 0; n < DL_N; n++, queue >>= bits, queued -= bits) {
    if (queued < bits) {
      queue |= (uint32_t)(in[0] | in[1] << 8) << queued;
      in += 2, queued += 16;
    }
    a[n] = top - (int32_t)(queue & ((1u << bits) - 1));
  }
}

void dl_armv7m_pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  bits == 3    ? pack_fields(out, a->c, 3, top)
  : bits == 4  ? pack_fields(out, a->c, 4, top)
  : bits == 10 ? pack_fields(out, a->c, 10, top)
  : bits == 13 ? pack_fields(out, a->c, 13, top)
  : bits == 18 ? pack_fields(out, a->c, 18, top)
               : pack_fields(out, a->c, 20, top);
}

void dl_armv7m_unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  bits == 10   ? unpack_fields(a->c, in, 10, top)
  : bits == 18 ? unpack_fields(a->c, in, 18, top)
  : bits == 20 ? unpack_fields(a->c, in, 20, top)
               : unpack_any(a->c, in, bits, top);
}

// Four fields at a time: bytes become halfwords, and halfwords one field.
void dl_armv7m_pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  for (size_t n = 0; n < DL_N; n += 4, out += bits / 2) {
    const uint32_t bytes = dl_load32(w1->c + n);
    const uint32_t halves = (bytes & 0x00ff00ff) | (bytes & 0xff00ff00) >> (8 - bits);
    const uint32_t four = (halves & 0xffff) | halves >> 16 << 2 * bits;
    memcpy(out, &four, 2);
    if (bits == 6) {
      out[2] = (uint8_t)(four >> 16);
    }
  }
}
