// Eight Keccak states, one to a 64-bit lane.
#include "kernels/avx2/avx2.h"
#include "kernels/avx512/keccak_inline.h"
#include "kernels/avx512/vector.h"

// The lanes of a 512-bit register, and of a 256-bit one.
enum { WIDTH = 8, NARROW = 4 };

typedef vector keccak_word;
#define KECCAK_XOR(a, b) _mm512_xor_si512(a, b)
#define KECCAK_XOR3(a, b, c) _mm512_ternarylogic_epi64(a, b, c, XOR3)
#define KECCAK_ROTATE(a, count) _mm512_rol_epi64(a, count)
#define KECCAK_CHI(a, b, c) _mm512_ternarylogic_epi64(a, b, c, CHI)
#define KECCAK_SPLAT(constant) _mm512_set1_epi64((int64_t)(constant))
#include "kernels/keccak_rounds.h"

// Four lanes cost less than eight on Intel's cores, which have three ports for 256-bit instructions
// and two for 512-bit ones, and on those of AMD's that run a 512-bit instruction in halves.
static void permute_lanes(uint64_t *states, unsigned lanes) {
  if (lanes <= NARROW) {
    dl_avx512_permute_four(states);
  } else {
    keccak_permute((vector *)states, 1);
  }
}

// On a Zen 5 of full width, eight lanes cost the same as four.
static void permute_lanes_zen5(uint64_t *states, unsigned lanes) {
  (void)lanes;
#ifdef KECCAK_PERMUTE
  KECCAK_PERMUTE(KECCAK_ZEN5_ROUNDS(zmm, 8), states, 8, WIDTH);
#else
  keccak_permute((vector *)states, 1);
#endif
}

static void permute_one_zen5(uint64_t state[DL_KECCAK_WORDS]) {
#ifdef KECCAK_PERMUTE
  KECCAK_PERMUTE(KECCAK_ZEN5_ROUNDS(xmm, 2), state, 1, 1);
#else
  dl_avx2_permute_one(state);
#endif
}

// Transposes words i to i + 3 of every lane.
DL_INLINE void read_four_words(uint8_t *const out[WIDTH], const uint64_t *states, size_t i) {
  const vector a = load(states + i * WIDTH), b = load(states + (i + 1) * WIDTH);
  const vector c = load(states + (i + 2) * WIDTH), d = load(states + (i + 3) * WIDTH);
  const vector first_pairs[2] = {_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b)};
  const vector last_pairs[2] = {_mm512_unpacklo_epi64(c, d), _mm512_unpackhi_epi64(c, d)};
  DL_UNROLL for (int lane = 0; lane < 4; lane++) {
    const int at = lane / 2 * 2;
    const vector order =
        _mm512_setr_epi64(at, at + 1, at + 8, at + 9, at + 4, at + 5, at + 12, at + 13);
    const vector words =
        _mm512_permutex2var_epi64(first_pairs[lane % 2], order, last_pairs[lane % 2]);
    _mm256_storeu_si256((void *)(out[lane] + 8 * i), _mm512_castsi512_si256(words));
    _mm256_storeu_si256((void *)(out[lane + 4] + 8 * i), _mm512_extracti64x4_epi64(words, 1));
  }
}

static void read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  if (lanes <= NARROW) {
    dl_avx2_read_four_lanes(out, states, WIDTH, rate);
    return;
  }
  uint8_t *to[WIDTH];
  DL_UNROLL for (size_t lane = 0; lane < WIDTH; lane++) { to[lane] = out[lane]; }
  DL_UNROLL for (size_t i = 0; i < 16; i += 4) { read_four_words(to, states, i); }
  if (rate == DL_SHAKE128_RATE) {
    read_four_words(to, states, 16);
  }
  read_four_words(to, states, rate / 8 - 4);
}

// These groups differ only in the permutation of a lone state.
#define WITH_LONE(lone) {WIDTH, NARROW, lone, permute_lanes, read_lanes, NULL}
const dl_keccak_kernels dl_avx512_keccak_planes = WITH_LONE(dl_avx512_permute_planes);
const dl_keccak_kernels dl_avx512_keccak_words = WITH_LONE(dl_avx512_permute_words);
const dl_keccak_kernels dl_avx512_keccak_scalar = WITH_LONE(dl_avx2_permute_one);

const dl_keccak_kernels dl_avx512_keccak_zen5 = {.width = WIDTH,
                                                 .cheap_width = WIDTH,
                                                 .permute = permute_one_zen5,
                                                 .permute_lanes = permute_lanes_zen5,
                                                 .read_lanes = read_lanes};
