// The transforms modulo 769 and 3329, with Plantard arithmetic. Coefficients take 32 bits while
// they are worked on, so no sum needs a reduction.
#include "kernels/small_tables.h"
#include "lab/kernels/portable/methods.h"

// A copy of the ring's numbers that no store can alias.
typedef struct {
  int16_t p, rounding;
} modulus;

DL_INLINE modulus modulus_of(const dl_plantard_ring *ring) {
  return (modulus){(int16_t)ring->p, (int16_t)ring->rounding};
}

// From x * p^-1 mod 2^32 to x / -2^32 mod+- p. Takes |x| < 2^30.
DL_INLINE int32_t reduce(uint32_t x, modulus m) {
  return (((int32_t)x >> 16) + m.rounding) * m.p >> 16;
}

DL_INLINE int32_t times(int32_t a, uint32_t factor, modulus m) {
  return reduce((uint32_t)a * factor, m);
}

// Each layer adds p / 2, so the output is within 2^12 + 3.5 p < 2^14.
static void forward(const dl_plantard_ring *ring, int32_t *c) {
  const modulus m = modulus_of(ring);
  DL_UNROLL for (unsigned layer = 0; layer < 7; layer++) {
    const size_t d = DL_N / 2 >> layer;
    for (size_t block = 0; block < 1u << layer; block++) {
      const uint32_t root = ring->roots[(1u << layer) + block];
      for (int32_t *a = c + 2 * d * block, *end = a + d; a < end; a++) {
        const int32_t product = times(a[d], root, m);
        a[d] = *a - product;
        *a += product;
      }
    }
  }
}

// Sums double from p / 2 to 64 p, and 64 p * p / 2 < 2^29.
static void inverse(const dl_plantard_ring *ring, int32_t *c) {
  const modulus m = modulus_of(ring);
  DL_UNROLL for (unsigned step = 0; step < 7; step++) {
    const size_t d = 2u << step, blocks = DL_N / 2 / d;
    for (size_t block = 0; block < blocks; block++) {
      const uint32_t root = ring->roots[2 * blocks - 1 - block];
      for (int32_t *a = c + 2 * d * block, *end = a + d; a < end; a++) {
        const int32_t difference = a[d] - *a;
        *a += a[d];
        a[d] = times(difference, root, m);
      }
    }
  }
  const uint32_t scale = ring->scale;
  for (size_t n = 0; n < DL_N; n++) {
    c[n] = times(c[n], scale, m);
  }
}

static void transform(const dl_plantard_ring *ring, dl_small_ntt_poly *out, const dl_poly *a) {
  dl_poly wide = *a;
  forward(ring, wide.c);
  for (size_t n = 0; n < DL_N; n++) {
    out->c[n] = (int16_t)wide.c[n];
  }
}

// Asymmetric multiplication: the products with the roots and with p^-1 are made once for each c.
static void transform_challenge(const dl_plantard_ring *ring, dl_small_challenge *out, dl_poly *c) {
  const modulus m = modulus_of(ring);
  forward(ring, c->c);
  for (size_t i = 0; i < DL_N / 2; i++) {
    const int32_t twisted = times(c->c[2 * i + 1], ring->roots[64 + i / 2], m);
    out->words[0][i] = (uint32_t)c->c[2 * i] * ring->p_inverse;
    out->words[1][i] = (uint32_t)c->c[2 * i + 1] * ring->p_inverse;
    out->words[2][i] = (uint32_t)(i % 2 ? -twisted : twisted) * ring->p_inverse;
  }
}

// Two products of factors below 2^14 stay below 2^29.
static void multiply(const dl_plantard_ring *ring, dl_poly *product, const dl_small_ntt_poly *a,
                     const dl_small_challenge *c) {
  const modulus m = modulus_of(ring);
  for (size_t i = 0; i < DL_N / 2; i++) {
    const uint32_t a0 = (uint32_t)a->c[2 * i], a1 = (uint32_t)a->c[2 * i + 1];
    product->c[2 * i] = reduce(a0 * c->words[0][i] + a1 * c->words[2][i], m);
    product->c[2 * i + 1] = reduce(a0 * c->words[1][i] + a1 * c->words[0][i], m);
  }
  inverse(ring, product->c);
}

static void combine(dl_poly *u769, const dl_poly *u3329) {
  const modulus m = modulus_of(&dl_plantard_3329);
  for (size_t n = 0; n < DL_N; n++) {
    u769->c[n] += 769 * times(u3329->c[n] - u769->c[n], dl_plantard_crt_factor, m);
  }
}

DL_SMALL_NTT_FUNCTIONS(769, &dl_plantard_769)
DL_SMALL_NTT_FUNCTIONS(3329, &dl_plantard_3329)

const dl_two_prime_kernels dl_portable_two_primes = {
    {transform_769, transform_challenge_769, multiply_769},
    {transform_3329, transform_challenge_3329, multiply_3329},
    combine,
};
