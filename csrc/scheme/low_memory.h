// The matrix in low-memory mode: sampled where it is used, and never kept.
#ifndef DL_LOW_MEMORY_H
#define DL_LOW_MEMORY_H

#include "kernels/firmware.h"
#include "scheme/sample.h"

typedef struct {
  const dl_suite *suite;
  dl_lanes *lanes;
  dl_ntt_poly *entries;
} dl_regenerator;

// Signing needs room for l entries, and verification for one.
dl_regenerator dl_regenerator_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes,
                                   unsigned entries);

// What these two return lasts until the regenerator's next use.
const dl_ntt_poly *dl_regenerate_row(const dl_regenerator *from, const uint8_t *rho, unsigned row);
const uint8_t *dl_regenerate_tr(const dl_regenerator *from, const uint8_t *public_key);

// inverse_ntt_of_dot of a vector of l + 1 and a row of the key's dl_public_expansion.
void dl_regenerate_product_vartime(const dl_regenerator *from, dl_poly *out,
                                   const uint8_t *public_key, unsigned row,
                                   const dl_ntt_poly *vector);

#endif
