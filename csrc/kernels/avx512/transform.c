// The transforms with the whole polynomial in sixteen registers and all eight layers merged.
// tables.h has the arithmetic and its bounds.
#include "kernels/avx512/vector.h"
#include "kernels/tables.h"

enum { REGISTERS = DL_N / LANES, EVEN_LANES = 0x5555, ODD_LANES = 0xaaaa };

// vpmuldq reads even lanes, so the odd lanes' quotients are held in even lanes too.
typedef struct {
  vector value, even_quotient, odd_quotient;
} factor;

// `period` numbers, repeated to fill a vector.
DL_INLINE vector load_repeated(const int32_t *from, size_t period) {
  const void *bytes = from;
  return period == 1   ? splat(*from)
         : period == 2 ? _mm512_broadcastq_epi64(_mm_loadl_epi64(bytes))
         : period == 4 ? _mm512_broadcast_i32x4(_mm_loadu_si128(bytes))
         : period == 8 ? _mm512_broadcast_i64x4(_mm256_loadu_si256(bytes))
                       : load(bytes);
}

// Lane i gets the factor at index + i % period.
DL_INLINE factor factors(const dl_factors *table, size_t index, size_t period) {
  return (factor){load_repeated(table->value + index, period),
                  load_repeated(table->quotient + index, period),
                  load_repeated(table->quotient + index + (period > 1), period)};
}

DL_INLINE vector odd_lanes(vector a) { return _mm512_shuffle_epi32(a, _MM_PERM_DDBB); }

// gcc would turn a multiplication by the constant into four slower shifts and additions.
DL_INLINE vector hidden_q(void) {
  int32_t q = DL_Q;
  DL_OPAQUE(q);
  return splat(q);
}

DL_INLINE vector multiply(vector a, factor f) {
  const vector even = _mm512_mul_epi32(a, f.even_quotient);
  const vector odd = _mm512_mul_epi32(odd_lanes(a), f.odd_quotient);
  const vector quotient = _mm512_mask_shuffle_epi32(odd, EVEN_LANES, even, _MM_PERM_DDBB);
  return sub(_mm512_mullo_epi32(a, f.value), _mm512_mullo_epi32(quotient, hidden_q()));
}

DL_INLINE void add_and_subtract(vector *a, vector *b) {
  const vector sum = add(*a, *b);
  *b = sub(*a, *b);
  *a = sum;
}

DL_INLINE void butterfly(vector *a, vector *b, factor f) {
  *b = multiply(*b, f);
  add_and_subtract(a, b);
}

// The index of the first register of butterfly i, when its two are `apart`.
DL_INLINE size_t first_of(size_t i, size_t apart) { return i / apart * 2 * apart + i % apart; }

// Shuffles the 32 lanes of a and b: a takes those at `order`, b those `step` further on.
DL_INLINE void shuffle_pair(vector *a, vector *b, vector order, int32_t step) {
  const vector first = _mm512_permutex2var_epi32(*a, order, *b);
  *b = _mm512_permutex2var_epi32(*a, add(order, splat(step)), *b);
  *a = first;
}

// The tailored reduction, z - (z >> 23) * q, right in the low 32 bits of each 64-bit lane. Since
// q = 2^23 - 2^13 + 1, that is (z mod 2^23) + (z >> 23) * (2^13 - 1).
DL_INLINE vector reduce_tailored(vector z, bool ifma) {
  const vector high = _mm512_srli_epi64(z, 23);
  return ifma ? _mm512_madd52lo_epu64(z, high, _mm512_set1_epi64(((int64_t)1 << 52) - DL_Q))
              : _mm512_sub_epi64(z, _mm512_mul_epi32(high, splat(DL_Q)));
}

