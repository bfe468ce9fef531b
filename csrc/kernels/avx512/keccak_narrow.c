// Up to four Keccak states, in 256-bit registers with AVX-512's rotations and ternary logic.
#include "kernels/avx2/avx2.h"
#include "kernels/avx512/keccak_inline.h"
#include "kernels/avx512/vector.h"

#ifdef KECCAK_PERMUTE
#define PERMUTE_FOUR(states, width) KECCAK_PERMUTE(KECCAK_SHORT_ROUNDS(ymm, 4), states, 4, width)

void dl_avx512_permute_words(uint64_t state[DL_KECCAK_WORDS]) {
  KECCAK_PERMUTE(KECCAK_SHORT_ROUNDS(ymm, 4), state, 1, 1);
}
#else
typedef __m256i keccak_word;
#define KECCAK_XOR(a, b) _mm256_xor_si256(a, b)
#define KECCAK_XOR3(a, b, c) _mm256_ternarylogic_epi64(a, b, c, XOR3)
#define KECCAK_ROTATE(a, count) _mm256_rol_epi64(a, count)
#define KECCAK_CHI(a, b, c) _mm256_ternarylogic_epi64(a, b, c, CHI)
#define KECCAK_SPLAT(constant) _mm256_set1_epi64x((int64_t)(constant))
#include "kernels/keccak_rounds.h"

#define PERMUTE_FOUR(states, width) keccak_permute((keccak_word *)(states), (width) / 4)

void dl_avx512_permute_words(uint64_t state[DL_KECCAK_WORDS]) {
  keccak_word words[DL_KECCAK_WORDS];
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) { words[i] = KECCAK_SPLAT(state[i]); }
  keccak_permute(words, 1);
  DL_UNROLL for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    _mm_storel_epi64((void *)&state[i], _mm256_castsi256_si128(words[i]));
  }
}
#endif

void dl_avx512_permute_four(uint64_t *states) { PERMUTE_FOUR(states, 8); }

static void permute_lanes(uint64_t *states, unsigned lanes) {
  (void)lanes;
  PERMUTE_FOUR(states, 4);
}

const dl_keccak_kernels dl_avx512vl_keccak = {.width = 4,
                                              .cheap_width = 4,
                                              .permute = dl_avx512_permute_words,
                                              .permute_lanes = permute_lanes,
                                              .read_lanes = dl_avx2_read_lanes};
