// The transforms in two passes of three and five layers, each on eight vectors at a time.
// tables.h has the order of the butterflies.
#include "kernels/neon/vector.h"
#include "kernels/tables.h"

// Barrett multiplication. With quotient = round(value * 2^31 / q), sqrdmulh finds the multiple of q
// to take away, which leaves |a * value mod q| <= q * (1 / 2 + |a| / 2^32). No value here passes
// 32 q, so that is below 0.57 q.
typedef struct {
  uint32x4_t value; // Its products wrap, which gcc allows only of unsigned vectors.
  vector quotient;
} factor;

// The tables' quotients have one bit more. Multiplications set the pace, so the shift is free.
DL_INLINE factor make_factor(vector value, vector quotient) {
  return (factor){as_unsigned(value), vrshrq_n_s32(quotient, 1)};
}

DL_INLINE factor four_factors(const dl_factors *table, size_t index) {
  return make_factor(load(table->value + index), load(table->quotient + index));
}

DL_INLINE vector reduce(uint32x4_t product, vector multiple) {
  return vmlsq_s32(as_signed(product), multiple, splat(DL_Q));
}

DL_INLINE vector multiply(vector a, factor f) {
  return reduce(vmulq_u32(as_unsigned(a), f.value), vqrdmulhq_s32(a, f.quotient));
}

// a and b become a + term and a - term.
DL_INLINE void add_and_subtract(vector *a, vector *b, vector term) {
  *b = sub(*a, term);
  *a = add(*a, term);
}

DL_INLINE void butterfly(vector *a, vector *b, factor f) {
  add_and_subtract(a, b, multiply(*b, f));
}

// The same with one lane of f for all four. The instructions need the lane as a literal.
#define BUTTERFLY_BY_LANE(a, b, f, lane)                                                           \
  add_and_subtract(a, b,                                                                           \
                   reduce(vmulq_laneq_u32(as_unsigned(*(b)), (f).value, lane),                     \
                          vqrdmulhq_laneq_s32(*(b), (f).quotient, lane)))

DL_INLINE void interleave(vector *a, vector *b) {
  const vector low = vzip1q_s32(*a, *b);
  *b = vzip2q_s32(*a, *b);
  *a = low;
}

// Transposes the four vectors that are `apart`.
DL_INLINE void transpose(vector *v, size_t apart) {
  interleave(&v[0], &v[2 * apart]);
  interleave(&v[apart], &v[3 * apart]);
  interleave(&v[0], &v[apart]);
  interleave(&v[2 * apart], &v[3 * apart]);
}

// Three forward layers across eight vectors, which are the block whose root is at `index`.
DL_INLINE void forward_layers(vector v[8], size_t index) {
  const factor one = four_factors(&dl_forward_roots, index);
  const factor two = four_factors(&dl_forward_roots, 2 * index);
  const factor four = four_factors(&dl_forward_roots, 4 * index);
  DL_UNROLL for (size_t i = 0; i < 4; i++) { BUTTERFLY_BY_LANE(&v[i], &v[i + 4], one, 0); }
  DL_UNROLL for (size_t i = 0; i < 2; i++) {
    BUTTERFLY_BY_LANE(&v[i], &v[i + 2], two, 0);
    BUTTERFLY_BY_LANE(&v[i + 4], &v[i + 6], two, 1);
  }
  BUTTERFLY_BY_LANE(&v[0], &v[1], four, 0);
  BUTTERFLY_BY_LANE(&v[2], &v[3], four, 1);
  BUTTERFLY_BY_LANE(&v[4], &v[5], four, 2);
  BUTTERFLY_BY_LANE(&v[6], &v[7], four, 3);
}

// Distances 2 and 1 in four vectors, which are the blocks whose roots start at `index`.
DL_INLINE void finish_forward(int32_t *out, vector v[4], size_t index) {
  transpose(v, 1);
  const factor outer = four_factors(&dl_forward_roots, index);
  butterfly(&v[0], &v[2], outer);
  butterfly(&v[1], &v[3], outer);
  const int32x4x2_t values = vld2q_s32(dl_forward_roots.value + 2 * index);
  const int32x4x2_t quotients = vld2q_s32(dl_forward_roots.quotient + 2 * index);
  butterfly(&v[0], &v[1], make_factor(values.val[0], quotients.val[0]));
  butterfly(&v[2], &v[3], make_factor(values.val[1], quotients.val[1]));
  vst4q_s32(out, ((int32x4x4_t){{v[0], v[1], v[2], v[3]}}));
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  vector v[8];
  // Distances 128, 64 and 32.
  DL_NO_UNROLL for (size_t n = 0; n < 32; n += LANES) {
    DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = load(in->c + n + 32 * i); }
    forward_layers(v, 1);
    DL_UNROLL for (size_t i = 0; i < 8; i++) { store(out->c + n + 32 * i, v[i]); }
  }
  // Distances 16 to 1.
  DL_NO_UNROLL for (size_t block = 0; block < 8; block++) {
    int32_t *c = out->c + 32 * block;
    DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = load(c + LANES * i); }
    forward_layers(v, 8 + block);
    finish_forward(c, v, 64 + 8 * block);
    finish_forward(c + 16, v + 4, 68 + 8 * block);
  }
}

