// Two Keccak states with the SHA-3 extension, which does a round in 66 instructions.
//
// keccak_rounds.h cannot serve: rax1 and xar each fuse two of its steps.
#include "kernels/neon/vector.h"
#include "kernels/tables.h"

enum { WIDTH = 2 };

DL_INLINE void apply_round(uint64x2_t a[DL_KECCAK_WORDS], const uint64_t *constant) {
  uint64x2_t parity[5], d[5];
  DL_UNROLL for (int x = 0; x < 5; x++) {
    parity[x] = veor3q_u64(veor3q_u64(a[x], a[x + 5], a[x + 10]), a[x + 15], a[x + 20]);
  }
  DL_UNROLL for (int x = 0; x < 5; x++) {
    d[x] = vrax1q_u64(parity[(x + 4) % 5], parity[(x + 1) % 5]);
  }
#define R(i, count) vxarq_u64(a[i], d[(i) % 5], 64 - (count))
  const uint64x2_t b[5][5] = {{veorq_u64(a[0], d[0]), R(6, 44), R(12, 43), R(18, 21), R(24, 14)},
                              {R(3, 28), R(9, 20), R(10, 3), R(16, 45), R(22, 61)},
                              {R(1, 1), R(7, 6), R(13, 25), R(19, 8), R(20, 18)},
                              {R(4, 27), R(5, 36), R(11, 10), R(17, 15), R(23, 56)},
                              {R(2, 62), R(8, 55), R(14, 39), R(15, 41), R(21, 2)}};
#undef R
  DL_UNROLL for (int y = 0; y < 5; y++) {
    DL_UNROLL for (int x = 0; x < 5; x++) {
      a[5 * y + x] = vbcaxq_u64(b[y][x], b[y][(x + 2) % 5], b[y][(x + 1) % 5]);
    }
  }
  a[0] = veorq_u64(a[0], vld1q_dup_u64(constant));
}

DL_INLINE void apply_rounds(uint64x2_t a[DL_KECCAK_WORDS]) {
  DL_NO_UNROLL for (size_t round = 0; round < DL_COUNT(dl_keccak_constants); round++) {
    apply_round(a, &dl_keccak_constants[round]);
  }
}

static void permute_lanes(uint64_t *states, unsigned lanes) {
  (void)lanes;
  uint64x2_t a[DL_KECCAK_WORDS];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { a[i] = vld1q_u64(states + WIDTH * i); }
  apply_rounds(a);
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { vst1q_u64(states + WIDTH * i, a[i]); }
}

static void permute(uint64_t state[DL_KECCAK_WORDS]) {
  uint64x2_t a[DL_KECCAK_WORDS];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { a[i] = vld1q_dup_u64(state + i); }
  apply_rounds(a);
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { vst1q_lane_u64(state + i, a[i], 0); }
}

static void read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  (void)lanes;
  read_two_lanes(out, states, WIDTH, rate);
}

const dl_keccak_kernels dl_neon_keccak_sha3 = {.width = WIDTH,
                                               .cheap_width = WIDTH,
                                               .permute = permute,
                                               .permute_lanes = permute_lanes,
                                               .read_lanes = read_lanes};
