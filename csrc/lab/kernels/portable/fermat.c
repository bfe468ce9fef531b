// The Fermat transform modulo 257. Since 2^8 = -1, a reduction is a subtraction, and the roots of
// the three outer layers are shifts.
#include "kernels/small_tables.h"
#include "lab/kernels/portable/methods.h"
#include "support/secrets.h"

// Congruent to x, and within |x| / 256 + 256.
DL_INLINE int32_t fold(int32_t x) { return (x & 255) - (x >> 8); }

// Three layers on eight coefficients. The factors are dl_fermat_roots 1 to 7.
DL_INLINE void outer_layers(int32_t v[8], bool forward) {
  static const int32_t roots[8] = {1, 16, 4, 64, 2, 32, 8, 128};
  DL_UNROLL for (unsigned step = 0; step < 3; step++) {
    const size_t d = forward ? 4u >> step : 1u << step, blocks = 4 / d;
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      int32_t *a = &v[i / d * 2 * d + i % d];
      const int32_t b = forward ? a[d] * roots[blocks + i / d] : a[d];
      a[d] = forward ? *a - b : (b - *a) * roots[2 * blocks - 1 - i / d];
      *a += b;
    }
  }
}

// 2^12 grows to 2^30 in the outer layers, folds to 10^4, and grows to 2^16. The output is within
// 2^9.
static void forward(int32_t *c) {
  for (size_t n = 0; n < 32; n++) {
    int32_t v[8];
    DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = c[n + 32 * i]; }
    outer_layers(v, true);
    DL_UNROLL for (size_t i = 0; i < 8; i++) { c[n + 32 * i] = fold(fold(v[i])); }
  }
  DL_UNROLL for (unsigned step = 0; step < 4; step++) {
    const size_t d = 16u >> step, blocks = DL_N / 2 / d;
    for (size_t block = 0; block < blocks; block++) {
      for (int32_t *low = c + 2 * d * block, *high = low + d, i = 0; i < (int32_t)d; i++) {
        const int32_t product = fold(high[i] * dl_fermat_roots[blocks + block]);
        high[i] = low[i] - product;
        low[i] += product;
      }
    }
  }
  for (size_t n = 0; n < DL_N; n++) {
    c[n] = fold(c[n]);
  }
}

// 2400 doubles four times, folds to 410, and grows by 2^20 in the outer layers.
static void inverse(int32_t *c) {
  DL_UNROLL for (unsigned step = 0; step < 4; step++) {
    const size_t d = 2u << step, blocks = DL_N / 2 / d;
    for (size_t block = 0; block < blocks; block++) {
      for (int32_t *low = c + 2 * d * block, *high = low + d, i = 0; i < (int32_t)d; i++) {
        const int32_t difference = high[i] - low[i];
        low[i] += high[i];
        high[i] = fold(difference * dl_fermat_roots[2 * blocks - 1 - block]);
      }
    }
  }
  DL_MUST_BE_OPAQUE int sign = 31;
  DL_OPAQUE(sign); // Hides the comparison below from the compiler.
  for (size_t n = 0; n < 32; n++) {
    int32_t v[8];
    DL_UNROLL for (size_t i = 0; i < 8; i++) { v[i] = fold(c[n + 32 * i]); }
    outer_layers(v, false);
    DL_UNROLL for (size_t i = 0; i < 8; i++) {
      // 1 / 128 is -2. Four folds leave [-1, 256].
      const int32_t raised = fold(fold(fold(fold(128 - 2 * v[i]))));
      c[n + 32 * i] = raised + (257 & raised >> sign) - 128;
    }
  }
}

static void transform(dl_small_ntt_poly *out, const dl_poly *a) {
  dl_poly wide = *a;
  forward(wide.c);
  for (size_t n = 0; n < DL_N; n++) {
    out->c[n] = (int16_t)wide.c[n];
  }
}

static void transform_challenge(dl_small_challenge *out, dl_poly *c) {
  forward(c->c);
  for (size_t i = 0; i < DL_N / 2; i++) {
    const int32_t twisted = fold(c->c[2 * i + 1] * dl_fermat_roots[64 + i / 2]);
    out->halves[0][0][i] = (int16_t)c->c[2 * i];
    out->halves[1][0][i] = (int16_t)c->c[2 * i + 1];
    out->halves[2][0][i] = (int16_t)(i % 2 ? -twisted : twisted);
  }
}

static void multiply(dl_poly *product, const dl_small_ntt_poly *a, const dl_small_challenge *c) {
  for (size_t i = 0; i < DL_N / 2; i++) {
    const int32_t a0 = a->c[2 * i], a1 = a->c[2 * i + 1];
    product->c[2 * i] = fold(a0 * c->halves[0][0][i] + a1 * c->halves[2][0][i]);
    product->c[2 * i + 1] = fold(a0 * c->halves[1][0][i] + a1 * c->halves[0][0][i]);
  }
  inverse(product->c);
}

const dl_small_ntt_kernels dl_portable_mod257 = {transform, transform_challenge, multiply};
