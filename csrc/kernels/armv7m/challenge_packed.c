// c * s modulo 769 by Plantard's arithmetic on packed halfwords, on the M4.
//
// A word holds the coefficients 2 i and 2 i + 1, which meet the same root in all seven layers.
#include "kernels/armv7m/challenge.h"

#if DL_CORTEX_M4

#include "kernels/armv7m/halfwords.h"

enum { PRIME = 769, OFFSET = 1 << 15 };

// Both halves, within 385.
DL_INLINE int32_t multiply(int32_t pair, uint32_t factor) {
  return pair_tops(__smlabb(times_bottom((int32_t)factor, pair), PRIME, OFFSET),
                   __smlabb(times_top((int32_t)factor, pair), PRIME, OFFSET));
}

// Plantard's reduction of x, in the top half.
DL_INLINE int32_t reduce(int32_t x) {
  return __smlatb((int32_t)((uint32_t)x * dl_plantard_769.p_inverse), PRIME, OFFSET);
}

DL_INLINE void forward_butterfly(int32_t *a, int32_t *b, dl_place at, const void *unused) {
  (void)unused;
  const int32_t product = multiply(*b, dl_plantard_769.roots[dl_root_index(at)]);
  *b = __ssub16(*a, product);
  *a = __sadd16(*a, product);
}

DL_INLINE void inverse_butterfly(int32_t *a, int32_t *b, dl_place at, const void *unused) {
  (void)unused;
  const int32_t difference = __ssub16(*b, *a);
  *a = __sadd16(*a, *b);
  *b = multiply(difference, dl_plantard_769.roots[dl_mirrored_root_index(at)]);
}

// Adds at most 7 * 385 to the largest coefficient.
DL_NOINLINE static void transform(int32_t out[DL_RESIDUES], const int32_t in[DL_N]) {
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    out[i] = pair_bottoms(in[2 * i], in[2 * i + 1]);
  }
  const dl_layers how = {DL_RESIDUES, false, forward_butterfly, NULL, NULL};
  dl_run_layers(how, out, out, 16, 3);
  dl_run_layers(how, out, out, 4, 2);
  dl_run_layers(how, out, out, 1, 2);
}

static void transform_secret(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  (void)eta;
  transform(out->residue_pairs, s->c);
}

// The pairs (c0, c1 * r) and (c1, c0) for each residue.
static void transform_challenge(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta) {
  (void)eta;
  dl_poly spread;
  int32_t *c_hat = spread.c;
  dl_challenge_to_poly(&spread, c, 1);
  transform(c_hat, c_hat);
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    const uint32_t root = dl_plantard_769.roots[64 + i / 2];
    const int32_t c1 = c_hat[i] >> 16;
    out->for_secrets.residues[2 * i] = pair_bottoms(c_hat[i], multiply(c1, i % 2 ? -root : root));
    out->for_secrets.residues[2 * i + 1] = pair_bottoms(c1, c_hat[i]);
  }
}

// After two layers, one word in four is a sum of four and the others are within 2 * 385. Once that
// one is reduced, five more doublings fit a halfword. Root 0 is the factor 1.
DL_INLINE int32_t reduce_sums(int32_t pair, size_t n) {
  return n % 4 == 0 ? multiply(pair, dl_plantard_769.roots[0]) : pair;
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                                const dl_prepared_challenge *c, int32_t bound) {
  (void)eta;
  int32_t product[DL_RESIDUES], failures = 0;
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    const int32_t residue = s->residue_pairs[i];
    product[i] = pair_tops(reduce(__smuad(residue, c->for_secrets.residues[2 * i])),
                           reduce(__smuad(residue, c->for_secrets.residues[2 * i + 1])));
  }
  dl_layers how = {DL_RESIDUES, true, inverse_butterfly, reduce_sums, NULL};
  dl_run_layers(how, product, product, 1, 2);
  how.finish = NULL;
  dl_run_layers(how, product, product, 4, 2);
  dl_run_layers(how, product, product, 16, 3);
  for (size_t i = 0; i < DL_RESIDUES; i++) {
    const int32_t exact = multiply(product[i], dl_plantard_769.scale);
    failures = dl_add_and_check(&sum->c[2 * i], (int16_t)exact, bound, failures);
    failures = dl_add_and_check(&sum->c[2 * i + 1], exact >> 16, bound, failures);
  }
  return dl_negative_mask(failures) & 1;
}

const dl_challenge_kernels dl_armv7m_packed = {transform_secret, transform_challenge,
                                               add_product_exceeds, DL_T0_BY_NTT};

#endif
