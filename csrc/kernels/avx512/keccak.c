// Eight Keccak states, one to a 64-bit lane.
#include "kernels/avx2/avx2.h"
#include "kernels/avx512/vector.h"

// Three ports run 256-bit instructions and two run 512-bit ones, so four lanes cost less.
enum { WIDTH = 8, CHEAP_WIDTH = 4 };

typedef vector keccak_word;
#define KECCAK_XOR(a, b) _mm512_xor_si512(a, b)
#define KECCAK_XOR3(a, b, c) _mm512_ternarylogic_epi64(a, b, c, XOR3)
#define KECCAK_ROTATE(a, count) _mm512_rol_epi64(a, count)
#define KECCAK_CHI(a, b, c) _mm512_ternarylogic_epi64(a, b, c, CHI)
#define KECCAK_SPLAT(constant) _mm512_set1_epi64((int64_t)(constant))
#include "kernels/keccak_rounds.h"

static void permute_lanes(uint64_t *states, unsigned lanes) {
  if (lanes <= CHEAP_WIDTH) {
    dl_avx512_permute_four(states);
  } else {
    keccak_permute((vector *)states, 1);
  }
}

static void read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  for (unsigned first = 0; first < lanes; first += 4) {
    dl_avx2_read_four_lanes(out + first, states + first, WIDTH, rate);
  }
}

// The groups differ in the permutation of a lone state.
#define WITH_LONE(lone) {WIDTH, CHEAP_WIDTH, lone, permute_lanes, read_lanes, NULL}
const dl_keccak_kernels dl_avx512_keccak_planes = WITH_LONE(dl_avx512_permute_planes);
const dl_keccak_kernels dl_avx512_keccak_words = WITH_LONE(dl_avx512_permute_words);
const dl_keccak_kernels dl_avx512_keccak_scalar = WITH_LONE(dl_avx2_permute_one);
