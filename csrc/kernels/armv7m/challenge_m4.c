// The M4's products of c and a secret: modulo 257 where they fit, at levels 2 and 5, and modulo
// 769 at level 3. For c * t0, two small transforms would be slower than the 32-bit one.
#include "kernels/armv7m/small.h"

#if DL_CORTEX_M4

static const dl_small_secret_kernels *method(unsigned eta) {
  return eta == 2 ? &dl_armv7m_fermat : &dl_armv7m_packed;
}

static void transform_secret(dl_pspm_table *out, const dl_poly *s, unsigned eta) {
  method(eta)->transform_secret(out, s, eta);
}

static void transform_challenge(dl_challenge_factors *out, const dl_challenge *c, unsigned eta) {
  method(eta)->transform_challenge(out, c, eta);
}

static bool add_product_exceeds(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                                const dl_challenge_factors *c, int32_t bound) {
  return method(eta)->add_product_exceeds(sum, s, eta, c, bound);
}

const dl_small_secret_kernels dl_armv7m_secrets = {transform_secret, transform_challenge,
                                                   add_product_exceeds};

#endif
