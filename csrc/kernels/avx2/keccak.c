// Four Keccak states, one to a 64-bit lane.
//
// Sixteen registers cannot hold a state, and compilers spill more than they need to. So the rounds
// go from the caller's memory to the stack and back, and every word is an operand from memory.
#include "kernels/avx2/vector.h"
#include "kernels/keccak_planes.h"
#include "kernels/tables.h"

// The planes from this one on join the parity for the next round while they are still in registers.
enum { WIDTH = 4, FIRST_TALLIED = 3 };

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

// a ^ b, which the compiler may not regroup with its neighbours.
DL_INLINE vector xor_now(vector a, vector b) {
  vector result = exclusive_or(a, b);
  DL_OPAQUE_VECTOR(result);
  return result;
}

DL_INLINE void chi_and_iota(vector *out, size_t y, const vector b[5], vector parity[5],
                            uint64_t constant) {
  DL_UNROLL for (size_t x = 0; x < 5; x++) {
    vector word = exclusive_or(b[x], _mm256_andnot_si256(b[(x + 1) % 5], b[(x + 2) % 5]));
    if (x + y == 0) {
      word = exclusive_or(word, _mm256_set1_epi64x((int64_t)constant));
    }
    out[5 * y + x] = word;
    if (y >= FIRST_TALLIED) {
      parity[x] = y == FIRST_TALLIED ? word : xor_now(parity[x], word);
    }
  }
  DL_TOUCH(out);
}

DL_INLINE void run_round(vector *out, const vector *in, vector parity[5], uint64_t constant) {
  vector d[5];
  DL_UNROLL for (size_t x = 0; x < 5; x++) {
    parity[x] = exclusive_or(parity[x], xor_now(xor_now(in[x], in[x + 5]), in[x + 10]));
  }
  DL_UNROLL for (size_t x = 0; x < 5; x++) {
    d[x] = xor_now(parity[(x + 4) % 5], rotate_left(parity[(x + 1) % 5], 1));
  }
  DL_TOUCH(in);
#define THETA(i) exclusive_or(in[i], d[(i) % 5])
#define THETA_RHO(i, count) rotate_left(THETA(i), count)
#define PLANE(y, ...) chi_and_iota(out, y, (const vector[]){__VA_ARGS__}, parity, constant)
  KECCAK_EACH_PLANE(PLANE, THETA, THETA_RHO);
}

static void permute_lanes(uint64_t *states, unsigned lanes) {
  (void)lanes;
  vector *even = (vector *)states, odd[DL_KECCAK_WORDS], parity[5];
  DL_UNROLL for (size_t x = 0; x < 5; x++) { parity[x] = exclusive_or(even[x + 15], even[x + 20]); }
  DL_NO_UNROLL for (size_t round = 0; round < DL_COUNT(dl_keccak_constants); round += 2) {
    run_round(odd, even, parity, dl_keccak_constants[round]);
    run_round(even, odd, parity, dl_keccak_constants[round + 1]);
  }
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
