// What a held key keeps between calls: everything that depends on the key alone.
#ifndef DL_EXPANSION_H
#define DL_EXPANSION_H

#include "scheme/matrix.h"

typedef struct {
  uint8_t *key; // K
  uint8_t *tr;
  uint8_t *rho;
  dl_ntt_poly *a_hat;      // k rows of l, unless memory is low
  dl_ntt_poly *t0_hat;     // k
  dl_pspm_table *s1;       // l
  dl_pspm_table *minus_s2; // k
} dl_private_expansion;

// Each row of A is followed by NTT(-t1) of that row. With NTT(2^d * c) after NTT(z), a row of
// A * z - c * t1 * 2^d is then one dot product.
typedef struct {
  uint8_t *tr;
  dl_ntt_poly *rows; // k rows of l + 1
} dl_public_expansion;

dl_private_expansion dl_private_expansion_in(const dl_params *params, const void *memory);
dl_public_expansion dl_public_expansion_in(const dl_params *params, const void *memory);

// A public key being expanded, so that verification can use each row as it comes.
typedef struct {
  dl_matrix matrix;
  const uint8_t *public_key;
  dl_sponge tr_sponge;
  uint8_t *tr;
} dl_public_expander;

dl_public_expander dl_public_expander_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes);
// Hashes the key beside the first rows, and returns tr. rows and keep are as in dl_matrix_start.
const uint8_t *dl_public_expander_start(dl_public_expander *expander, const uint8_t *public_key,
                                        dl_ntt_poly *rows, bool keep);
// Waits for a row and completes it. Release it through the matrix.
const dl_ntt_poly *dl_public_expander_row(const dl_public_expander *expander, unsigned row);

#endif
