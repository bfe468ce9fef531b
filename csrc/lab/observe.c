// Measures all four checks on a copy of every attempt. The scheme's own checks still decide.
#include "batch/signing.h"
#include "pydilithium_lab.h"
#include "support/bytes.h"

typedef struct {
  dl_poly y[DL_MAX_COLUMNS], w0[DL_LAB_MAX_POLYNOMIALS];
  dl_high_bits w1[DL_LAB_MAX_POLYNOMIALS];
} attempt_copy;

DL_INLINE int32_t magnitude(int32_t x) { return x < 0 ? -x : x; }
DL_INLINE int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }

// For x in (-q, 2q).
DL_INLINE int32_t modulo_q(int32_t x) { return x < 0 ? x + DL_Q : x >= DL_Q ? x - DL_Q : x; }

// For x in [0, q), (q - 1) / 2 less the magnitude of x when centred.
DL_INLINE int32_t distance_from_middle(int32_t x) {
  const int32_t offset = x - (DL_Q + 1) / 2;
  return offset ^ (offset >> 31);
}

static int32_t norm(const dl_poly *a) {
  int32_t largest = 0;
  for (size_t n = 0; n < DL_N; n++) {
    largest = larger(largest, magnitude(a->c[n]));
  }
  return largest;
}

// For a in [0, q).
static int32_t centred_norm(const dl_poly *a) {
  int32_t nearest = DL_Q / 2;
  for (size_t n = 0; n < DL_N; n++) {
    const int32_t distance = distance_from_middle(a->c[n]);
    nearest = distance < nearest ? distance : nearest;
  }
  return DL_Q / 2 - nearest;
}

// Marks polynomial i, in which some coefficient reaches the bound. It is centred, or in [0, q).
static void note_failure(dl_lab_record *record, unsigned check, unsigned i, const dl_poly *a,
                         int32_t bound) {
  if (!record->failing[check]) {
    unsigned n = 0;
    while (magnitude(a->c[n]) < bound || DL_Q - a->c[n] < bound) {
      n++;
    }
    record->first[check] = (int16_t)(i * DL_N + n);
  }
  record->failing[check] |= (uint16_t)(1u << i);
}

// The backend's kernel is several times faster than the scan, and spares most polynomials it.
static void raise_norm(const dl_suite *suite, int32_t *so_far, const dl_poly *a) {
  if (suite->backend.rounding->exceeds(a, *so_far + 1)) {
    *so_far = norm(a);
  }
}

static void add_products(const dl_suite *suite, dl_lab_record *record, unsigned check,
                         dl_poly *sums, const dl_prepared_secret *s, unsigned count,
                         const dl_prepared_challenge *c, int32_t bound) {
  for (unsigned i = 0; i < count; i++) {
    if (suite->backend.challenge->add_product_exceeds(&sums[i], &s[i], suite->params.eta, c,
                                                      bound)) {
      note_failure(record, check, i, &sums[i], bound);
    }
  }
}

// The norm lies in a failing polynomial if there is one.
static int32_t vector_norm(const dl_suite *suite, const dl_poly *a, unsigned count,
                           unsigned failing) {
  int32_t largest = 0;
  for (unsigned i = 0; i < count; i++) {
    if (!failing || failing >> i & 1) {
      raise_norm(suite, &largest, &a[i]);
    }
  }
  return largest;
}

// Decomposes high * 2 * gamma2 + low + extra afresh. extra is in [0, q), or NULL.
static void decompose_again(const dl_suite *suite, dl_high_bits *high, dl_poly *low,
                            const dl_poly *extra) {
  const int32_t gamma2 = suite->params.gamma2;
  for (size_t n = 0; n < DL_N; n++) {
    low->c[n] = modulo_q(high->c[n] * 2 * gamma2 + low->c[n] + (extra ? extra->c[n] : 0));
  }
  suite->backend.rounding->decompose(high, low, gamma2);
}

