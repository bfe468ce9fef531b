// Four Keccak states, one to a 64-bit lane.
#include "kernels/avx2/vector.h"

enum { WIDTH = 4 };

typedef vector keccak_word;

// Shifts run on two ports of three, so two counts go through a byte shuffle and one through an add.
DL_INLINE vector rotate_left(vector word, int count) {
  if (count == 8 || count == 56) {
    const int64_t order = count == 8 ? 0x0605040302010007 : 0x0007060504030201;
    const int64_t next = order + 0x0808080808080808;
    return _mm256_shuffle_epi8(word, _mm256_setr_epi64x(order, next, order, next));
  }
  const vector up = count == 1 ? _mm256_add_epi64(word, word) : _mm256_slli_epi64(word, count);
  return _mm256_or_si256(up, _mm256_srli_epi64(word, 64 - count));
}

#define KECCAK_XOR(a, b) _mm256_xor_si256(a, b)
#define KECCAK_ROTATE(a, count) rotate_left(a, count)
#define KECCAK_CHI(a, b, c) _mm256_xor_si256(a, _mm256_andnot_si256(b, c))
#define KECCAK_SPLAT(constant) _mm256_set1_epi64x((int64_t)(constant))
#include "kernels/keccak_rounds.h"

static void permute_lanes(uint64_t *states, unsigned lanes) {
  (void)lanes;
  keccak_permute((vector *)states, 1);
}

// Transposes words i and i + 1 of four lanes.
DL_INLINE void read_two_words(uint8_t *const out[4], const uint64_t *states, size_t width,
                              size_t i) {
  const vector first = load(states + i * width), second = load(states + (i + 1) * width);
  store_halves(out[0] + 8 * i, out[2] + 8 * i, _mm256_unpacklo_epi64(first, second));
  store_halves(out[1] + 8 * i, out[3] + 8 * i, _mm256_unpackhi_epi64(first, second));
}

void dl_avx2_read_four_lanes(uint8_t *const out[4], const uint64_t *states, size_t width,
                             size_t rate) {
  uint8_t *const to[4] = {out[0], out[1], out[2], out[3]};
  DL_UNROLL for (size_t i = 0; i < 16; i += 2) { read_two_words(to, states, width, i); }
  if (rate == DL_SHAKE128_RATE) {
    read_two_words(to, states, width, 16);
    read_two_words(to, states, width, 18);
  }
  read_two_words(to, states, width, rate / 8 - 2); // Both rates are an odd number of words.
}

void dl_avx2_read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  (void)lanes;
  dl_avx2_read_four_lanes(out, states, WIDTH, rate);
}

const dl_keccak_kernels dl_avx2_keccak = {.width = WIDTH,
                                          .cheap_width = WIDTH,
                                          .permute = dl_avx2_permute_one,
                                          .permute_lanes = permute_lanes,
                                          .read_lanes = dl_avx2_read_lanes};
