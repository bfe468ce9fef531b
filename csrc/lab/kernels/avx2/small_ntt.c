// The transforms modulo 769 and 3329 in 16-bit lanes. Plantard's 16 by 32-bit product does not suit
// AVX2, so these use Montgomery's.
//
// A polynomial is a square of sixteen vectors. Four layers run across its rows, and after a
// transposition three run across its columns. Transforms are stored transposed.
#include "kernels/avx2/vector.h"
#include "kernels/small_tables.h"
#include "lab/kernels/avx2/methods.h"

enum { SIDE = 16 };

typedef struct {
  vector value, twisted;
} factor;

DL_INLINE factor factor_at(const dl_lane_factors *f) {
  return (factor){load(f->value), load(f->twisted)};
}

// Within p / 2 + |a * f.value| / 2^16, which is 0.75 p for a centred factor.
DL_INLINE vector times(vector a, factor f, vector p) {
  const vector multiple = _mm256_mullo_epi16(a, f.twisted);
  return _mm256_sub_epi16(_mm256_mulhi_epi16(a, f.value), _mm256_mulhi_epi16(multiple, p));
}

DL_INLINE vector centre(vector a, const dl_montgomery_ring *ring, vector p) {
  const vector fine = _mm256_mulhi_epi16(a, _mm256_set1_epi16(ring->reciprocal));
  const vector quotient = _mm256_mulhrs_epi16(fine, _mm256_set1_epi16(ring->rounding));
  return _mm256_sub_epi16(a, _mm256_mullo_epi16(quotient, p));
}

DL_INLINE vector load_row(const int32_t *from) {
  return _mm256_permute4x64_epi64(_mm256_packs_epi32(load(from), load(from + LANES)), 0xd8);
}

DL_INLINE void store_row(int32_t *to, vector v) {
  store(to, _mm256_cvtepi16_epi32(_mm256_castsi256_si128(v)));
  store(to + LANES, _mm256_cvtepi16_epi32(_mm256_extracti128_si256(v, 1)));
}

// Eight rows of the transpose: those that come from one half of every row.
DL_INLINE void transpose_half(vector out[8], const vector in[SIDE], size_t half) {
  vector a[8], b[8];
  DL_UNROLL for (size_t i = 0; i < 8; i++) {
    a[i] = load_halves((const __m128i *)&in[i] + half, (const __m128i *)&in[8 + i] + half);
  }
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    b[i] = _mm256_unpacklo_epi16(a[2 * i], a[2 * i + 1]);
    b[4 + i] = _mm256_unpackhi_epi16(a[2 * i], a[2 * i + 1]);
  }
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    a[i / 2 * 4 + i % 2] = _mm256_unpacklo_epi32(b[2 * i], b[2 * i + 1]);
    a[i / 2 * 4 + i % 2 + 2] = _mm256_unpackhi_epi32(b[2 * i], b[2 * i + 1]);
  }
  DL_UNROLL for (size_t i = 0; i < 8; i += 2) {
    out[i] = _mm256_unpacklo_epi64(a[i], a[i + 1]);
    out[i + 1] = _mm256_unpackhi_epi64(a[i], a[i + 1]);
  }
}

DL_INLINE void transpose(vector out[SIDE], const vector in[SIDE]) {
  DL_TOUCH(in); // Halves are cheaper to gather from memory.
  transpose_half(out, in, 0);
  transpose_half(out + 8, in, 1);
}

// Butterflies on vectors that are `apart`. Block b uses roots[b].
DL_INLINE void forward_layer(vector v[SIDE], size_t apart, const dl_lane_factors *roots, vector p) {
  DL_UNROLL for (size_t i = 0; i < SIDE / 2; i++) {
    vector *a = &v[i / apart * apart + i];
    const vector product = times(a[apart], factor_at(&roots[i / apart]), p);
    a[apart] = _mm256_sub_epi16(*a, product);
    *a = _mm256_add_epi16(*a, product);
  }
}

// Each layer adds 0.75 p, so the output is within 2^12 + 5.25 p < 22000.
static void forward(const dl_montgomery_ring *ring, vector out[SIDE], const dl_poly *a) {
  const vector p = _mm256_set1_epi16(ring->p);
  vector rows[SIDE], columns[SIDE];
  DL_UNROLL for (size_t i = 0; i < SIDE; i++) { rows[i] = load_row(a->c + SIDE * i); }
  DL_UNROLL for (size_t layer = 0; layer < 4; layer++) {
    forward_layer(rows, 8u >> layer, ring->outer + (1u << layer), p);
  }
  transpose(columns, rows);
  DL_UNROLL for (size_t layer = 0; layer < 3; layer++) {
    forward_layer(columns, 8u >> layer, ring->inner + (1u << layer), p);
  }
  DL_UNROLL for (size_t i = 0; i < SIDE; i++) { out[i] = columns[i]; }
}

