// Polynomials from seeds (FIPS 204, section 7.3). Each starts here and is ready once its sponge has
// been waited for.
#ifndef DL_SAMPLE_H
#define DL_SAMPLE_H

#include "scheme/params.h"
#include "xof/stream.h"

typedef struct {
  dl_stream stream;
  const dl_suite *suite;
  void *poly;
  unsigned filled;
} dl_sampler;

// Algorithm 30: the entry of A at a row and column.
void dl_sample_uniform(dl_lanes *lanes, const dl_suite *suite, dl_sampler *sampler,
                       dl_ntt_poly *out, const uint8_t *rho, unsigned row, unsigned column);

// Algorithm 31: a polynomial of s1, or from index l on, of s2.
void dl_sample_secret(dl_lanes *lanes, const dl_suite *suite, dl_sampler *sampler, dl_poly *out,
                      const uint8_t *rho_prime, unsigned index, dl_priority priority);

// One polynomial of Algorithm 34, still packed.
typedef struct {
  _Alignas(DL_ALIGNMENT) uint8_t packed[DL_SHAKE256_BUFFER(DL_N / 8 * 20)];
  dl_stream stream;
  unsigned nonce;
} dl_mask;

void dl_sample_mask(dl_lanes *lanes, const dl_suite *suite, dl_mask *mask, const uint8_t *seed,
                    unsigned nonce, dl_priority priority);

// Algorithm 29, in variable time: c is public.
typedef struct {
  dl_sponge sponge;
  dl_challenge c;
  uint64_t signs;
  unsigned placed;
  bool has_signs;
  uint8_t picks[DL_MAX_TAU];
} dl_ball;

void dl_sample_in_ball(dl_lanes *lanes, const dl_params *params, dl_ball *ball,
                       const uint8_t *c_tilde);

#endif
