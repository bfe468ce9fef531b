// SHAKE by KIMD and KLMD. Their parameter block is the state in FIPS 202's byte order.
#include "cpu/cpacf.h"
#include "kernels/z15/z15.h"
#include "support/bytes.h"

DL_INLINE uint64_t function_of(size_t rate) {
  return rate == DL_SHAKE128_RATE ? SHAKE_128 : SHAKE_256;
}

static void absorb(uint64_t state[DL_KECCAK_WORDS], size_t rate, const uint8_t *in, size_t length) {
  kimd(function_of(rate), state, in, length);
}

static void finish(uint64_t state[DL_KECCAK_WORDS], size_t rate, const uint8_t *in, size_t length,
                   uint8_t *out, size_t out_length) {
  klmd(function_of(rate), state, in, length, out, out_length);
}

static void squeeze(uint64_t state[DL_KECCAK_WORDS], size_t rate, uint8_t *out, size_t out_length) {
  klmd(function_of(rate) | KLMD_PADDED, state, NULL, 0, out, out_length);
}

static void swap_byte_order(uint64_t state[DL_KECCAK_WORDS]) {
  for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    state[i] = DL_LITTLE64(state[i]);
  }
}

// Absorbing a block of zeros is a bare permutation.
static void permute_by_kimd(uint64_t state[DL_KECCAK_WORDS]) {
  static const uint8_t zeros[DL_SHAKE256_RATE];
  swap_byte_order(state);
  kimd(SHAKE_256, state, zeros, sizeof zeros);
  swap_byte_order(state);
}

static const dl_shake_kernels shake = {absorb, finish, squeeze};

const dl_keccak_kernels dl_z15_keccak = {
    .width = 1, .cheap_width = 1, .permute = permute_by_kimd, .shake = &shake};
