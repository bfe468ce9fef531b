// Byte-lane PSPM: the whole product sits in sixteen registers, and a term costs sixteen additions.
#include "kernels/challenge.h"
#include "kernels/neon/pspm.h"

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  dl_pspm_table *table = &out->pspm;
  const uint8x16_t bias = vdupq_n_u8((uint8_t)eta);
  for (size_t n = 0; n < DL_N; n += VECTOR_BYTES) {
    vector wide[4];
    load_four(wide, s->c + n);
    const uint8x16_t bytes = narrow_to_bytes(wide);
    vst1q_u8(table->bytes + n, vaddq_u8(bias, bytes));
    vst1q_u8(table->bytes + DL_N + n, vsubq_u8(bias, bytes));
    vst1q_u8(table->bytes + 2 * DL_N + n, vaddq_u8(bias, bytes));
  }
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  return add_range_exceeds(sum, s, eta, c, 0, DL_N, bound);
}

const dl_challenge_kernels dl_neon_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                DL_T0_BY_NTT};
