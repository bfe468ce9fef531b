// The M4's challenge group. c * s is taken modulo 257 where it fits, at levels 2 and 5, and modulo
// 769 at level 3. For c * t0, two small transforms would be slower than the 32-bit one. The M3's
// group is all in challenge_plantard.c.
#include "kernels/armv7m/challenge.h"

#if DL_CORTEX_M4

static const dl_challenge_kernels *method(unsigned eta) {
  return eta == 2 ? &dl_armv7m_fermat : &dl_armv7m_packed;
}

static void prepare_secret(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  method(eta)->prepare_secret(out, s, eta);
}

static void prepare_for_secrets(dl_prepared_challenge *out, const dl_challenge *c, unsigned eta) {
  method(eta)->prepare_for_secrets(out, c, eta);
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                                const dl_prepared_challenge *c, int32_t bound) {
  return method(eta)->add_product_exceeds(sum, s, eta, c, bound);
}

const dl_challenge_kernels dl_armv7m_challenge = {prepare_secret, prepare_for_secrets,
                                                  add_product_exceeds, DL_T0_BY_NTT};

#endif
