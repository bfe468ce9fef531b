// The matrix A in the NTT domain (Algorithm 32), wherever its rows come from.
#ifndef DL_SCHEME_MATRIX_H
#define DL_SCHEME_MATRIX_H

#include "scheme/sample.h"

// Rows in flight: enough to keep eight lanes full while one row is used.
#define DL_ROWS_AHEAD (DL_MAX_LANES > 1 ? 4u : 1u)

typedef enum {
  DL_MATRIX_HELD,    // `rows` has all of it already.
  DL_MATRIX_FILLING, // It is sampled into `rows`, and stays there.
  DL_MATRIX_PASSING  // It is sampled anew each time, and `rows` has only what is in flight.
} dl_matrix_source;

typedef struct {
  const dl_suite *suite;
  dl_matrix_source source;
  dl_ntt_poly *rows;
  unsigned stride; // From one row to the next, in polynomials.
  // Unless it is held.
  const uint8_t *rho;
  dl_lanes *lanes;
  dl_sampler *samplers; // DL_ROWS_AHEAD * l
} dl_matrix;

// After dl_matrix_start, ask for every row in order. The lanes sample the rows ahead meanwhile. A
// passing row lasts until the next is asked for.
void dl_matrix_start(const dl_matrix *matrix);
dl_ntt_poly *dl_matrix_sampled_row(const dl_matrix *matrix, unsigned row);

DL_INLINE dl_ntt_poly *dl_matrix_row(const dl_matrix *matrix, unsigned row) {
  return matrix->source == DL_MATRIX_HELD ? matrix->rows + row * matrix->stride
                                          : dl_matrix_sampled_row(matrix, row);
}

// Samples the rows that a held matrix is to have. A passing one keeps none.
void dl_matrix_fill(const dl_matrix *matrix, dl_sampler *samplers);

// Where memory is low, ask for single entries instead. That needs no start and no samplers, and a
// passing matrix needs memory for one entry. Past column l - 1, this gives the place alone.
dl_ntt_poly *dl_matrix_entry(const dl_matrix *matrix, unsigned row, unsigned column);

#endif
