#include "scheme/sample.h"

#include "support/bytes.h"

static const dl_aes_kernels *aes_of(const dl_suite *suite) {
  return suite->params.aes ? dl_kernels(suite)->aes : NULL;
}

static void start_sampler(dl_sampler *sampler, const dl_suite *suite, void *poly, dl_span seed,
                          dl_consumer *consume, unsigned rate, size_t blocks) {
  sampler->stream.sponge = (dl_sponge){.input = {seed},
                                       .consume = consume,
                                       .wanted = (uint16_t)(blocks * rate),
                                       .rate = (uint8_t)rate};
  sampler->suite = suite;
  sampler->poly = poly;
  sampler->filled = 0;
}

static bool consume_uniform(dl_sponge *sponge, const uint8_t *bytes, size_t length) {
  dl_sampler *sampler = (dl_sampler *)sponge;
  const dl_sampling_kernels *kernels = dl_kernels(sampler->suite)->sampling;
  sampler->filled = kernels->uniform_vartime(sampler->poly, sampler->filled, bytes, length);
  return sampler->filled == DL_N;
}

void dl_sample_uniform(dl_lanes *lanes, const dl_suite *suite, dl_sampler *sampler,
                       dl_ntt_poly *out, const uint8_t *rho, unsigned row, unsigned column) {
  // 256 candidates need five blocks, which hold 24 to spare.
  start_sampler(sampler, suite, out, (dl_span){rho, DL_RHO_BYTES}, consume_uniform,
                DL_SHAKE128_RATE, dl_min(5, DL_SQUEEZED_BYTES / DL_SHAKE128_RATE));
  dl_stream_submit(lanes, aes_of(suite), &sampler->stream, row << 8 | column, DL_BULK);
}

static bool consume_bounded(dl_sponge *sponge, const uint8_t *bytes, size_t length) {
  dl_sampler *sampler = (dl_sampler *)sponge;
  const dl_suite *suite = sampler->suite;
  sampler->filled = dl_kernels(suite)->sampling->bounded(sampler->poly, sampler->filled, bytes,
                                                         length, suite->params.eta);
  return sampler->filled == DL_N;
}

void dl_sample_secret(dl_lanes *lanes, const dl_suite *suite, dl_sampler *sampler, dl_poly *out,
                      const uint8_t *rho_prime, unsigned index, dl_priority priority) {
  // A block yields 255 coefficients on average for eta 2, and 153 for eta 4. Among eight lanes, a
  // block too many costs less than a schedule that the CPU cannot predict.
  const bool wide = DL_MAX_LANES >= 8 && lanes->keccak->width >= 8;
  start_sampler(sampler, suite, out, (dl_span){rho_prime, DL_RHO_PRIME_BYTES}, consume_bounded,
                DL_SHAKE256_RATE,
                dl_min(wide ? 2 : suite->params.eta / 2, DL_SQUEEZED_BYTES / DL_SHAKE256_RATE));
  dl_stream_submit(lanes, aes_of(suite), &sampler->stream, index, priority);
}

void dl_sample_mask(dl_lanes *lanes, const dl_suite *suite, dl_mask *mask, const uint8_t *seed,
                    unsigned nonce, dl_priority priority) {
  mask->nonce = nonce;
  mask->stream.sponge = (dl_sponge){.input = {{seed, DL_RHO_PRIME_BYTES}},
                                    .out = mask->packed,
                                    .wanted = (uint16_t)dl_packed_bytes(dl_z_bits(&suite->params)),
                                    .rate = DL_SHAKE256_RATE};
  dl_stream_submit(lanes, aes_of(suite), &mask->stream, nonce, priority);
}

// The shuffle of Algorithm 29, on the list of terms. Step t puts a term at picks[t], and moves what
// was there to 256 - tau + t. Taking the steps backwards finds where each term ends up.
static void shuffle_terms(dl_ball *ball) {
  const unsigned tau = ball->c.tau;
  uint8_t ends_at[DL_N]; // For what is at each power after step t.
  uint8_t power = 0;     // As a byte, so that compilers count in byte lanes.
  for (unsigned n = 0; n < DL_N; n++) {
    ends_at[n] = power++;
  }
  uint64_t signs = ball->signs << (64 - tau); // The top bit is step t's.
  for (size_t t = tau; t-- > 0; signs <<= 1) {
    const uint8_t pick = ball->picks[t];
    ball->c.terms[t] = (uint16_t)(signs >> 63 << 8 | ends_at[pick]);
    ends_at[pick] = ends_at[DL_N - tau + t];
  }
}

static bool consume_ball(dl_sponge *sponge, const uint8_t *bytes, size_t length) {
  dl_ball *ball = (dl_ball *)sponge;
  const uint8_t *const end = bytes + length;
  if (!ball->has_signs) {
    ball->signs = dl_load64(bytes);
    ball->has_signs = true;
    bytes += sizeof ball->signs;
  }
  const size_t lowest = DL_N - ball->c.tau;
  size_t top = lowest + ball->placed;
  for (; top < DL_N && bytes < end; bytes++) {
    const uint8_t pick = *bytes;
    ball->picks[top - lowest] = pick;
    top += pick <= top;
  }
  ball->placed = (unsigned)(top - lowest);
  if (top < DL_N) {
    return false;
  }
  shuffle_terms(ball);
  return true;
}

void dl_sample_in_ball(dl_lanes *lanes, const dl_params *params, dl_ball *ball,
                       const uint8_t *c_tilde) {
  ball->sponge = (dl_sponge){.input = {{c_tilde, params->c_tilde_bytes}},
                             .consume = consume_ball,
                             .wanted = DL_SHAKE256_RATE,
                             .rate = DL_SHAKE256_RATE};
  ball->c.tau = params->tau;
  ball->placed = 0;
  ball->has_signs = false;
  dl_lanes_submit(lanes, &ball->sponge, DL_CHAIN);
}
