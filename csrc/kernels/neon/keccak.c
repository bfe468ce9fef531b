// Two Keccak states, one to a 64-bit lane.
#include "kernels/neon/vector.h"

enum { WIDTH = 2 };

typedef uint64x2_t keccak_word;

#define KECCAK_XOR(a, b) veorq_u64(a, b)
#define KECCAK_ROTATE(a, count) vsriq_n_u64(vshlq_n_u64(a, count), a, 64 - (count))
#define KECCAK_CHI(a, b, c) veorq_u64(a, vbicq_u64(c, b))
#define KECCAK_SPLAT(constant) vdupq_n_u64(constant)
#include "kernels/keccak_rounds.h"
#include "kernels/portable/portable.h"

static void permute_lanes(uint64_t *states, unsigned lanes) {
  (void)lanes;
  keccak_permute((keccak_word *)states, 1);
}

static void permute(uint64_t state[DL_KECCAK_WORDS]) { dl_portable_keccak.permute(state); }

static void read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  (void)lanes;
  read_two_lanes(out, states, WIDTH, rate);
}

const dl_keccak_kernels dl_neon_keccak = {.width = WIDTH,
                                          .cheap_width = WIDTH,
                                          .permute = permute,
                                          .permute_lanes = permute_lanes,
                                          .read_lanes = read_lanes};
