// Hints as the signature lists them: omega indices, then the running count after each row.
// All of this takes variable time, since hints are public.
#ifndef DL_HINTS_H
#define DL_HINTS_H

#include "scheme/params.h"

// One row of Algorithm 20, from the bitmap of make_hint. Rows come in order. Returns false if the
// weight passes omega.
bool dl_hints_append_vartime(uint8_t *hints, const dl_params *params, unsigned row,
                             const uint8_t bitmap[DL_N / 8]);

// The checks of Algorithm 21, which leave each hint exactly one encoding.
bool dl_hints_canonical_vartime(const uint8_t *hints, const dl_params *params);

// Algorithm 40 on a decomposed row, for canonical hints. It touches only the hinted coefficients,
// which are too few for vector code to win.
void dl_hints_use_vartime(dl_high_bits *w1, const dl_poly *w0, const uint8_t *hints,
                          const dl_params *params, unsigned row);

#endif
