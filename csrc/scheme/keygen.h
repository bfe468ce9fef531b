// Key generation, and the same computation as a check on an imported key.
#ifndef DL_SCHEME_KEYGEN_H
#define DL_SCHEME_KEYGEN_H

#include "scheme/matrix.h"

enum { DL_SEEDS_BYTES = DL_RHO_BYTES + DL_RHO_PRIME_BYTES + DL_K_BYTES };

typedef struct {
  dl_poly t, minus_t1;
  uint8_t xi[DL_SEED_BYTES + 2];                     // xi || k || l
  uint8_t seeds[DL_SHAKE256_BUFFER(DL_SEEDS_BYTES)]; // rho || rho' || K
  dl_growing_hash tr;
} dl_keygen_values;

typedef struct {
  const dl_suite *suite;
  dl_lanes *lanes;
  dl_keygen_values *values;
  dl_matrix matrix;     // Its rho is that of `values`.
  dl_ntt_poly *s1_hat;  // l, where s1 was.
  dl_poly *secrets;     // s1, then s2
  dl_sampler *samplers; // One for each secret.
  uint8_t *packed_t0;
} dl_keygen;

dl_keygen dl_keygen_take(dl_arena *arena, const dl_suite *suite);
size_t dl_keys_workspace_bytes(const dl_suite *suite);

// Algorithm 6.
void dl_keygen_run(const dl_keygen *g, uint8_t *public_key, uint8_t *private_key,
                   const uint8_t *xi);

// Its lines 5 to 9, from `secrets` and a matrix that has been started. Leaves t0 in packed_t0, and
// tr in `values`. It waits for s2_samplers, which is NULL if s2 is there already.
void dl_keygen_derive(const dl_keygen *g, uint8_t *public_key, dl_sampler *s2_samplers);

// Algorithm 25, and whether those lines give the rest of sk from its rho, s1 and s2.
dl_status dl_keygen_check(const dl_keygen *g, uint8_t *public_key, const uint8_t *private_key);

#endif