// Four 64-bit sums, divided by 2^32 modulo q.
DL_INLINE vector montgomery_reduce(int64x2_t low, int64x2_t high) {
  const vector words = vuzp1q_s32(vreinterpretq_s32_s64(low), vreinterpretq_s32_s64(high));
  const vector multiple = as_signed(vmulq_n_u32(as_unsigned(words), DL_Q_INVERSE)), q = splat(DL_Q);
  low = vmlsl_s32(low, vget_low_s32(multiple), vget_low_s32(q));
  high = vmlsl_high_s32(high, multiple, q);
  return vuzp2q_s32(vreinterpretq_s32_s64(low), vreinterpretq_s32_s64(high));
}

// The dot product at 32 coefficients from n on.
DL_INLINE void dot(vector v[8], const dl_ntt_poly *a, const dl_ntt_poly *b, size_t count,
                   size_t n) {
  const int32_t *left = a->c + n, *right = b->c + n;
  int64x2_t low[8], high[8];
  DL_UNROLL for (size_t i = 0; i < 8; i++) {
    const vector x = load(left + LANES * i), y = load(right + LANES * i);
    low[i] = vmull_s32(vget_low_s32(x), vget_low_s32(y));
    high[i] = vmull_high_s32(x, y);
  }
  DL_NO_UNROLL for (size_t j = 1; j < count; j++) {
    left = a[j].c + n, right = b[j].c + n;
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      const vector x = load(left + LANES * i), y = load(right + LANES * i);
      low[i] = vmlal_s32(low[i], vget_low_s32(x), vget_low_s32(y));
      high[i] = vmlal_high_s32(high[i], x, y);
    }
  }
  DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = montgomery_reduce(low[i], high[i]); }
}

// Distances 1, 2 and 4, where 7 of the 12 butterflies have the factor 1.
DL_INLINE void start_inverse(vector v[8]) {
  const factor two = four_factors(&dl_inverse_roots, 0), four = four_factors(&dl_inverse_roots, 4);
  DL_UNROLL for (size_t h = 0; h < 2; h++) {
    transpose(v + h, 2); // v[2 * j + h] holds position 4 * h + j of four blocks of eight.
    add_and_subtract(&v[h], &v[h + 2], v[h + 2]);
    add_and_subtract(&v[h + 4], &v[h + 6], v[h + 6]);
    add_and_subtract(&v[h], &v[h + 4], v[h + 4]);
    BUTTERFLY_BY_LANE(&v[h + 2], &v[h + 6], two, 3);
  }
  add_and_subtract(&v[0], &v[1], v[1]);
  BUTTERFLY_BY_LANE(&v[2], &v[3], four, 1);
  BUTTERFLY_BY_LANE(&v[4], &v[5], four, 2);
  BUTTERFLY_BY_LANE(&v[6], &v[7], four, 3);
  transpose(v, 2);
  transpose(v + 1, 2);
}

// An inverse layer across eight vectors, where v[i] holds the coefficients from n + i * stride on.
DL_INLINE void inverse_layer(vector v[8], size_t apart, size_t stride, size_t n) {
  DL_UNROLL for (size_t position = 0; position < apart; position++) {
    const factor f = four_factors(&dl_inverse_roots, stride * (apart + position) + n);
    DL_UNROLL for (size_t i = position; i < 8; i += 2 * apart) {
      butterfly(&v[i], &v[i + apart], f);
    }
  }
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  vector v[8];
  // The dot product, and distances 1 to 16.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += 32) {
    dot(v, a, b, count, n);
    start_inverse(v);
    inverse_layer(v, 2, LANES, 0);
    inverse_layer(v, 4, LANES, 0);
    DL_UNROLL for (size_t i = 0; i < 8; i++) { store(out->c + n + LANES * i, v[i]); }
  }
  // Distances 32, 64 and 128, and the scaling.
  DL_NO_UNROLL for (size_t n = 0; n < 32; n += LANES) {
    DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = load(out->c + n + 32 * i); }
    inverse_layer(v, 1, 32, n);
    inverse_layer(v, 2, 32, n);
    inverse_layer(v, 4, 32, n);
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      const vector scaled = multiply(v[i], four_factors(&dl_inverse_scales, n + 32 * i));
      store(out->c + n + 32 * i, lift_negatives(scaled));
    }
  }
}

const dl_transform_kernels dl_neon_transform = {ntt, inverse_ntt_of_dot};
