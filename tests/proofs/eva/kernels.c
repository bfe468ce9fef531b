// The portable kernels against their contracts. Each entry point is one proof. Every argument is an
// object of its own with exactly the stated size, and outputs start uninitialised. The last line of
// each must be reached.
#include "kernels/portable/portable.h"

#include "contracts.h"

static int32_t any_bound(void) { return any(1, 1 << 23); }

static dl_challenge any_challenge(unsigned most_terms) {
  dl_challenge c = {.tau = any(1, most_terms)};
  for (unsigned t = 0; t < DL_MAX_TAU; t++) {
    c.terms[t] = any(0, 2 * DL_N - 1);
  }
  return c;
}

void keccak(void) {
  uint64_t state[DL_KECCAK_WORDS];
  TAKES_BYTES(state, sizeof state);
  RUN(keccak, permute(state));
  GIVES_BYTES(state, sizeof state);
  prove(true);
}

void aes(void) {
  uint8_t key[DL_AES_KEY_BYTES];
  for (size_t blocks = 1; blocks <= DL_SQUEEZED_BYTES / DL_AES_BLOCK; blocks++) {
    if (is_stream_length(blocks)) {
      keystream(malloc(blocks * DL_AES_BLOCK), blocks, key, any(0, UINT16_MAX), any(0, UINT32_MAX));
    }
  }
  prove(true);
}

void challenge(void) {
  for (unsigned eta = 2; eta <= 4; eta += 2) {
    dl_poly s, sum;
    dl_prepared_secret secret;
    prepare_secret(&secret, &s, eta);

    const dl_challenge c = any_challenge(eta == 2 ? 60 : 49);
    dl_prepared_challenge prepared;
    RUN(challenge, prepare_for_secrets(&prepared, &c, eta));
    add_product_exceeds(&sum, &secret, eta, &prepared, any_bound());
  }
  prove(true);
}

void challenge_to_poly(void) {
  const dl_challenge c = any_challenge(DL_MAX_TAU);
  dl_poly out;
  dl_challenge_to_poly(&out, &c, any(1, 1 << DL_D));
  prove(true);
}

// Every length that can be squeezed at once.
void sampling(void) {
  dl_ntt_poly entry;
  dl_poly secret;
  //@ loop unroll 1000;
  for (size_t length = 3; length <= DL_SQUEEZED_BYTES; length += 3) {
    uniform_vartime(&entry, any(0, DL_N), malloc(length), length);
  }
  //@ loop unroll 1000;
  for (size_t length = 8; length <= DL_SQUEEZED_BYTES; length += 8) {
    bounded(&secret, any(0, DL_N), malloc(length), length, 2);
    bounded(&secret, any(0, DL_N), malloc(length), length, 4);
  }
  prove(true);
}

void rounding(void) {
  dl_poly a, b, c;
  power2round_sum(&a, &b, &c);
  exceeds(&a, any_bound());
  const int32_t gammas[] = {DL_GAMMA2_88, DL_GAMMA2_32};
  for (size_t i = 0; i < DL_COUNT(gammas); i++) {
    dl_high_bits w1;
    uint8_t hint[DL_N / 8];
    decompose(&w1, &a, gammas[i]);
    make_hint(hint, &a, &b, &w1, gammas[i]);
  }
  prove(true);
}

void packing(void) {
  const unsigned widths[] = {3, 4, 10, 13, 18, 20};
  for (size_t i = 0; i < DL_COUNT(widths); i++) {
    const unsigned bits = widths[i];
    const int32_t top = top_of(bits);
    dl_poly in, out;
    pack(malloc(32 * bits), &in, bits, top);
    unpack(&out, malloc(32 * bits), bits, top);
  }
  for (unsigned bits = 4; bits <= 6; bits += 2) {
    dl_high_bits w1;
    pack_w1(malloc(32 * bits), &w1, bits);
  }
  prove(true);
}
