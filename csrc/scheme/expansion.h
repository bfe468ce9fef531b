// What a held key keeps between calls: everything that depends on the key alone.
#ifndef DL_SCHEME_EXPANSION_H
#define DL_SCHEME_EXPANSION_H

#include "scheme/params.h"

typedef struct {
  uint8_t *key; // K
  uint8_t *tr;
  uint8_t *rho;
  dl_prepared_t0 *t0;           // k
  dl_prepared_secret *s1;       // l
  dl_prepared_secret *minus_s2; // k
  dl_ntt_poly *a_hat;           // k rows of l, unless memory is low
} dl_private_expansion;

// Each row of A is followed by NTT(-t1) of that row. With NTT(2^d * c) after NTT(z), a row of
// A * z - c * t1 * 2^d is then one dot product.
typedef struct {
  uint8_t *tr;
  dl_ntt_poly *rows; // k rows of l + 1
} dl_public_expansion;

dl_private_expansion dl_private_expansion_in(const dl_params *params, const void *memory);
dl_public_expansion dl_public_expansion_in(const dl_params *params, const void *memory);

#endif
