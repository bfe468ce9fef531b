// The M3's challenge products: c * s modulo 769, and c * t0 modulo 769 and 3329 with the Chinese
// remainder theorem. Plantard's arithmetic needs no long multiply.
//
// Words have 32 bits, so no sum needs reducing. A forward transform gives at most 2^12 + 3.5 p,
// which fits a halfword, and an inverse one 64 p. Every reduced product is below 2^29.
#include "kernels/armv7m/challenge.h"

#if !DL_CORTEX_M4

// A copy that stores cannot alias, so that it stays in registers.
typedef struct {
  int32_t p, rounding;
  uint32_t scale;
  const uint32_t *roots;
} field;

DL_INLINE field field_of(const dl_plantard_ring *ring) {
  return (field){ring->p, ring->rounding, ring->scale, ring->roots};
}

// The offset is rounding * p. Adding first leaves a plain multiplication, which is a cycle shorter
// than one that accumulates.
DL_INLINE int32_t reduce(uint32_t t, const field *f) {
  return (((int32_t)t >> 16) + f->rounding) * f->p >> 16;
}

DL_INLINE int32_t multiply(int32_t a, uint32_t factor, const field *f) {
  return reduce((uint32_t)a * factor, f);
}

DL_INLINE void forward_butterfly(int32_t *a, int32_t *b, dl_place at, const void *context) {
  const field *f = context;
  const int32_t product = multiply(*b, f->roots[dl_root_index(at)], f);
  *b = *a - product;
  *a += product;
}

DL_INLINE void inverse_butterfly(int32_t *a, int32_t *b, dl_place at, const void *context) {
  const field *f = context;
  const int32_t difference = *b - *a;
  *a += *b;
  *b = multiply(difference, f->roots[dl_mirrored_root_index(at)], f);
}

DL_NOINLINE static void transform(int32_t out[DL_N], const int32_t in[DL_N],
                                  const dl_plantard_ring *ring) {
  const field f = field_of(ring);
  const dl_layers how = {DL_N, false, forward_butterfly, NULL, &f};
  dl_run_layers(how, out, in, 32, 3);
  dl_run_layers(how, out, out, 8, 2);
  dl_run_layers(how, out, out, 2, 2);
}

static void narrow(int16_t out[DL_N], const int32_t in[DL_N]) {
  for (size_t n = 0; n < DL_N; n++) {
    out[n] = (int16_t)in[n];
  }
}

// c0, c1 and c1 * r for each residue, all times 1 / p, which starts Plantard's reduction.
static void prepare(int32_t out[3 * DL_RESIDUES], const dl_challenge *c,
                    const dl_plantard_ring *ring) {
  dl_poly spread;
  int32_t *c_hat = spread.c;
  dl_challenge_to_poly(&spread, c, 1);
  transform(c_hat, c_hat, ring);
  const field f = field_of(ring);
  const uint32_t p_inverse = ring->p_inverse;
  for (size_t i = 0; i < DL_RESIDUES; i++, out += 3) {
    const int32_t c0 = c_hat[2 * i], c1 = c_hat[2 * i + 1];
    const int32_t turned = multiply(i % 2 ? -c1 : c1, f.roots[64 + i / 2], &f);
    out[0] = (int32_t)((uint32_t)c0 * p_inverse);
    out[1] = (int32_t)((uint32_t)c1 * p_inverse);
    out[2] = (int32_t)((uint32_t)turned * p_inverse);
  }
}

// c * a, before the field's scale.
DL_NOINLINE static void unscaled_product(int32_t out[DL_N], const int16_t a[DL_N],
                                         const int32_t *prepared, const dl_plantard_ring *ring) {
  const field f = field_of(ring);
  const uint32_t *c = (const uint32_t *)prepared;
  for (size_t n = 0; n < DL_N; n += 2, c += 3) {
    const uint32_t a0 = (uint32_t)a[n], a1 = (uint32_t)a[n + 1];
    const int32_t even = reduce(a0 * c[0] + a1 * c[2], &f), odd = reduce(a0 * c[1] + a1 * c[0], &f);
    out[n] = even, out[n + 1] = odd;
  }
  const dl_layers how = {DL_N, true, inverse_butterfly, NULL, &f};
  dl_run_layers(how, out, out, 2, 2);
  dl_run_layers(how, out, out, 8, 2);
  dl_run_layers(how, out, out, 32, 3);
}

static void transform_secret(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  (void)eta;
  int32_t s_hat[DL_N];
  transform(s_hat, s->c, &dl_plantard_769);
  narrow(out->residues, s_hat);
}

static void transform_challenge(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta) {
  (void)eta;
  prepare(out->for_secrets.residues, c, &dl_plantard_769);
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                                const dl_prepared_challenge *c, int32_t bound) {
  (void)eta;
  int32_t product[DL_N], failures = 0;
  unscaled_product(product, s->residues, c->for_secrets.residues, &dl_plantard_769);
  const field f = field_of(&dl_plantard_769);
  for (size_t n = 0; n < DL_N; n++) {
    const int32_t exact = multiply(product[n], f.scale, &f);
    failures = dl_add_and_check(&sum->c[n], exact, bound, failures);
  }
  return dl_negative_mask(failures) & 1;
}

// The transform modulo 769, then the one modulo 3329.
static void transform_t0(dl_prepared_t0 *out, const dl_poly *t0,
                         const dl_transform_kernels *modulo_q) {
  (void)modulo_q;
  int32_t first[DL_N], second[DL_N];
  transform(first, t0->c, &dl_plantard_769);
  transform(second, t0->c, &dl_plantard_3329);
  narrow(out->residues[0], first);
  narrow(out->residues[1], second);
}

// The transform modulo 769 is the one that the secrets used.
static void transform_challenge_for_t0(dl_prepared_challenge *out, const dl_challenge *c,
                                       const dl_transform_kernels *modulo_q) {
  (void)modulo_q;
  prepare(out->for_t0.residues, c, &dl_plantard_3329);
}

static void multiply_t0(dl_poly *out, const dl_prepared_t0 *t0, const dl_prepared_challenge *c,
                        const dl_transform_kernels *modulo_q) {
  (void)modulo_q;
  int32_t second[DL_N];
  unscaled_product(out->c, t0->residues[0], c->for_secrets.residues, &dl_plantard_769);
  unscaled_product(second, t0->residues[1], c->for_t0.residues, &dl_plantard_3329);
  const field f0 = field_of(&dl_plantard_769), f1 = field_of(&dl_plantard_3329);
  for (size_t n = 0; n < DL_N; n++) {
    const int32_t u0 = multiply(out->c[n], f0.scale, &f0);
    const int32_t u1 = multiply(second[n], f1.scale, &f1);
    // |c * t0| <= 60 * 2^12, far below 769 * 3329 / 2, so this is the product itself.
    const int32_t u = u0 + multiply(u1 - u0, dl_plantard_crt_factor, &f1) * f0.p;
    out->c[n] = u + (DL_Q & dl_negative_mask(u));
  }
}

const dl_challenge_kernels dl_armv7m_challenge = {transform_secret,           transform_challenge,
                                                  add_product_exceeds,        transform_t0,
                                                  transform_challenge_for_t0, multiply_t0};

#endif
