// Byte-lane PSPM: the whole product sits in eight registers, and a term costs eight additions.
#include "kernels/challenge.h"
#include "kernels/avx2/vector.h"

enum { REGISTERS = DL_N / sizeof(vector) };

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  dl_pspm_table *table = &out->pspm;
  const vector bias = _mm256_set1_epi8((char)eta);
  for (size_t n = 0; n < DL_N; n += sizeof(vector)) {
    const vector bytes = load_narrowed(s->c + n);
    store(table->bytes + n, _mm256_add_epi8(bias, bytes));
    store(table->bytes + DL_N + n, _mm256_sub_epi8(bias, bytes));
    store(table->bytes + 2 * DL_N + n, _mm256_add_epi8(bias, bytes));
  }
}

// The product with some terms, as signed bytes.
DL_INLINE void sum_terms(int8_t product[DL_N], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  vector sums[REGISTERS];
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { sums[i] = _mm256_setzero_si256(); }
  // No byte carries, so any width of addition serves. With bytes, gcc copies every sum each time.
  DL_NO_UNROLL for (unsigned t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]);
    DL_OPAQUE(run); // An indexed address would cost each addition a second micro-op.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
      sums[i] = _mm256_add_epi64(sums[i], load(run + i * sizeof(vector)));
    }
  }
  DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
    store(product + i * sizeof(vector),
          _mm256_sub_epi8(sums[i], _mm256_set1_epi8((char)(count * eta))));
  }
  DL_TOUCH(product); // Widening from memory is cheaper than from registers.
}

DL_INLINE bool add_parts_exceeds(dl_poly *sum, const int8_t *parts, size_t count, int32_t bound) {
  vector largest = _mm256_setzero_si256();
  DL_UNROLL for (size_t n = 0; n < DL_N; n += LANES) {
    vector total = load(sum->c + n);
    DL_UNROLL for (size_t part = 0; part < count; part++) {
      total = add(total, load_signed_bytes(parts + part * DL_N + n));
    }
    store(sum->c + n, total);
    largest = max_magnitude(largest, total);
  }
  return any_reaches(largest, bound);
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *secret, unsigned eta,
                                const dl_prepared_challenge *challenge, int32_t bound) {
  const dl_pspm_table *s = &secret->pspm;
  const dl_challenge *c = &challenge->for_secrets.terms;
  _Alignas(32) int8_t parts[2 * DL_N];
  if (c->tau <= dl_pspm_terms_per_sum(eta)) {
    sum_terms(parts, s, eta, c->terms, c->tau);
    return add_parts_exceeds(sum, parts, 1, bound);
  }
  const unsigned half = c->tau / 2;
  sum_terms(parts, s, eta, c->terms, half);
  sum_terms(parts + DL_N, s, eta, c->terms + half, c->tau - half);
  return add_parts_exceeds(sum, parts, 2, bound);
}

const dl_challenge_kernels dl_avx2_challenge = {build_table, dl_keep_terms, add_product_exceeds,
                                                DL_T0_BY_NTT};
