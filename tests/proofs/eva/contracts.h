// The contracts of kernels.h, written once and read from both sides.
//
// In kernels.c, TAKES makes every allowed input, RUN calls the portable kernel, and GIVES is
// proved. In callers.c, TAKES is proved, nothing runs, and GIVES makes every allowed output.
// SOLVED is a GIVES that needs relations between values, which intervals cannot show. It is proved
// in test_rounding.py or test_transforms.py, and ASSUMED is proved nowhere.
#include "kernels/challenge.h"
#include "values.h"

#define PROVE_HIGH_BITS(w1, count) prove((w1)->c[any_index()] < (count))
#define ANY_HIGH_BITS(w1, count) any_small_bytes((uint8_t *)(w1)->c, (count) - 1)

#ifdef PROVING_KERNELS
#define TAKES(poly, low, high) any_words((int32_t *)(poly)->c, low, high)
#define TAKES_BYTES(bytes, length) any_bytes((uint8_t *)(bytes), length)
#define TAKES_HIGH_BITS ANY_HIGH_BITS
#define RUN(group, call) dl_portable_##group.call
#define RESULT(group, call, low, high) within(dl_portable_##group.call, low, high)
#define GIVES(poly, low, high) prove_words((poly)->c, low, high)
#define GIVES_BYTES(bytes, length) prove_readable((const uint8_t *)(bytes), length)
#define SOLVED(statement)
#define ASSUMED(statement)

static unsigned within(unsigned result, unsigned low, unsigned high) {
  prove(low <= result);
  prove(result <= high);
  return result;
}
#else
#define TAKES(poly, low, high) prove_words((poly)->c, low, high)
#define TAKES_BYTES(bytes, length) prove_readable((const uint8_t *)(bytes), length)
#define TAKES_HIGH_BITS PROVE_HIGH_BITS
#define RUN(group, call)
#define RESULT(group, call, low, high) any(low, high)
#define GIVES(poly, low, high) any_words((poly)->c, low, high)
#define GIVES_BYTES(bytes, length) any_bytes((uint8_t *)(bytes), length)
#define SOLVED(statement) statement
#define ASSUMED(statement) statement
#endif

// Whether a norm check has failed, and whether a sampler wants more. Eva keeps states that differ
// in these apart.
int exceeded, unfilled;

// The AES blocks of a refill, of a secret for each eta, of a mask for each gamma1, and of an entry
// of the matrix.
static bool is_stream_length(size_t blocks) {
  return blocks == 3 || blocks == 9 || blocks == 18 || blocks == 36 || blocks == 42 || blocks == 54;
}

static void keystream(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                      uint16_t nonce, uint32_t first_block) {
  prove(is_stream_length(blocks));
  TAKES_BYTES(key, DL_AES_KEY_BYTES);
  RUN(aes, keystream(out, blocks, key, nonce, first_block));
  GIVES_BYTES(out, blocks * DL_AES_BLOCK);
}

#ifndef PROVING_KERNELS
static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  prove(bits <= 23);
  TAKES(in, -(1 << bits), 1 << bits);
  SOLVED(GIVES(out, 1 - dl_ntt_bound(bits), dl_ntt_bound(bits) - 1));
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  prove(1 <= count && count <= DL_MAX_COLUMNS);
  int64_t sum = 0;
  for (unsigned j = 0; j < count; j++) {
    const int64_t product = (int64_t)a[j].c[any_index()] * b[j].c[any_index()];
    sum += product < 0 ? -product : product;
  }
  prove(sum <= (int64_t)1 << 56);
  SOLVED(GIVES(out, 0, DL_Q - 1));
}
#endif

static void prepare_secret(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  prove(eta == 2 || eta == 4);
  TAKES(s, -(int32_t)eta, eta);
  RUN(challenge, prepare_secret(out, s, eta));
  GIVES_BYTES(out, sizeof *out);
}

static void prove_challenge(const dl_challenge *c, unsigned eta) {
  prove(eta == 2 || eta == 4);
  prove(c->tau <= (eta == 2 ? 60 : 49));
  prove(c->terms[any(0, c->tau - 1)] < 2 * DL_N);
}