// The first layer's root is -3572223, below 2^21.8. Each later layer adds at most 1.125 q.
//   bits <= 2:  the product is below 2^23.8 as it stands.
//   bits <= 13: tailored, it is below 37 million, and the output below 98 million < 2^27.
//   bits <= 17: tailored, it is below 466 million, and the output below 533 million < 2^29.
DL_INLINE void first_layer(vector v[REGISTERS], unsigned bits, bool ifma) {
  const factor root = factors(&dl_forward_roots, 1, 1);
  vector *upper = v + REGISTERS / 2;
  if (bits <= DL_LAZY_BITS) {
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      upper[i] = _mm512_mullo_epi32(upper[i], root.value);
    }
  } else if (bits <= DL_TAILORED_BITS) {
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      const vector even = reduce_tailored(_mm512_mul_epi32(upper[i], root.value), ifma);
      const vector odd = reduce_tailored(_mm512_mul_epi32(odd_lanes(upper[i]), root.value), ifma);
      upper[i] = _mm512_mask_shuffle_epi32(even, ODD_LANES, odd, _MM_PERM_CCAA);
    }
  } else {
    DL_UNROLL for (size_t i = 0; i < 8; i++) { upper[i] = multiply(upper[i], root); }
  }
  DL_UNROLL for (size_t i = 0; i < 8; i++) { add_and_subtract(&v[i], &upper[i]); }
}

DL_INLINE void forward(dl_ntt_poly *out, const dl_poly *in, unsigned bits, bool ifma) {
  vector v[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { v[i] = load(in->c + LANES * i); }
  first_layer(v, bits, ifma);
  // Distances 64, 32 and 16 lie between registers.
  DL_UNROLL for (size_t layer = 1; layer < 4; layer++) {
    const size_t apart = 8 >> layer;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      vector *a = &v[first_of(i, apart)];
      butterfly(a, a + apart, factors(&dl_forward_roots, 8 / apart + i / apart, 1));
    }
  }
  // Each riffle of a pair halves the distance between its registers, and doubles the number of
  // blocks that alternate along the lanes. The fifth restores the order.
  const vector riffle = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  DL_UNROLL for (size_t layer = 1; layer <= 4; layer++) {
    const size_t blocks = (size_t)1 << layer;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      shuffle_pair(&v[2 * i], &v[2 * i + 1], riffle, 8);
      butterfly(&v[2 * i], &v[2 * i + 1], factors(&dl_forward_roots, (8 + i) * blocks, blocks));
    }
  }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) {
    shuffle_pair(&v[i], &v[i + 1], riffle, 8);
    store(out->c + LANES * i, v[i]);
    store(out->c + LANES * (i + 1), v[i + 1]);
  }
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  forward(out, in, bits, true);
}

static void ntt_without_ifma(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  forward(out, in, bits, false);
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
  const factor roots = factors(&dl_inverse_roots, (size_t)1 << layer, LANES);
  if (layer == 4) {
    return roots;
  }
  const vector position = _mm512_srlv_epi32(lane_numbers(), splat(4 - (int32_t)layer));
  const vector quotient = _mm512_permutexvar_epi32(position, roots.even_quotient);
  return (factor){_mm512_permutexvar_epi32(position, roots.value), quotient, quotient};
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
  v[0] = add(v[0], splat(DL_INVERSE_BIAS));
  v[1] = add(v[1], splat(DL_INVERSE_BIAS));
  // Distances 32, 64 and 128.
  DL_UNROLL for (size_t layer = 1; layer < 4; layer++) {
    const size_t apart = (size_t)1 << layer;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      vector *first = &v[first_of(i, apart)];
      butterfly(first, first + apart,
                factors(&dl_inverse_roots, LANES * (apart + i % apart), LANES));
    }
  }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    const vector scaled = multiply(v[i], factors(&dl_inverse_scales, LANES * i, LANES));
    store(out->c + LANES * i, reduce_once(scaled));
  }
}

const dl_transform_kernels dl_avx512_transform = {ntt, inverse_ntt_of_dot};
const dl_transform_kernels dl_avx512_transform_without_ifma = {ntt_without_ifma,
                                                               inverse_ntt_of_dot};
