// Asserts the ranges of kernels.h around every kernel call. Link with --wrap=dl_backend_init: the
// first backend that a process sets up is then the one that is checked.
//
// Byte buffers pass through heap blocks of their exact size, since AddressSanitizer cannot see
// the borders inside a workspace.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/kernels.h"
#include "pydilithium.h"

#define REQUIRE(condition) require(condition, __func__, #condition)

enum { NORM_LIMIT = 1 << 23 };

static dl_backend inner;

static void require(bool holds, const char *kernel, const char *condition) {
  if (!holds) {
    fprintf(stderr, "broken contract in %s's %s: %s\n", inner.name, kernel, condition);
    abort();
  }
}

static bool between(const int32_t c[DL_N], int32_t low, int32_t high) {
  bool all = true;
  for (size_t i = 0; i < DL_N; i++) {
    all &= low <= c[i] && c[i] <= high;
  }
  return all;
}

static bool within(const int32_t c[DL_N], int32_t bound) { return between(c, -bound, bound); }
static bool canonical(const int32_t c[DL_N]) { return between(c, 0, DL_Q - 1); }

static bool below(const dl_high_bits *w1, int32_t count) {
  bool all = true;
  for (size_t i = 0; i < DL_N; i++) {
    all &= w1->c[i] < count;
  }
  return all;
}

static uint8_t *on_heap(const uint8_t *bytes, size_t length) {
  uint8_t *block = malloc(length);
  return length ? memcpy(block, bytes, length) : block;
}

static void move_back(uint8_t *bytes, uint8_t *block, size_t length) {
  memcpy(bytes, block, length);
  free(block);
}

static void read_lanes(uint8_t *const out[], const uint64_t *states, unsigned lanes, size_t rate) {
  const unsigned width = inner.keccak->width;
  REQUIRE(1 <= lanes && lanes <= width);
  uint8_t *exact[DL_MAX_LANES] = {0};
  for (unsigned j = 0; j < width; j++) {
    exact[j] = malloc(rate);
  }
  inner.keccak->read_lanes(exact, states, lanes, rate);
  for (unsigned j = 0; j < width; j++) {
    move_back(out[j], exact[j], j < lanes ? rate : 0);
  }
}

static void keystream(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                      uint16_t nonce, uint32_t first_block) {
  uint8_t *exact = malloc(blocks * DL_AES_BLOCK);
  inner.aes->keystream(exact, blocks, key, nonce, first_block);
  move_back(out, exact, blocks * DL_AES_BLOCK);
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  REQUIRE(bits <= 23 && within(in->c, 1 << bits));
  inner.transform->ntt(out, in, bits);
  REQUIRE(within(out->c, dl_ntt_bound(bits) - 1));
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  REQUIRE(1 <= count && count <= DL_MAX_COLUMNS);
  for (size_t i = 0; i < DL_N; i++) {
    int64_t sum = 0;
    for (unsigned j = 0; j < count; j++) {
      sum += llabs((int64_t)a[j].c[i] * b[j].c[i]);
    }
    REQUIRE(sum <= INT64_C(1) << 56);
  }
  inner.transform->inverse_ntt_of_dot(out, a, b, count);
  REQUIRE(canonical(out->c));
}

static void prepare_secret(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  REQUIRE((eta == 2 || eta == 4) && within(s->c, (int32_t)eta));
  inner.challenge->prepare_secret(out, s, eta);
}

static bool add_product_exceeds(dl_poly *sum, const dl_prepared_secret *s, unsigned eta,
                                const dl_prepared_challenge *c, int32_t bound) {
  REQUIRE(within(sum->c, NORM_LIMIT) && 0 < bound && bound <= NORM_LIMIT);
  const bool result = inner.challenge->add_product_exceeds(sum, s, eta, c, bound);
  REQUIRE(result != within(sum->c, bound - 1));
  return result;
}