// w0 - c * s2 is the standard's LowBits(w - c * s2) unless it has carried into the high bits.
// Returns the rows that may have, which are then outside the contract of make_hint.
static unsigned apply_carries(const dl_suite *suite, const dl_attempt *attempt, unsigned failing) {
  unsigned rows = 0;
  for (unsigned i = 0; i < suite->params.k; i++) {
    if (failing >> i & 1 &&
        suite->backend.rounding->exceeds(&attempt->w0[i], suite->params.gamma2)) {
      decompose_again(suite, &attempt->w1[i], &attempt->w0[i], NULL);
      rows |= 1u << i;
    }
  }
  return rows;
}

// Algorithm 39 to the letter, for a rejected row. It overwrites r0.
static void make_any_hint(const dl_suite *suite, uint8_t bitmap[DL_N / 8], dl_poly *r0,
                          const dl_poly *ct0, const dl_high_bits *r1) {
  dl_high_bits moved = *r1;
  decompose_again(suite, &moved, r0, ct0);
  memset(bitmap, 0, DL_N / 8);
  for (size_t n = 0; n < DL_N; n++) {
    bitmap[n / 8] |= (uint8_t)((moved.c[n] != r1->c[n]) << n % 8);
  }
}

// Baseline x86-64 has no instruction for this, and a loop over the bits would be mispredicted.
DL_INLINE int32_t count_bits(uint64_t word) {
  word -= word >> 1 & 0x5555555555555555;
  word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
  return (int32_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static void weigh_hint(dl_lab_record *record, unsigned row, const uint8_t bitmap[DL_N / 8],
                       int32_t omega) {
  int32_t before = record->norm[DL_LAB_HINT];
  for (size_t byte = 0; byte < DL_N / 8; byte += 8) {
    record->norm[DL_LAB_HINT] += count_bits(dl_load64(bitmap + byte));
  }
  if (record->norm[DL_LAB_HINT] > omega) {
    for (unsigned n = 0; before <= omega; n++) {
      before += bitmap[n / 8] >> n % 8 & 1;
      record->first[DL_LAB_HINT] = (int16_t)(row * DL_N + n);
    }
    record->failing[DL_LAB_HINT] |= (uint16_t)(1u << row);
  }
}

static void measure_hints(const dl_signer *signer, const dl_attempt *attempt, const dl_challenge *c,
                          unsigned carried, dl_lab_record *record, dl_lab_values *values) {
  const dl_suite *suite = signer->suite;
  const dl_params *p = &suite->params;
  const dl_backend *kernels = &suite->backend;
  dl_poly *ct0 = signer->product;

  kernels->challenge->prepare_for_t0(signer->c, c, kernels->transform);
  for (unsigned i = 0; i < p->k; i++) {
    kernels->challenge->multiply_t0(ct0, &signer->key.t0[i], signer->c, kernels->transform);
    const int32_t row_norm = centred_norm(ct0);
    record->norm[DL_LAB_CT0] = larger(record->norm[DL_LAB_CT0], row_norm);
    if (row_norm >= p->gamma2) {
      note_failure(record, DL_LAB_CT0, i, ct0, p->gamma2);
    }
    uint8_t bitmap[DL_N / 8];
    if (row_norm >= p->gamma2 || carried >> i & 1) {
      make_any_hint(suite, bitmap, &attempt->w0[i], ct0, &attempt->w1[i]);
    } else {
      suite->backend.rounding->make_hint(bitmap, &attempt->w0[i], ct0, &attempt->w1[i], p->gamma2);
    }
    weigh_hint(record, i, bitmap, (int32_t)p->omega);
    if (values) {
      for (size_t n = 0; n < DL_N; n++) {
        values->ct0[i][n] = ct0->c[n] > DL_Q / 2 ? ct0->c[n] - DL_Q : ct0->c[n];
      }
      memcpy(values->hint[i], bitmap, sizeof bitmap);
    }
  }
}

static void keep_commitment(dl_lab_values *values, const dl_params *p, const dl_attempt *attempt,
                            const dl_challenge *c) {
  memcpy(values->y, attempt->y, p->l * sizeof(dl_poly));
  for (unsigned i = 0; i < p->k; i++) {
    for (size_t n = 0; n < DL_N; n++) {
      values->w[i][n] = modulo_q(attempt->w1[i].c[n] * 2 * p->gamma2 + attempt->w0[i].c[n]);
    }
  }
  dl_poly whole;
  dl_challenge_to_poly(&whole, c, 1);
  memcpy(values->c, whole.c, sizeof values->c);
}

// It overwrites the attempt. values may be NULL.
static dl_lab_record measure(const dl_signer *signer, const dl_attempt *attempt,
                             const dl_challenge *c, dl_lab_values *values) {
  const dl_suite *suite = signer->suite;
  const dl_params *p = &suite->params;
  dl_lab_record record = {.first = {-1, -1, -1, -1}};

  if (values) {
    keep_commitment(values, p, attempt, c);
  }
  suite->backend.challenge->prepare_for_secrets(signer->c, c, p->eta);
  add_products(suite, &record, DL_LAB_Z, attempt->y, signer->key.s1, p->l, signer->c,
               dl_gamma1(p) - p->beta);
  add_products(suite, &record, DL_LAB_R0, attempt->w0, signer->key.minus_s2, p->k, signer->c,
               p->gamma2 - p->beta);
  const unsigned carried = apply_carries(suite, attempt, record.failing[DL_LAB_R0]);
  record.norm[DL_LAB_Z] = vector_norm(suite, attempt->y, p->l, record.failing[DL_LAB_Z]);
  record.norm[DL_LAB_R0] = vector_norm(suite, attempt->w0, p->k, record.failing[DL_LAB_R0]);
  if (values) {
    memcpy(values->z, attempt->y, p->l * sizeof(dl_poly));
    memcpy(values->r0, attempt->w0, p->k * sizeof(dl_poly));
  }
  measure_hints(signer, attempt, c, carried, &record, values);
  return record;
}

static void record_attempt(dl_lab_log *log, const dl_signer *signer, dl_slot *slot,
                           attempt_copy *copy) {
  const dl_params *p = &signer->suite->params;
  const dl_attempt *attempt = &slot->attempt;
  if (log->count < log->capacity) {
    const dl_attempt copied = {.y = memcpy(copy->y, attempt->y, p->l * sizeof(dl_poly)),
                               .w0 = memcpy(copy->w0, attempt->w0, p->k * sizeof(dl_poly)),
                               .w1 = memcpy(copy->w1, attempt->w1, p->k * sizeof(dl_high_bits))};
    const dl_challenge *c = dl_sign_challenge(signer, &slot->challenge);
    log->records[log->count] =
        measure(signer, &copied, c, log->values ? &log->values[log->count] : NULL);
    log->message_indices[log->count] = (uint32_t)slot->message_index;
  }
  log->count++;
}

dl_status dl_lab_sign_vartime(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                              const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                              const size_t *message_lengths, size_t count, dl_lab_log *log,
                              void *workspace) {
  const dl_sign_request request = {suite,    expansion,       signatures, prefix, prefix_length,
                                   messages, message_lengths, NULL,       count,  NULL};
  attempt_copy copy;
  dl_sign_batch s;
  dl_sign_batch_open(&s, &request, workspace);
  for (dl_slot *slot; (slot = dl_sign_batch_next(&s)) != NULL;) {
    record_attempt(log, &s.signer, slot, &copy);
    slot->is_signed = dl_sign_finish(&s.signer, &slot->attempt, &slot->challenge, slot->signature);
  }
  dl_wipe(&copy, sizeof copy);
  return dl_sign_batch_close(&s);
}
