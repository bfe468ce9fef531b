// The transforms in passes over eight vectors at a time. halves.h has the arithmetic and its
// bounds. Comments list a vector's coefficients by their offset, with | between its halves.
//
// Longer passes are slower on a core of their own, where the CPU cannot look ahead into the next
// iteration. Shorter ones are slower on a shared core, where every load and store counts.
#include "kernels/avx2/vector.h"

#include "kernels/halves.h"

DL_INLINE vector load_twice(const int32_t *from) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)from));
}

DL_INLINE factor four_factors(const dl_split_factors *table, size_t index) {
  return (factor){load_twice(table->high + index), load_twice(table->low + index)};
}

DL_INLINE vector odd_lanes(vector a) {
  return _mm256_castps_si256(_mm256_movehdup_ps(_mm256_castsi256_ps(a)));
}

// In each half, lanes 0 and 2 (EVEN) or 1 and 3 (ODD) of a, and then of b.
#define EVEN 0x88
#define ODD 0xdd
#define PICK(a, b, which)                                                                          \
  _mm256_castps_si256(_mm256_shuffle_ps(_mm256_castsi256_ps(a), _mm256_castsi256_ps(b), which))

// a and b become their low halves and their high halves.
DL_INLINE void exchange_halves(vector *a, vector *b) {
  const vector low = _mm256_permute2x128_si256(*a, *b, 0x20);
  *b = _mm256_permute2x128_si256(*a, *b, 0x31);
  *a = low;
}

DL_INLINE void interleave(vector *a, vector *b) {
  const vector low = _mm256_unpacklo_epi32(*a, *b);
  *b = _mm256_unpackhi_epi32(*a, *b);
  *a = low;
}

// Eight vectors, `step` coefficients apart.
DL_INLINE void load_eight(vector v[8], const int32_t *from, size_t step) {
  DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = load(from + step * i); }
}

DL_INLINE void store_eight(int32_t *to, const vector v[8], size_t step) {
  DL_UNROLL for (size_t i = 0; i < 8; i++) { store(to + step * i, v[i]); }
}

// A forward layer across eight vectors, whose first block uses the root at `index`.
DL_INLINE void forward_layer(vector v[8], size_t apart, size_t index) {
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    vector *a = &v[first_of(i, apart)];
    butterfly(a, a + apart, one_factor(&dl_split_forward_roots, index + i / apart));
  }
}

// A forward layer within vectors. Lanes take the roots from `index` on, and end up interleaved.
DL_INLINE void forward_lanes(vector v[8], const dl_split_factors *roots, size_t index) {
  DL_UNROLL for (size_t i = 0; i < 8; i += 2) {
    butterfly(&v[i], &v[i + 1], lane_factors(roots, index + 4 * i));
  }
  DL_UNROLL for (size_t i = 0; i < 8; i += 2) { interleave(&v[i], &v[i + 1]); }
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  int32_t *const c = out->c;
  vector v[8];
  // Distances 128, 64 and 32.
  DL_NO_UNROLL for (size_t n = 0; n < 32; n += LANES) {
    load_eight(v, in->c + n, 32);
    forward_layer(v, 4, 1);
    forward_layer(v, 2, 2);
    forward_layer(v, 1, 4);
    store_eight(c + n, v, 32);
  }
  // Distances 16 and 8.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    load_eight(v, c + n, LANES);
    forward_layer(v, 2, 8 + n / 32);
    forward_layer(v, 1, 16 + n / 16);
    store_eight(c + n, v, LANES);
  }
  // Distances 4 and 2.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      const int32_t *first = c + n + 16 * (i / 2) + 4 * (i % 2);
      v[i] = load_halves(first, first + 8); // 0 1 2 3 | 8 9 10 11
    }
    forward_lanes(v, &dl_avx2_lane_roots, n / 2);       // 0 4 1 5 | 8 12 9 13
    forward_lanes(v, &dl_avx2_lane_roots, 128 + n / 2); // 0 2 4 6 | 8 10 12 14
    store_eight(c + n, v, LANES);
  }
  // Distance 1.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    load_eight(v, c + n, LANES);
    forward_lanes(v, &dl_split_forward_roots, 128 + n / 2); // 0 1 2 3 | 8 9 10 11
    DL_UNROLL for (size_t i = 0; i < 8; i += 2) { exchange_halves(&v[i], &v[i + 1]); }
    finish_forward(out, n, v, 8, bits);
  }
}

// x / 2^32 modulo q, in the high word of each 64-bit lane.
DL_INLINE vector montgomery_reduce(vector x) {
  const vector multiple = _mm256_mul_epi32(x, splat(DL_Q_INVERSE));
  return sub(x, _mm256_mul_epi32(multiple, splat(DL_Q)));
}

