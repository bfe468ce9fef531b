// AES's S-box as a circuit, for 64 bytes at once.
//
// The inverse is taken in a tower of quadratic extensions with normal bases, as Canright proposed.
// As elements of AES's field, the bases are:
//   GF(4):   (W, W^2),  W = 0xbd, a root of x^2 + x + 1
//   GF(16):  (Z, Z^4),  Z = 0xe0, a root of x^2 + x + W
//   GF(256): (Y, Y^16), Y = 0x4f, a root of x^2 + x + W^2 * Z^4
#ifndef DL_PORTABLE_AES_SBOX_H
#define DL_PORTABLE_AES_SBOX_H

#include "support/compiler.h"

// plane[b] holds bit b of each byte.
typedef struct {
  uint64_t plane[8];
} sliced;

typedef struct {
  uint64_t low, high;
} gf4;

typedef struct {
  gf4 low, high;
} gf16;

DL_INLINE gf4 add4(gf4 a, gf4 b) { return (gf4){a.low ^ b.low, a.high ^ b.high}; }

// Also the inverse.
DL_INLINE gf4 square4(gf4 a) { return (gf4){a.high, a.low}; }

DL_INLINE gf4 times_w(gf4 a) { return (gf4){a.low ^ a.high, a.low}; }

DL_INLINE gf4 multiply4(gf4 a, gf4 b) {
  const uint64_t both = (a.low ^ a.high) & (b.low ^ b.high);
  return (gf4){(a.low & b.low) ^ both, (a.high & b.high) ^ both};
}

DL_INLINE gf16 add16(gf16 a, gf16 b) { return (gf16){add4(a.low, b.low), add4(a.high, b.high)}; }

DL_INLINE gf16 multiply16(gf16 a, gf16 b) {
  const gf4 both = times_w(multiply4(add4(a.low, a.high), add4(b.low, b.high)));
  return (gf16){add4(multiply4(a.low, b.low), both), add4(multiply4(a.high, b.high), both)};
}

// Here and in GF(256), the inverse is the conjugate over the norm, which lies in the field below.
DL_INLINE gf16 invert16(gf16 a) {
  const gf4 norm = add4(multiply4(a.low, a.high), times_w(square4(add4(a.low, a.high))));
  return (gf16){multiply4(a.high, square4(norm)), multiply4(a.low, square4(norm))};
}

DL_INLINE sliced invert256(const uint64_t x[8]) {
  const gf16 low = {{x[0], x[1]}, {x[2], x[3]}}, high = {{x[4], x[5]}, {x[6], x[7]}};
  const gf16 sum = add16(low, high);
  // W^2 * Z^4 * sum^2
  const gf16 scaled = {square4(times_w(sum.low)), square4(add4(sum.low, sum.high))};
  const gf16 over_norm = invert16(add16(multiply16(low, high), scaled));
  const gf16 a = multiply16(high, over_norm), b = multiply16(low, over_norm);
  return (sliced){{a.low.low, a.low.high, a.high.low, a.high.high, //
                   b.low.low, b.low.high, b.high.low, b.high.high}};
}

// Both changes of basis also multiply by 0x3e. That cancels, and saves additions.
DL_INLINE sliced to_tower(const uint64_t x[8]) {
  const uint64_t a = x[6] ^ x[7], b = x[5] ^ a, c = x[0] ^ x[5];
  return (sliced){{x[3] ^ x[4] ^ b, b, x[7] ^ c, x[2] ^ b, x[1] ^ a, x[0] ^ x[2], x[3], c}};
}

// This one includes the S-box's affine map, whose constant is 0x63.
DL_INLINE sliced from_tower(const uint64_t x[8]) {
  const uint64_t a = x[2] ^ x[7], b = ~(x[1] ^ x[6] ^ a), c = x[3] ^ x[4], d = x[0] ^ x[5];
  return (sliced){
      {b ^ c, b ^ d, x[1] ^ x[4], x[1] ^ x[2] ^ x[5], a, ~x[6], ~x[6] ^ x[3] ^ d, x[5] ^ c}};
}

DL_INLINE void sub_bytes(sliced *s) {
  const sliced in_tower = to_tower(s->plane), inverse = invert256(in_tower.plane);
  *s = from_tower(inverse.plane);
}

#endif
