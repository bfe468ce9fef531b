// Byte-lane PSPM: the whole product sits in sixteen registers, and a term costs sixteen additions.
#include "kernels/challenge.h"
#include "kernels/z15/vector.h"

enum { REGISTERS = DL_N / VECTOR_BYTES };

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  dl_pspm_table *table = &out->pspm;
  const u8x16 bias = vec_splats((uint8_t)eta);
  for (size_t n = 0; n < DL_N; n += VECTOR_BYTES) {
    const i32x4 wide[4] = {load(s->c + n), load(s->c + n + 4), load(s->c + n + 8),
                           load(s->c + n + 12)};
    const u8x16 bytes = narrow_to_bytes(wide);
    store_bytes(table->bytes + n, bias + bytes);
    store_bytes(table->bytes + DL_N + n, bias - bytes);
    store_bytes(table->bytes + 2 * DL_N + n, bias + bytes);
  }
}

// The product with some terms, as signed bytes.
DL_INLINE void sum_terms(u8x16 product[REGISTERS], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    product[i] = vec_splats((uint8_t)(0 - count * eta));
  }
  DL_NO_UNROLL for (unsigned t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]);
    DL_OPAQUE(run); // One address, and sixteen displacements from it.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
      product[i] += load_bytes(run + i * VECTOR_BYTES);
    }
  }
}

DL_INLINE bool add_parts_exceeds(dl_poly *sum, u8x16 parts[][REGISTERS], size_t count,
                                 int32_t bound) {
  i32x4 largest[2] = {{0}, {0}}; // Two chains, so that neither waits on the other.
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    i16x8 first = {0}, second = {0};
    DL_UNROLL for (size_t part = 0; part < count; part++) {
      first += vec_unpackh((i8x16)parts[part][i]);
      second += vec_unpackl((i8x16)parts[part][i]);
    }
    i32x4 product[4];
    widen_halves(product, first, second);
    DL_UNROLL for (size_t j = 0; j < 4; j++) {
      int32_t *c = sum->c + VECTOR_BYTES * i + LANES * j;
      const i32x4 total = load(c) + product[j];
      store(c, total);
      largest[j % 2] = max_magnitude(largest[j % 2], total);
    }
  }
  return any_reaches(vec_max(largest[0], largest[1]), bound);
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  u8x16 parts[2][REGISTERS];
  if (c->tau <= dl_pspm_terms_per_sum(eta)) {
    sum_terms(parts[0], s, eta, c->terms, c->tau);
    return add_parts_exceeds(sum, parts, 1, bound);
  }
  const unsigned half = c->tau / 2;
  sum_terms(parts[0], s, eta, c->terms, half);
  sum_terms(parts[1], s, eta, c->terms + half, c->tau - half);
  return add_parts_exceeds(sum, parts, 2, bound);
}

const dl_challenge_kernels dl_z15_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                               DL_T0_BY_NTT};
