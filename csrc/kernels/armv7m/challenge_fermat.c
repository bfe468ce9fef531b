// c * s by the Fermat number transform modulo 257, for |c * s| <= 120, on the M4.
//
// The roots of the three widest layers are powers of two, which the barrel shifter applies. The
// others are below 128, so a butterfly needs no reduction: there is one at the end of a pass.
#include "kernels/armv7m/challenge.h"

#if DL_CORTEX_M4

#define DL_BY_LIMBS 0
#include "kernels/armv7m/halfwords.h"
#include "kernels/armv7m/multiply.h"

enum { FERMAT = 257, RECIPROCAL = UINT32_MAX / FERMAT, INVERSE_OF_128 = -2 };

// Within 128 for |word| <= 2^30, and within 129 for any word.
DL_INLINE int32_t reduce(int32_t word) {
  return multiply_subtract(word, rounded_high_product(word, RECIPROCAL), FERMAT);
}

DL_INLINE int32_t reduce_at(int32_t word, size_t n) {
  (void)n;
  return reduce(word);
}

// The first eight of dl_fermat_roots are repeated where the compiler can turn them into shifts.
DL_INLINE int32_t root(dl_place at, size_t index) {
  static const int16_t shifts[] = {1, 16, 4, 64, 2, 32, 8, 128};
  return at.blocks < DL_COUNT(shifts) ? shifts[index] : dl_fermat_roots[index];
}

DL_INLINE void forward_butterfly(int32_t *a, int32_t *b, dl_place at, const void *unused) {
  (void)unused;
  const int32_t product = *b * root(at, dl_root_index(at));
  *b = *a - product;
  *a += product;
}

DL_INLINE void inverse_butterfly(int32_t *a, int32_t *b, dl_place at, const void *unused) {
  (void)unused;
  const int32_t difference = *b - *a;
  *a += *b;
  *b = difference * root(at, dl_mirrored_root_index(at));
}

// From |in| <= 128 to |out| <= 128. Words stay below 2^25 in the first pass and 2^21 in the others.
DL_NOINLINE static void transform(int32_t out[DL_N], const int32_t in[DL_N]) {
  const dl_layers how = {DL_N, false, forward_butterfly, reduce_at, NULL};
  dl_run_layers(how, out, in, 32, 3);
  dl_run_layers(how, out, out, 8, 2);
  dl_run_layers(how, out, out, 2, 2);
}

static void transform_secret(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  (void)eta;
  int32_t s_hat[DL_N];
  transform(s_hat, s->c);
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    out->residue_pairs[i] = pair_bottoms(s_hat[2 * i], s_hat[2 * i + 1]);
  }
}

// The pairs (c0, c1 * r) and (c1, c0) for each residue, of c / 128: the inverse then needs no
// scale.
static void transform_challenge(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta) {
  (void)eta;
  dl_poly spread;
  int32_t *c_hat = spread.c;
  dl_challenge_to_poly(&spread, c, INVERSE_OF_128);
  transform(c_hat, c_hat);
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    const int32_t c0 = c_hat[2 * i], c1 = c_hat[2 * i + 1];
    const int32_t turned = reduce((i % 2 ? -c1 : c1) * dl_fermat_roots[64 + i / 2]);
    out->for_secrets.residues[2 * i] = pair_bottoms(c0, turned);
    out->for_secrets.residues[2 * i + 1] = pair_bottoms(c1, c0);
  }
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                                const dl_prepared_challenge *c, int32_t bound) {
  (void)eta;
  int32_t product[DL_N], failures = 0;
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    const int32_t residue = s->residue_pairs[i];
    product[2 * i] = __smuad(residue, c->for_secrets.residues[2 * i]);
    product[2 * i + 1] = __smuad(residue, c->for_secrets.residues[2 * i + 1]);
  }
  // The first pass reaches 2^15 * 254^2, which is below 2^31. The others stay below 2^28.
  const dl_layers how = {DL_N, true, inverse_butterfly, reduce_at, NULL};
  dl_run_layers(how, product, product, 2, 2);
  dl_run_layers(how, product, product, 8, 2);
  dl_run_layers(how, product, product, 32, 3);
  for (size_t n = 0; n < DL_N; n += 4) {
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      failures = dl_add_and_check(&sum->c[n + i], product[n + i], bound, failures);
    }
  }
  return dl_negative_mask(failures) & 1;
}

const dl_challenge_kernels dl_armv7m_fermat = {transform_secret, transform_challenge,
                                               add_product_exceeds, DL_T0_BY_NTT};

#endif