static unsigned uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                size_t length) {
  REQUIRE(filled <= DL_N && length % 3 == 0);
  uint8_t *exact = on_heap(bytes, length);
  const unsigned now = inner.sampling->uniform_vartime(out, filled, exact, length);
  free(exact);
  REQUIRE(filled <= now && now <= DL_N);
  for (unsigned i = filled; i < now; i++) {
    REQUIRE(0 <= out->c[i] && out->c[i] < DL_Q);
  }
  return now;
}

static unsigned bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                        unsigned eta) {
  REQUIRE(filled <= DL_N && length % 8 == 0);
  uint8_t *exact = on_heap(bytes, length);
  const unsigned now = inner.sampling->bounded(out, filled, exact, length, eta);
  free(exact);
  REQUIRE(filled <= now && now <= DL_N);
  for (unsigned i = filled; i < now; i++) {
    REQUIRE(abs(out->c[i]) <= (int)eta);
  }
  return now;
}

static void power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2) {
  REQUIRE(canonical(t->c) && within(s2->c, DL_Q - 1));
  inner.rounding->power2round_sum(minus_t1, t, s2);
  REQUIRE(between(minus_t1->c, -1023, 0) && between(t->c, -4095, 4096));
}

static void decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2) {
  REQUIRE(canonical(w->c));
  inner.rounding->decompose(w1, w, gamma2);
  REQUIRE(below(w1, dl_high_bits_count(gamma2)) && within(w->c, gamma2));
}

static bool make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                      const dl_high_bits *w1, int32_t gamma2) {
  REQUIRE(within(r0->c, gamma2 - 1) && canonical(ct0->c));
  uint8_t *exact = malloc(DL_N / 8);
  const bool result = inner.rounding->make_hint(exact, r0, ct0, w1, gamma2);
  move_back(hint, exact, DL_N / 8);
  return result;
}

static bool exceeds(const dl_poly *a, int32_t bound) {
  REQUIRE(within(a->c, NORM_LIMIT) && 0 < bound && bound <= NORM_LIMIT);
  const bool result = inner.rounding->exceeds(a, bound);
  REQUIRE(result != within(a->c, bound - 1));
  return result;
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  REQUIRE(between(a->c, top + 1 - (1 << bits), top));
  uint8_t *exact = malloc(32 * bits);
  inner.packing->pack(exact, a, bits, top);
  move_back(out, exact, 32 * bits);
}

static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  uint8_t *exact = on_heap(in, 32 * bits);
  inner.packing->unpack(a, exact, bits, top);
  free(exact);
  REQUIRE(between(a->c, top + 1 - (1 << bits), top));
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  REQUIRE((bits == 4 || bits == 6) && below(w1, 1 << bits));
  uint8_t *exact = malloc(32 * bits);
  inner.packing->pack_w1(exact, w1, bits);
  move_back(out, exact, 32 * bits);
}

uint32_t __real_dl_backend_init(dl_backend *backend, size_t index, uint32_t features);

uint32_t __wrap_dl_backend_init(dl_backend *backend, size_t index, uint32_t features) {
  static dl_keccak_kernels keccak;
  static const dl_aes_kernels aes = {keystream};
  static const dl_transform_kernels transform = {ntt, inverse_ntt_of_dot};
  static dl_challenge_kernels challenge;
  static const dl_sampling_kernels sampling = {uniform_vartime, bounded};
  static const dl_rounding_kernels rounding = {power2round_sum, decompose, make_hint, exceeds};
  static const dl_packing_kernels packing = {pack, unpack, pack_w1};

  const uint32_t missing = __real_dl_backend_init(backend, index, features);
  if (!missing && !inner.name) {
    inner = *backend;
    keccak = *inner.keccak;
    keccak.read_lanes = read_lanes;
    challenge = *inner.challenge; // Its products with t0 are checked through the transforms.
    challenge.prepare_secret = prepare_secret;
    challenge.add_product_exceeds = add_product_exceeds;
  }
  if (!missing && strcmp(inner.name, backend->name) == 0) {
    backend->keccak = &keccak;
    backend->aes = &aes;
    backend->transform = backend->transform_vartime = &transform;
    backend->challenge = &challenge;
    backend->sampling = &sampling;
    backend->rounding = &rounding;
    backend->packing = &packing;
  }
  return missing;
}
