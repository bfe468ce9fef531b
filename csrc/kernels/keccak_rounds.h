// Keccak-f[1600] (FIPS 202, section 3), written once for every type of word.
//
// A word is one 64-bit integer, or a vector of them from as many states. Before including this
// file, define keccak_word and these macros:
//   KECCAK_XOR(a, b)   KECCAK_ROTATE(a, count)   KECCAK_CHI(a, b, c) = a ^ (~b & c)
//   KECCAK_SPLAT(constant)
//   KECCAK_XOR3(a, b, c), only where that is one instruction
#ifndef DL_KECCAK_ROUNDS_H
#define DL_KECCAK_ROUNDS_H

#include "kernels/keccak_planes.h"
#include "kernels/kernels.h"
#include "kernels/tables.h"

// With a three-way XOR there are registers for the whole state, and theta needs no D. Without,
// the state spills, so each word joins its column's parity while it is still in a register.
#ifdef KECCAK_XOR3
#define KECCAK_THETA(i) KECCAK_XOR3(in[i], left[(i) % 5], right[(i) % 5])
#define KECCAK_TALLY(x, y)
#else
#define KECCAK_THETA(i) KECCAK_XOR(in[i], KECCAK_XOR(left[(i) % 5], right[(i) % 5]))
#define KECCAK_TALLY(x, y) parity[x] = (y) ? KECCAK_XOR(parity[x], out[5 * (y) + (x)]) : out[x]
#endif

#define KECCAK_THETA_RHO(i, count) KECCAK_ROTATE(KECCAK_THETA(i), count)

// Chi and iota on plane y, whose words pi has gathered in the arguments.
#define KECCAK_PLANE(y, ...)                                                                       \
  do {                                                                                             \
    const keccak_word b[5] = {__VA_ARGS__};                                                        \
    DL_UNROLL for (int x = 0; x < 5; x++) {                                                        \
      out[5 * (y) + x] = KECCAK_CHI(b[x], b[(x + 1) % 5], b[(x + 2) % 5]);                         \
      if (x == 0 && (y) == 0) {                                                                    \
        out[0] = KECCAK_XOR(out[0], KECCAK_SPLAT(constant));                                       \
      }                                                                                            \
      KECCAK_TALLY(x, y);                                                                          \
    }                                                                                              \
  } while (0)

DL_INLINE void keccak_parity(keccak_word parity[5], const keccak_word a[DL_KECCAK_WORDS]) {
  DL_UNROLL for (int x = 0; x < 5; x++) {
#ifdef KECCAK_XOR3
    parity[x] = KECCAK_XOR3(KECCAK_XOR3(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
#else
    keccak_word three = KECCAK_XOR(KECCAK_XOR(a[x], a[x + 5]), a[x + 10]);
    parity[x] = KECCAK_XOR(three, KECCAK_XOR(a[x + 15], a[x + 20]));
#endif
  }
}

DL_INLINE void keccak_round(keccak_word out[DL_KECCAK_WORDS], const keccak_word in[DL_KECCAK_WORDS],
                            keccak_word parity[5], uint64_t constant) {
#ifdef KECCAK_XOR3
  keccak_parity(parity, in);
#endif
  keccak_word left[5], right[5];
  DL_UNROLL for (int x = 0; x < 5; x++) {
    left[x] = parity[(x + 4) % 5];
    right[x] = KECCAK_ROTATE(parity[(x + 1) % 5], 1);
  }
  KECCAK_EACH_PLANE(KECCAK_PLANE, KECCAK_THETA, KECCAK_THETA_RHO);
}

// Word i of the state is at state[i * stride].
DL_INLINE void keccak_permute(keccak_word *state, size_t stride) {
  keccak_word even[DL_KECCAK_WORDS], odd[DL_KECCAK_WORDS], parity[5];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { even[i] = state[i * stride]; }
  keccak_parity(parity, even);
  DL_NO_UNROLL for (size_t round = 0; round < DL_COUNT(dl_keccak_constants); round += 2) {
    keccak_round(odd, even, parity, dl_keccak_constants[round]);
    keccak_round(even, odd, parity, dl_keccak_constants[round + 1]);
  }
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { state[i * stride] = even[i]; }
}

#endif