// The dot product at 32 coefficients from n on, through those butterflies of distances 1 and 2
// whose root is 1.
// v[j] holds j, j + 8, j + 16, j + 24 | j + 4, j + 12, j + 20, j + 28.
DL_INLINE void dot(vector v[4], const dl_ntt_poly *a, const dl_ntt_poly *b, size_t count,
                   size_t n) {
  vector even[4], odd[4];
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    const vector x = load(a->c + n + LANES * i), y = load(b->c + n + LANES * i);
    even[i] = _mm256_mul_epi32(x, y);
    odd[i] = _mm256_mul_epi32(odd_lanes(x), odd_lanes(y));
  }
  DL_NO_UNROLL for (size_t j = 1; j < count; j++) {
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      const vector x = load(a[j].c + n + LANES * i), y = load(b[j].c + n + LANES * i);
      even[i] = _mm256_add_epi64(even[i], _mm256_mul_epi32(x, y));
      odd[i] = _mm256_add_epi64(odd[i], _mm256_mul_epi32(odd_lanes(x), odd_lanes(y)));
    }
  }
  DL_UNROLL for (size_t i = 0; i < 4; i += 2) {
    even[i] = PICK(montgomery_reduce(even[i]), montgomery_reduce(even[i + 1]), ODD);
    odd[i] = PICK(montgomery_reduce(odd[i]), montgomery_reduce(odd[i + 1]), ODD);
    add_and_subtract(&even[i], &odd[i]);
  }
  v[0] = PICK(even[0], even[2], EVEN), v[2] = PICK(even[0], even[2], ODD);
  v[1] = PICK(odd[0], odd[2], EVEN), v[3] = PICK(odd[0], odd[2], ODD);
  add_and_subtract(&v[0], &v[2]);
}

// Transposes 4 by 4 lanes in each half.
DL_INLINE void transpose(vector v[4]) {
  interleave(&v[0], &v[2]);
  interleave(&v[1], &v[3]);
  interleave(&v[0], &v[1]);
  interleave(&v[2], &v[3]);
}

// An inverse layer across eight vectors that lie 32 coefficients apart, from coefficient n on.
DL_INLINE void inverse_layer(vector v[8], size_t apart, size_t n) {
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    vector *a = &v[first_of(i, apart)];
    butterfly(a, a + apart, lane_factors(&dl_split_inverse_roots, 32 * (apart + i % apart) + n));
  }
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  const dl_split_factors *roots = &dl_split_inverse_roots;
  int32_t *const c = out->c;
  vector v[8];
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 32) {
    dot(v, a, b, count, n);
    DL_UNROLL for (size_t i = 0; i < 4; i++) { store(c + n + LANES * i, v[i]); }
  }
  // The rest of distance 2, and distance 4.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    load_eight(v, c + n, LANES);
    butterfly(&v[1], &v[3], one_factor(roots, 3));
    butterfly(&v[5], &v[7], one_factor(roots, 3));
    // v[j] will hold j, j + 8, ..., j + 56.
    DL_UNROLL for (size_t j = 0; j < 4; j++) { exchange_halves(&v[j], &v[j + 4]); }
    add_and_subtract(&v[0], &v[4]);
    DL_UNROLL for (size_t j = 1; j < 4; j++) {
      butterfly(&v[j], &v[j + 4], one_factor(roots, 4 + j));
    }
    store_eight(c + n, v, LANES);
  }
  // Distances 8 and 16.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    load_eight(v, c + n, LANES);
    DL_UNROLL for (size_t h = 0; h < 8; h += 4) {
      transpose(v + h); // v[h + i] holds four from 8 * i + h | four from 32 + 8 * i + h.
      butterfly(&v[h], &v[h + 1], four_factors(roots, 8 + h));
      butterfly(&v[h + 2], &v[h + 3], four_factors(roots, 8 + h));
    }
    DL_UNROLL for (size_t h = 0; h < 8; h += 4) {
      butterfly(&v[h], &v[h + 2], four_factors(roots, 16 + h));
      butterfly(&v[h + 1], &v[h + 3], four_factors(roots, 24 + h));
    }
    DL_UNROLL for (size_t i = 0; i < 4; i++) { exchange_halves(&v[i], &v[i + 4]); }
    store_eight(c + n, v, LANES);
  }
  // Distances 32, 64 and 128.
  DL_NO_UNROLL for (size_t n = 0; n < 32; n += LANES) {
    load_eight(v, c + n, 32);
    inverse_layer(v, 1, n);
    inverse_layer(v, 2, n);
    inverse_layer(v, 4, n);
    store_eight(c + n, v, 32);
  }
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 64) {
    load_eight(v, c + n, LANES);
    finish_inverse(out, n, v, 8, dl_avx2_inverse_corrections);
  }
}

const dl_transform_kernels dl_avx2_transform = {ntt, inverse_ntt_of_dot};
