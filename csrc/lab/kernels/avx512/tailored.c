// The forward transform of Zheng et al., section V, with Shoup's multiplication after the first
// layer. tables.h has the arithmetic and its bounds.
#include "kernels/avx512/vector.h"
#include "kernels/tables.h"
#include "lab/kernels/methods.h"

enum { REGISTERS = DL_N / LANES, EVEN_LANES = 0x5555, ODD_LANES = 0xaaaa };

// vpmuldq reads even lanes, so the odd lanes' quotients are held in even lanes too.
typedef struct {
  vector value, even_quotient, odd_quotient;
} factor;

// Lane i gets the factor at index + i % period.
DL_INLINE factor factors(const dl_factors *table, size_t index, size_t period) {
  return (factor){load_repeated(table->value + index, period),
                  load_repeated(table->quotient + index, period),
                  load_repeated(table->quotient + index + (period > 1), period)};
}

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

const dl_tailored_kernels dl_avx512_tailored = {ntt, ntt_without_ifma};
