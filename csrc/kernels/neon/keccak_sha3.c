// Keccak with the SHA-3 extension. keccak_rounds.h cannot serve the vectors: rax1 and xar each fuse
// two of its steps.
//
// Apple's cores run these instructions on every vector pipe, and a round of two states is 66 of
// them. Arm's run them on one pipe. There they do only the rotations, where they save most; the
// other pipes take the rest, and a third state runs beside them.
#include "kernels/neon/keccak.h"

#include "kernels/keccak_scalar.h"

#if !DL_NEON_WITH_SHA3
#pragma message("this compiler has no SHA-3 intrinsics, so the neon backend is built without them")
#else

typedef uint64x2_t pair;

// Keeps the compiler from fusing the instruction that made v with the next.
DL_INLINE pair unfused(pair v) {
#if defined(__GNUC__) || defined(__clang__)
  __asm__("" : "+w"(v));
#endif
  return v;
}

DL_INLINE pair xor3(pair a, pair b, pair c, bool fused) {
  return fused ? veor3q_u64(a, b, c) : unfused(veorq_u64(unfused(veorq_u64(a, b)), c));
}

DL_INLINE pair chi(pair a, pair b, pair c, bool fused) {
  return fused ? vbcaxq_u64(a, c, b) : unfused(veorq_u64(a, unfused(vbicq_u64(c, b))));
}

DL_INLINE void pair_round(pair a[DL_KECCAK_WORDS], size_t round, bool fused) {
  pair parity[5], d[5];
  DL_UNROLL for (int x = 0; x < 5; x++) {
    parity[x] = xor3(xor3(a[x], a[x + 5], a[x + 10], fused), a[x + 15], a[x + 20], fused);
  }
  DL_UNROLL for (int x = 0; x < 5; x++) {
    d[x] = vrax1q_u64(parity[(x + 4) % 5], parity[(x + 1) % 5]);
  }
#define R(i, count) vxarq_u64(a[i], d[(i) % 5], 64 - (count))
  const pair b[5][5] = {{veorq_u64(a[0], d[0]), R(6, 44), R(12, 43), R(18, 21), R(24, 14)},
                        {R(3, 28), R(9, 20), R(10, 3), R(16, 45), R(22, 61)},
                        {R(1, 1), R(7, 6), R(13, 25), R(19, 8), R(20, 18)},
                        {R(4, 27), R(5, 36), R(11, 10), R(17, 15), R(23, 56)},
                        {R(2, 62), R(8, 55), R(14, 39), R(15, 41), R(21, 2)}};
#undef R
  DL_UNROLL for (int y = 0; y < 5; y++) {
    DL_UNROLL for (int x = 0; x < 5; x++) {
      a[5 * y + x] = chi(b[y][x], b[y][(x + 1) % 5], b[y][(x + 2) % 5], fused);
    }
  }
  a[0] = veorq_u64(a[0], vld1q_dup_u64(&dl_keccak_constants[round]));
}

DL_INLINE void fused_rounds(pair a[DL_KECCAK_WORDS]) {
  DL_NO_UNROLL for (size_t round = 0; round < DL_COUNT(dl_keccak_constants); round++) {
    pair_round(a, round, true);
  }
}

static void permute_one_sha3(uint64_t state[DL_KECCAK_WORDS]) {
  pair a[DL_KECCAK_WORDS];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { a[i] = vld1q_dup_u64(state + i); }
  fused_rounds(a);
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { vst1q_lane_u64(state + i, a[i], 0); }
}

static void permute_two_sha3(uint64_t *states, unsigned lanes) {
  (void)lanes;
  pair a[DL_KECCAK_WORDS];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { a[i] = vld1q_u64(states + 2 * i); }
  fused_rounds(a);
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { vst1q_u64(states + 2 * i, a[i]); }
}

static void read_two(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  (void)lanes;
  read_every_lane(out, states, 2, rate);
}

const dl_keccak_kernels dl_neon_keccak_wide_sha3 = {.width = 2,
                                                    .cheap_width = 2,
                                                    .permute = permute_one_sha3,
                                                    .permute_lanes = permute_two_sha3,
                                                    .read_lanes = read_two};

IN_SOURCE_ORDER static void permute_three_sha3(uint64_t *states, unsigned lanes) {
  (void)lanes;
  pair a[DL_KECCAK_WORDS];
  uint64_t even[DL_KECCAK_WORDS], odd[DL_KECCAK_WORDS], parity[5];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    a[i] = vld1q_u64(states + 3 * i);
    even[i] = states[3 * i + 2];
  }
  keccak_parity(parity, even);
  DL_NO_UNROLL for (size_t round = 0; round < DL_COUNT(dl_keccak_constants); round += 2) {
    pair_round(a, round, false);
    keccak_round(odd, even, parity, dl_keccak_constants[round]);
    pair_round(a, round + 1, false);
    keccak_round(even, odd, parity, dl_keccak_constants[round + 1]);
  }
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    vst1q_u64(states + 3 * i, a[i]);
    states[3 * i + 2] = even[i];
  }
}

const dl_keccak_kernels dl_neon_keccak_sha3 = {.width = 3,
                                               .cheap_width = 3,
                                               .permute = dl_neon_permute_one,
                                               .permute_lanes = permute_three_sha3,
                                               .read_lanes = dl_neon_read_three};

#endif
