// The transforms with the whole polynomial in sixteen registers and all eight layers merged, as in
// section V of Zheng et al., "Optimized Vectorization Implementation of CRYSTALS-Dilithium".
// halves.h has the arithmetic and its bounds: a butterfly is eight instructions, or seven with
// VNNI. The file that includes this defines add_dot_halves first.
#ifndef DL_KERNELS_AVX512_TRANSFORM_H
#define DL_KERNELS_AVX512_TRANSFORM_H

#include "kernels/halves.h"

enum { REGISTERS = DL_N / LANES };

// Lane i gets the factor at index + i % period.
DL_INLINE factor factors(const dl_split_factors *table, size_t index, size_t period) {
  return (factor){load_repeated(table->high + index, period),
                  load_repeated(table->low + index, period)};
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  vector v[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { v[i] = load(in->c + LANES * i); }
  // Distances 128, 64, 32 and 16 lie between registers.
  DL_UNROLL for (size_t layer = 0; layer < 4; layer++) {
    const size_t apart = 8 >> layer;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      vector *a = &v[first_of(i, apart)];
      butterfly(a, a + apart, factors(&dl_split_forward_roots, 8 / apart + i / apart, 1));
    }
  }
  // Each riffle of a pair halves the distance between its registers, and doubles the number of
  // blocks that alternate along the lanes. The fifth restores the order.
  const vector riffle = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  DL_UNROLL for (size_t layer = 1; layer <= 4; layer++) {
    const size_t blocks = (size_t)1 << layer;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      shuffle_pair(&v[2 * i], &v[2 * i + 1], riffle, 8);
      butterfly(&v[2 * i], &v[2 * i + 1],
                factors(&dl_split_forward_roots, (8 + i) * blocks, blocks));
    }
  }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) { shuffle_pair(&v[i], &v[i + 1], riffle, 8); }
  finish_forward(out, 0, v, REGISTERS, bits);
}

// x / 2^32 modulo q, in the high word of each 64-bit lane.
DL_INLINE vector montgomery_reduce(vector x) {
  const vector multiple = _mm512_mul_epi32(x, splat(DL_Q_INVERSE));
  return sub(x, _mm512_mul_epi32(multiple, splat(DL_Q)));
}

// From memory, this shuffle takes a load port alone.
DL_INLINE vector load_odd_lanes(const int32_t *from) {
  return _mm512_castps_si512(_mm512_movehdup_ps(_mm512_loadu_ps(from)));
}

// The dot product at 64 coefficients from n on. Each pair of registers gets the even ones of its
// 32 coefficients and the odd ones.
DL_INLINE void dot(vector v[4], const dl_ntt_poly *a, const dl_ntt_poly *b, size_t count,
                   size_t n) {
  vector even[4], odd[4];
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    const vector x = load(a->c + n + LANES * i), y = load(b->c + n + LANES * i);
    even[i] = _mm512_mul_epi32(x, y);
    odd[i] = _mm512_mul_epi32(odd_lanes(x), odd_lanes(y));
  }
  const dl_ntt_poly *a_again = a, *b_again = b; // Opaque, or the two loads would be merged.
  DL_OPAQUE(a_again);
  DL_OPAQUE(b_again);
  DL_NO_UNROLL for (size_t j = 1; j < count; j++) {
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      const size_t at = n + LANES * i;
      const vector x = load_odd_lanes(a_again[j].c + at), y = load_odd_lanes(b_again[j].c + at);
      even[i] = _mm512_add_epi64(even[i], _mm512_mul_epi32(load(a[j].c + at), load(b[j].c + at)));
      odd[i] = _mm512_add_epi64(odd[i], _mm512_mul_epi32(x, y));
    }
  }
  const vector high_words = add(add(lane_numbers(), lane_numbers()), splat(1));
  DL_UNROLL for (size_t i = 0; i < 4; i += 2) {
    v[i] = _mm512_permutex2var_epi32(montgomery_reduce(even[i]), high_words,
                                     montgomery_reduce(even[i + 1]));
    v[i + 1] = _mm512_permutex2var_epi32(montgomery_reduce(odd[i]), high_words,
                                         montgomery_reduce(odd[i + 1]));
  }
}

// The roots for distance 2^layer, where each position in a block fills a run of lanes.
DL_INLINE factor roots_in_runs(unsigned layer) {
  const factor roots = lane_factors(&dl_split_inverse_roots, (size_t)1 << layer);
  if (layer == 4) {
    return roots;
  }
  const vector position = _mm512_srlv_epi32(lane_numbers(), splat(4 - (int32_t)layer));
  return (factor){_mm512_permutexvar_epi32(position, roots.high),
                  _mm512_permutexvar_epi32(position, roots.low)};
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  vector v[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 4) { dot(v + i, a, b, count, LANES * i); }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) { add_and_subtract(&v[i], &v[i + 1]); }
  // Each split of a pair into even and odd lanes doubles the distance between its registers. After
  // the fourth they are in order.
  const vector even_lanes = add(lane_numbers(), lane_numbers());
  DL_UNROLL for (unsigned layer = 1; layer <= 4; layer++) {
    const factor roots = roots_in_runs(layer);
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) {
      shuffle_pair(&v[i], &v[i + 1], even_lanes, 1);
      butterfly(&v[i], &v[i + 1], roots);
    }
  }
  // Distances 32, 64 and 128.
  DL_UNROLL for (size_t layer = 1; layer < 4; layer++) {
    const size_t apart = (size_t)1 << layer;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      vector *first = &v[first_of(i, apart)];
      butterfly(first, first + apart,
                factors(&dl_split_inverse_roots, LANES * (apart + i % apart), LANES));
    }
  }
  finish_inverse(out, 0, v, REGISTERS, dl_avx512_inverse_corrections);
}

#endif