DL_INLINE void inverse_layer(vector v[SIDE], size_t apart, const dl_lane_factors *roots,
                             const dl_montgomery_ring *ring, vector p, bool reduce) {
  DL_UNROLL for (size_t i = 0; i < SIDE / 2; i++) {
    vector *a = &v[i / apart * apart + i];
    const vector sum = _mm256_add_epi16(*a, a[apart]);
    a[apart] = times(_mm256_sub_epi16(*a, a[apart]), factor_at(&roots[i / apart]), p);
    *a = reduce ? centre(sum, ring, p) : sum;
  }
}

DL_INLINE void transform(const dl_montgomery_ring *ring, dl_small_ntt_poly *out, const dl_poly *a) {
  forward(ring, (vector *)out->c, a);
}

// The factors take in the 1 / 128 of the inverse, and are within 0.75 p.
static void transform_challenge(const dl_montgomery_ring *ring, dl_small_challenge *out,
                                dl_poly *c) {
  const vector p = _mm256_set1_epi16(ring->p), p_inverse = _mm256_set1_epi16(ring->p_inverse);
  vector v[SIDE];
  forward(ring, v, c);
  for (size_t i = 0; i < SIDE / 2; i++) {
    const vector c1 = times(v[2 * i + 1], factor_at(&ring->scale), p);
    const vector twisted = times(c1, factor_at(&ring->inner[4 + i / 2]), p);
    const vector parts[3] = {times(v[2 * i], factor_at(&ring->scale), p), c1,
                             i % 2 ? _mm256_sub_epi16(splat(0), twisted) : twisted};
    DL_UNROLL for (size_t part = 0; part < 3; part++) {
      store(out->halves[part][0] + SIDE * i, parts[part]);
      store(out->halves[part][1] + SIDE * i, _mm256_mullo_epi16(parts[part], p_inverse));
    }
  }
}

DL_INLINE factor challenge_at(const dl_small_challenge *c, size_t part, size_t i) {
  return (factor){load(c->halves[part][0] + SIDE * i), load(c->halves[part][1] + SIDE * i)};
}

// Residues start within 1.51 p. Sums double, and are reduced before they pass 6.1 p < 2^15.
static void multiply(const dl_montgomery_ring *ring, dl_poly *product, const dl_small_ntt_poly *a,
                     const dl_small_challenge *c) {
  const vector p = _mm256_set1_epi16(ring->p);
  vector columns[SIDE], rows[SIDE];
  DL_UNROLL for (size_t i = 0; i < SIDE / 2; i++) {
    const vector a0 = load(a->c + 2 * SIDE * i), a1 = load(a->c + 2 * SIDE * i + SIDE);
    const factor c0 = challenge_at(c, 0, i);
    columns[2 * i] = _mm256_add_epi16(times(a0, c0, p), times(a1, challenge_at(c, 2, i), p));
    columns[2 * i + 1] = _mm256_add_epi16(times(a0, challenge_at(c, 1, i), p), times(a1, c0, p));
  }
  DL_UNROLL for (size_t layer = 0; layer < 3; layer++) {
    inverse_layer(columns, 2u << layer, ring->inverse_inner + (4u >> layer), ring, p, layer == 1);
  }
  transpose(rows, columns);
  DL_UNROLL for (size_t layer = 0; layer < 4; layer++) {
    inverse_layer(rows, 1u << layer, ring->inverse_outer + (8u >> layer), ring, p, layer == 1);
  }
  DL_UNROLL for (size_t i = 0; i < SIDE; i++) {
    store_row(product->c + SIDE * i, centre(rows[i], ring, p));
  }
}

static void combine(dl_poly *u769, const dl_poly *u3329) {
  const vector p = _mm256_set1_epi16(3329);
  for (size_t n = 0; n < DL_N; n += SIDE) {
    // Lanes are out of order between the packing and the unpacking.
    const vector u0 = _mm256_packs_epi32(load(u769->c + n), load(u769->c + n + LANES));
    const vector u1 = _mm256_packs_epi32(load(u3329->c + n), load(u3329->c + n + LANES));
    const vector lift = times(_mm256_sub_epi16(u1, u0), factor_at(&dl_montgomery_crt_factor), p);
    const vector high = centre(lift, &dl_montgomery_3329, p), weights = splat(769 << 16 | 1);
    store(u769->c + n, _mm256_madd_epi16(_mm256_unpacklo_epi16(u0, high), weights));
    store(u769->c + n + LANES, _mm256_madd_epi16(_mm256_unpackhi_epi16(u0, high), weights));
  }
}

DL_SMALL_NTT_FUNCTIONS(769, &dl_montgomery_769)
DL_SMALL_NTT_FUNCTIONS(3329, &dl_montgomery_3329)

const dl_two_prime_kernels dl_avx2_two_primes = {
    {transform_769, transform_challenge_769, multiply_769},
    {transform_3329, transform_challenge_3329, multiply_3329},
    combine,
};
