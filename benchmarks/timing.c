// timing BACKEND SET COUNT
//
// Times each operation COUNT times, on a fixed secret or a random one as a coin decides. Public
// inputs never change. For each operation it writes a line with its name, and then COUNT pairs of
// 32-bit numbers: whether the secret was random, and nanoseconds. timing.py judges them.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "kernels/kernels.h"
#include "pydilithium_offline.h"

enum { ROOM = 512 * 1024, ETA_BYTES = 136, AES_BLOCKS = 16 };

static dl_suite suite;
static const dl_backend *const kernels = &suite.backend;
static const dl_params *const params = &suite.params;
static uint8_t public_key[4096], private_key[8192], expansion[ROOM], workspace[ROOM], output[ROOM];
static dl_prepared_challenge challenge;

// Both kinds of secret are drawn by the same instructions into the same memory. The fixed one is
// all zeros, since `keep` is then zero.
static volatile uint64_t keep;
static _Alignas(64) uint64_t words[8 * DL_KECCAK_WORDS];
static dl_poly a, b, result;
static dl_ntt_poly a_hat, public_hat;
static dl_high_bits w1;
static volatile bool verdict;

static uint64_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 32;
}

static void draw_bytes(void *out, size_t length, uint8_t allowed_bits) {
  const uint64_t mask = keep & allowed_bits * 0x0101010101010101u;
  for (size_t i = 0; i < length; i += sizeof mask) {
    const uint64_t word = next_random() & mask;
    memcpy((uint8_t *)out + i, &word, sizeof word);
  }
}

static void draw(int32_t c[DL_N], int32_t low, int32_t high) {
  const int32_t mask = (int32_t)keep;
  for (size_t n = 0; n < DL_N; n++) {
    c[n] = (low + (int32_t)((next_random() >> 32) * (uint32_t)(high - low + 1) >> 32)) & mask;
  }
}

static int32_t gamma1(void) { return 1 << params->gamma1_bits; }

static void any_bytes(void) { draw_bytes(words, sizeof words, 0xff); }
// Which candidates are skipped may show, so none is.
static void candidates(void) { draw_bytes(words, ETA_BYTES, 0x77); }
static void high_bits(void) { draw_bytes(w1.c, DL_N, 0x0f); }
static void small(void) { draw(b.c, -(int32_t)params->eta, (int32_t)params->eta); }
static void low_part(void) { draw(a.c, -4095, 4096); }
static void transformed(void) { draw(a_hat.c, -DL_Q, DL_Q); }

static void mask_and_small(void) {
  draw(a.c, 1 - gamma1(), gamma1());
  small();
}

static void residue_and_small(void) {
  draw(a.c, 0, DL_Q - 1);
  small();
}

static void hint_operands(void) {
  draw(a.c, 1 - params->gamma2, params->gamma2 - 1);
  draw(b.c, 0, DL_Q - 1);
  high_bits();
}

// Everything after rho, which is public. Each field of s1 and s2 stays in range.
static void key_bytes(void) {
  draw_bytes(private_key + DL_SEED_BYTES, params->private_key_bytes - DL_SEED_BYTES, 0x11);
}

static void permute(void) { kernels->keccak->permute(words); }

static void permute_lanes(void) {
  for (unsigned lanes = 2; lanes <= kernels->keccak->width; lanes *= 2) {
    kernels->keccak->permute_lanes(words, lanes);
  }
}

static void keystream(void) { kernels->aes->keystream(output, AES_BLOCKS, (void *)words, 0, 0); }
static void ntt_of_small(void) { kernels->transform->ntt(&a_hat, &b, 2); }
static void ntt_of_t0(void) { kernels->transform->ntt(&a_hat, &a, DL_D); }
static void ntt_of_mask(void) { kernels->transform->ntt(&a_hat, &a, params->gamma1_bits); }
static void inverse(void) { kernels->transform->inverse_ntt_of_dot(&a, &public_hat, &a_hat, 1); }
static void power2round(void) { kernels->rounding->power2round_sum(&result, &a, &b); }
static void decompose(void) { kernels->rounding->decompose(&w1, &a, params->gamma2); }
static void exceeds(void) { verdict = kernels->rounding->exceeds(&a, gamma1() - params->beta); }
static void pack(void) { kernels->packing->pack(output, &a, DL_D, 4096); }
static void unpack(void) { kernels->packing->unpack(&a, (void *)words, 18, 1 << 17); }
static void pack_w1(void) { kernels->packing->pack_w1(output, &w1, 6); }
static void expand_key(void) { dl_expand_private(&suite, output, private_key, workspace); }