// A norm check that passes tells the range. Of a sum that fails, nothing is known.
static bool checked(int32_t *c, int32_t bound, bool changes) {
  if (any(0, 1)) {
    any_words(c, 1 - bound, bound - 1);
    return false;
  }
  if (changes) {
    any_words(c, INT32_MIN, INT32_MAX);
  }
  exceeded = true;
  return true;
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                                const dl_prepared_challenge *c, int32_t bound) {
  prove(0 < bound && bound <= 1 << 23);
  prove_challenge(&c->for_secrets.terms, eta);
  TAKES(sum, -(1 << 23), 1 << 23);
  TAKES_BYTES(s, sizeof *s);
  const bool exceeds = RESULT(challenge, add_product_exceeds(sum, s, eta, c, bound), 0, 1);
  ASSUMED(return checked(sum->c, bound, true));
  return exceeds;
}

// Nothing is known of a polynomial until it is full.
static unsigned sampled(int32_t *c, int32_t low, int32_t high) {
  unfilled = any(0, 1);
  any_words(c, unfilled ? INT32_MIN : low, unfilled ? INT32_MAX : high);
  return unfilled ? any(0, DL_N - 1) : DL_N;
}

static unsigned uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                size_t length) {
  prove(filled <= DL_N && length % 3 == 0);
  TAKES_BYTES(bytes, length);
  const unsigned count = RESULT(sampling, uniform_vartime(out, filled, bytes, length), 0, DL_N);
  ASSUMED(return sampled(out->c, 0, DL_Q - 1));
  return count;
}

static unsigned bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                        unsigned eta) {
  prove(filled <= DL_N && length % 8 == 0 && (eta == 2 || eta == 4));
  TAKES_BYTES(bytes, length);
  const unsigned count = RESULT(sampling, bounded(out, filled, bytes, length, eta), 0, DL_N);
  ASSUMED(return sampled(out->c, -(int32_t)eta, eta));
  return count;
}

static void power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  TAKES(t, 0, DL_Q - 1);
  TAKES(s2, 1 - DL_Q, DL_Q - 1);
  RUN(rounding, power2round_sum(minus_t1, t, s2));
  SOLVED(GIVES(minus_t1, -((DL_Q - 1) >> DL_D), 0));
  SOLVED(GIVES(t, 1 - (1 << (DL_D - 1)), 1 << (DL_D - 1)));
}

static void decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  prove(gamma2 == DL_GAMMA2_88 || gamma2 == DL_GAMMA2_32);
  TAKES(w, 0, DL_Q - 1);
  RUN(rounding, decompose(w1, w, gamma2));
  SOLVED(ANY_HIGH_BITS(w1, dl_high_bits_count(gamma2)));
  SOLVED(GIVES(w, -gamma2, gamma2));
}

static bool make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                      const dl_high_bits *w1, int32_t gamma2) {
  prove(gamma2 == DL_GAMMA2_88 || gamma2 == DL_GAMMA2_32);
  TAKES(r0, 1 - gamma2, gamma2 - 1);
  TAKES(ct0, 0, DL_Q - 1);
  TAKES_HIGH_BITS(w1, dl_high_bits_count(gamma2));
  const bool exceeds = RESULT(rounding, make_hint(hint, r0, ct0, w1, gamma2), 0, 1);
  GIVES_BYTES(hint, DL_N / 8);
  return exceeds;
}

static bool exceeds(const dl_poly *a, int32_t bound) {
  prove(0 < bound && bound <= 1 << 23);
  TAKES(a, -(1 << 23), 1 << 23);
  const bool result = RESULT(rounding, exceeds(a, bound), 0, 1);
  SOLVED(return checked((int32_t *)a->c, bound, false));
  return result;
}

// Intervals cannot relate top to the coefficients, so each width has the top that the scheme uses.
static int32_t top_of(unsigned bits) {
  return bits == 3 ? 2 : bits == 4 ? 4 : bits == 10 ? 0 : 1 << (bits - 1);
}

static void prove_field(unsigned bits, int32_t top) {
  prove(bits == 3 || bits == 4 || bits == 10 || bits == 13 || bits == 18 || bits == 20);
  prove(top == top_of(bits));
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  prove_field(bits, top);
  TAKES(a, top + 1 - (1 << bits), top);
  RUN(packing, pack(out, a, bits, top));
  GIVES_BYTES(out, 32 * bits);
}

static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  prove_field(bits, top);
  TAKES_BYTES(in, 32 * bits);
  RUN(packing, unpack(a, in, bits, top));
  GIVES(a, top + 1 - (1 << bits), top);
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  prove(bits == 4 || bits == 6);
  TAKES_HIGH_BITS(w1, 1 << bits);
  RUN(packing, pack_w1(out, w1, bits));
  GIVES_BYTES(out, 32 * bits);
}
