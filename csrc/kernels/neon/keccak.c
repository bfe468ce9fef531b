// Three Keccak states without the SHA-3 extension, interleaved step by step.
#include "kernels/neon/keccak.h"

enum { WIDTH = 3 };

typedef struct {
  uint64x2_t pair;
  uint64_t third;
} keccak_word;

DL_INLINE keccak_word exclusive_or(keccak_word a, keccak_word b) {
  return (keccak_word){veorq_u64(a.pair, b.pair), a.third ^ b.third};
}

DL_INLINE keccak_word chi(keccak_word a, keccak_word b, keccak_word c) {
  return exclusive_or(a, (keccak_word){vbicq_u64(c.pair, b.pair), c.third & ~b.third});
}

#define KECCAK_XOR(a, b) exclusive_or(a, b)
#define KECCAK_ROTATE(a, count)                                                                    \
  ((keccak_word){vsriq_n_u64(vshlq_n_u64((a).pair, count), (a).pair, 64 - (count)),                \
                 (a).third << (count) | (a).third >> (64 - (count))})
#define KECCAK_CHI(a, b, c) chi(a, b, c)
#define KECCAK_SPLAT(constant) ((keccak_word){vdupq_n_u64(constant), constant})
#include "kernels/keccak_rounds.h"

IN_SOURCE_ORDER static void permute_three(uint64_t *states, unsigned lanes) {
  (void)lanes;
  keccak_word words[DL_KECCAK_WORDS];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    words[i] = (keccak_word){vld1q_u64(states + WIDTH * i), states[WIDTH * i + 2]};
  }
  keccak_permute(words, 1);
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    vst1q_u64(states + WIDTH * i, words[i].pair);
    states[WIDTH * i + 2] = words[i].third;
  }
}

void dl_neon_read_three(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  (void)lanes;
  read_every_lane(out, states, WIDTH, rate);
}

const dl_keccak_kernels dl_neon_keccak = {.width = WIDTH,
                                          .cheap_width = WIDTH,
                                          .permute = dl_neon_permute_one,
                                          .permute_lanes = permute_three,
                                          .read_lanes = dl_neon_read_three};