static void bounded(void) {
  kernels->sampling->bounded(&a, 0, (void *)words, ETA_BYTES, params->eta);
}

static void make_hint(void) {
  verdict = kernels->rounding->make_hint(output, &a, &b, &w1, params->gamma2);
}

static void multiply_s(void) {
  static dl_prepared_secret s;
  kernels->challenge->prepare_secret(&s, &b, params->eta);
  verdict = kernels->challenge->add_product_exceeds(&a, &s, params->eta, &challenge,
                                                    gamma1() - params->beta);
}

static void multiply_t0(void) {
  static dl_prepared_t0 t0;
  kernels->challenge->prepare_t0(&t0, &a, kernels->transform);
  kernels->challenge->multiply_t0(&result, &t0, &challenge, kernels->transform);
}

// From a mask's seed to w0 and w1.
static void commit(void) {
  const dl_offline_key key = {&suite, expansion, false};
  dl_offline_commit(&key, (uint8_t *[]){output}, 1, (void *)words, workspace);
}

// The control: one branch on the sign of one coefficient.
static void planted_leak(void) {
  if (a.c[0] < 0) {
    verdict = true;
  }
  ntt_of_mask();
}

static const struct {
  const char *name;
  void (*draw_secret)(void), (*run)(void);
} OPERATIONS[] = {
    {"Keccak, one state", any_bytes, permute},
    {"Keccak, in lanes", any_bytes, permute_lanes},
    {"AES", any_bytes, keystream},
    {"sampling s", candidates, bounded},
    {"NTT of s", small, ntt_of_small},
    {"NTT of t0", low_part, ntt_of_t0},
    {"NTT of y", mask_and_small, ntt_of_mask},
    {"inverse NTT", transformed, inverse},
    {"y + c s, and its norm", mask_and_small, multiply_s},
    {"c t0", low_part, multiply_t0},
    {"Power2Round", residue_and_small, power2round},
    {"Decompose", residue_and_small, decompose},
    {"MakeHint", hint_operands, make_hint},
    {"norm", mask_and_small, exceeds},
    {"packing", low_part, pack},
    {"unpacking", any_bytes, unpack},
    {"packing w1", high_bits, pack_w1},
    {"expanding a private key", key_bytes, expand_key},
    {"a whole commitment", any_bytes, commit},
    {"planted leak", mask_and_small, planted_leak},
};

static uint32_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint32_t)(now.tv_sec * 1000000000 + now.tv_nsec);
}

static void fix_public_inputs(void) {
  dl_generate(&suite, public_key, private_key, (void *)words, workspace);
  dl_expand_private(&suite, expansion, private_key, workspace);
  dl_challenge c = {.tau = params->tau};
  for (unsigned t = 0; t < c.tau; t++) {
    c.terms[t] = (uint16_t)(3 * t + t % 2 * DL_N);
  }
  kernels->challenge->prepare_for_secrets(&challenge, &c, params->eta);
  kernels->challenge->prepare_for_t0(&challenge, &c, kernels->transform);
  keep = UINT64_MAX;
  draw(public_hat.c, 0, DL_Q - 1);
}

int main(int count, char **arguments) {
  if (count != 4) {
    return EXIT_FAILURE;
  }
  for (size_t i = 0; dl_backend_name(i); i++) {
    if (strcmp(dl_backend_name(i), arguments[1]) == 0) {
      dl_backend_init(&suite.backend, i, dl_cpu_features());
    }
  }
  for (size_t i = 0; dl_params_at(i); i++) {
    if (strcmp(dl_params_at(i)->name, arguments[2]) == 0) {
      suite.params = *dl_params_at(i);
    }
  }
  const size_t total = strtoul(arguments[3], NULL, 10);
  uint32_t(*samples)[2] = calloc(total, sizeof *samples);
  if (!kernels->name || !params->name || !samples) {
    return EXIT_FAILURE;
  }
  fix_public_inputs();

  for (size_t i = 0; i < DL_COUNT(OPERATIONS); i++) {
    if (OPERATIONS[i].run == permute_lanes && kernels->keccak->width == 1) {
      continue;
    }
    for (size_t n = 0; n < total; n++) {
      samples[n][0] = next_random() >> 63;
      keep = -(uint64_t)samples[n][0];
      OPERATIONS[i].draw_secret();
      const uint32_t start = nanoseconds();
      OPERATIONS[i].run();
      samples[n][1] = nanoseconds() - start;
    }
    puts(OPERATIONS[i].name);
    fwrite(samples, sizeof *samples, total, stdout);
  }
  return EXIT_SUCCESS;
}
