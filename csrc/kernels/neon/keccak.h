// What the Keccak groups share. Lanes 0 and 1 of the states are a vector. Where there is a third,
// it runs in the integer registers, whose pipes would otherwise be idle. That executes more
// instructions than Apple's two-way form, but llvm-mca gives it fewer cycles on Neoverse cores.
#ifndef DL_NEON_KECCAK_H
#define DL_NEON_KECCAK_H

#include "kernels/neon/vector.h"
#include "support/bytes.h"

// A state fills the integer registers, so gcc's scheduling before it allocates them adds spills.
#if defined(__GNUC__) && !defined(__clang__)
#define IN_SOURCE_ORDER __attribute__((optimize("no-schedule-insns")))
#else
#define IN_SOURCE_ORDER
#endif

// Transposes words i and i + 1.
DL_INLINE void read_two_words(uint8_t *const out[], const uint64_t *states, size_t width,
                              size_t i) {
  const uint64_t *first = states + i * width, *second = first + width;
  const uint64x2_t a = vld1q_u64(first), b = vld1q_u64(second);
  vst1q_u8(out[0] + 8 * i, vreinterpretq_u8_u64(vzip1q_u64(a, b)));
  vst1q_u8(out[1] + 8 * i, vreinterpretq_u8_u64(vzip2q_u64(a, b)));
  if (width == 3) {
    dl_store64(out[2] + 8 * i, first[2]);
    dl_store64(out[2] + 8 * i + 8, second[2]);
  }
}

DL_INLINE void read_every_lane(uint8_t *const out[], const uint64_t *states, size_t width,
                               size_t rate) {
  uint8_t *const to[3] = {out[0], out[1], out[width - 1]};
  DL_UNROLL for (size_t i = 0; i < 16; i += 2) { read_two_words(to, states, width, i); }
  if (rate == DL_SHAKE128_RATE) {
    read_two_words(to, states, width, 16);
    read_two_words(to, states, width, 18);
  }
  read_two_words(to, states, width, rate / 8 - 2); // Both rates are an odd number of words.
}

#endif
