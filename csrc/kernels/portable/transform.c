// The transforms, two layers to a pass. tables.h has the arithmetic and its bounds.
#include "kernels/portable/portable.h"
#include "kernels/tables.h"
#include "support/secrets.h"

typedef struct {
  int32_t value, quotient;
} factor;

DL_INLINE factor factor_at(const dl_factors *table, size_t index) {
  return (factor){table->value[index], table->quotient[index]};
}

DL_INLINE int32_t multiply(int32_t a, factor f) {
  const uint32_t quotient = (uint32_t)((int64_t)a * f.quotient >> 32);
  return (int32_t)((uint32_t)a * (uint32_t)f.value - quotient * DL_Q);
}

DL_INLINE void butterfly(int32_t *a, int32_t *b, factor f) {
  const int32_t product = multiply(*b, f);
  *b = *a - product;
  *a += product;
}

// x / 2^32 modulo q, within |x| / 2^32 + q / 2.
DL_INLINE int32_t montgomery_reduce(int64_t x) {
  const int32_t multiple = (int32_t)((uint32_t)x * DL_Q_INVERSE);
  return (int32_t)((x - (int64_t)multiple * DL_Q) >> 32);
}

// The layers with distances 2 * d and d.
DL_INLINE void forward_layers(int32_t *out, const int32_t *in, size_t d) {
  for (size_t start = 0, m = DL_N / 4 / d; start < DL_N; start += 4 * d, m++) {
    const factor outer = factor_at(&dl_forward_roots, m);
    const factor left = factor_at(&dl_forward_roots, 2 * m);
    const factor right = factor_at(&dl_forward_roots, 2 * m + 1);
    for (size_t j = start; j < start + d; j++) {
      int32_t v[4] = {in[j], in[j + d], in[j + 2 * d], in[j + 3 * d]};
      butterfly(&v[0], &v[2], outer);
      butterfly(&v[1], &v[3], outer);
      butterfly(&v[0], &v[1], left);
      butterfly(&v[2], &v[3], right);
      out[j] = v[0], out[j + d] = v[1], out[j + 2 * d] = v[2], out[j + 3 * d] = v[3];
    }
  }
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  forward_layers(out->c, in->c, 64);
  forward_layers(out->c, out->c, 16);
  forward_layers(out->c, out->c, 4);
  forward_layers(out->c, out->c, 1);
}

// The layers with distances d and 2 * d.
DL_INLINE void inverse_layers(int32_t *c, size_t d) {
  for (size_t position = 0; position < d; position++) {
    const factor inner = factor_at(&dl_inverse_roots, d + position);
    const factor left = factor_at(&dl_inverse_roots, 2 * d + position);
    const factor right = factor_at(&dl_inverse_roots, 3 * d + position);
    for (size_t j = position; j < DL_N; j += 4 * d) {
      int32_t v[4] = {c[j], c[j + d], c[j + 2 * d], c[j + 3 * d]};
      butterfly(&v[0], &v[1], inner);
      butterfly(&v[2], &v[3], inner);
      butterfly(&v[0], &v[2], left);
      butterfly(&v[1], &v[3], right);
      c[j] = v[0], c[j + d] = v[1], c[j + 2 * d] = v[2], c[j + 3 * d] = v[3];
    }
  }
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  int32_t *c = out->c;
  // The dot product, and the first two layers, where only one factor is not 1.
  for (size_t n = 0; n < DL_N; n += 4) {
    int64_t sums[4] = {0};
    for (unsigned j = 0; j < count; j++) {
      DL_UNROLL for (size_t i = 0; i < 4; i++) {
        sums[i] += (int64_t)a[j].c[n + i] * b[j].c[n + i];
      }
    }
    int32_t v[4];
    DL_UNROLL for (size_t i = 0; i < 4; i++) { v[i] = montgomery_reduce(sums[i]); }
    c[n] = (v[0] + v[1]) + (v[2] + v[3]);
    c[n + 2] = (v[0] + v[1]) - (v[2] + v[3]);
    c[n + 1] = v[0] - v[1];
    c[n + 3] = v[2] - v[3];
    butterfly(&c[n + 1], &c[n + 3], factor_at(&dl_inverse_roots, 3));
  }
  c[0] += DL_INVERSE_BIAS, c[1] += DL_INVERSE_BIAS, c[2] += DL_INVERSE_BIAS,
      c[3] += DL_INVERSE_BIAS;
  inverse_layers(c, 4);
  inverse_layers(c, 16);
  inverse_layers(c, 64);
  for (size_t n = 0; n < DL_N; n++) {
    const int32_t r = multiply(c[n], factor_at(&dl_inverse_scales, n)) - DL_Q;
    c[n] = r + (DL_Q & dl_negative_mask(r));
  }
}

const dl_transform_kernels dl_portable_transform = {ntt, inverse_ntt_of_dot};
