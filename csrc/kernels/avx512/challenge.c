// Byte-lane PSPM: the whole product sits in four registers, and a term costs four additions.
#include "kernels/challenge.h"
#include "kernels/avx512/vector.h"

enum { REGISTERS = DL_N / sizeof(vector) };

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  dl_pspm_table *table = &out->pspm;
  const vector bias = _mm512_set1_epi8((char)eta);
  for (size_t n = 0; n < DL_N; n += sizeof(vector)) {
    const vector wide[4] = {load(s->c + n), load(s->c + n + 16), load(s->c + n + 32),
                            load(s->c + n + 48)};
    const vector bytes = narrow_to_bytes(wide);
    store(table->bytes + n, _mm512_add_epi8(bias, bytes));
    store(table->bytes + DL_N + n, _mm512_sub_epi8(bias, bytes));
    store(table->bytes + 2 * DL_N + n, _mm512_add_epi8(bias, bytes));
  }
}

// Adds the product with some terms, which fits signed bytes, to the sixteen vectors of a sum.
DL_INLINE void add_terms(vector total[4 * REGISTERS], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  vector sums[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { sums[i] = _mm512_setzero_si512(); }
  // No byte carries, so any width of addition serves. With bytes, gcc copies every sum each time.
  DL_NO_UNROLL for (unsigned t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]);
    DL_OPAQUE(run); // An indexed address would cost each addition a second micro-op.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
      sums[i] = _mm512_add_epi64(sums[i], load(run + i * sizeof(vector)));
    }
  }
  _Alignas(64) int8_t product[DL_N];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    store(product + i * sizeof(vector),
          _mm512_sub_epi8(sums[i], _mm512_set1_epi8((char)(count * eta))));
  }
  DL_TOUCH(product); // Widening from memory is cheaper than from registers.
  DL_UNROLL for (size_t i = 0; i < 4 * REGISTERS; i++) {
    total[i] = add(total[i], load_signed_bytes(product + i * LANES));
  }
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  vector total[4 * REGISTERS];
  DL_UNROLL for (size_t i = 0; i < 4 * REGISTERS; i++) { total[i] = load(sum->c + i * LANES); }
  const unsigned first = c->tau <= dl_pspm_terms_per_sum(eta) ? 0 : c->tau / 2;
  if (first) {
    add_terms(total, s, eta, c->terms, first);
  }
  add_terms(total, s, eta, c->terms + first, c->tau - first);

  vector largest = _mm512_setzero_si512();
  DL_UNROLL for (size_t i = 0; i < 4 * REGISTERS; i++) {
    store(sum->c + i * LANES, total[i]);
    largest = max_offset(largest, total[i], bound);
  }
  return any_reaches(largest, bound);
}

const dl_challenge_kernels dl_avx512_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                  DL_T0_BY_NTT};
