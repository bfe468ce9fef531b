// The matrix A, handed out row by row while the lanes expand the rows ahead (Algorithm 32).
#ifndef DL_MATRIX_H
#define DL_MATRIX_H

#include "scheme/sample.h"

// Rows in flight: enough to keep eight lanes full while one row is used.
#define DL_ROWS_AHEAD (DL_MAX_LANES > 1 ? 4u : 1u)

typedef struct {
  const dl_suite *suite;
  dl_lanes *lanes;
  dl_sampler *samplers;
  const uint8_t *rho;
  dl_ntt_poly *rows;
  unsigned stride;
  bool keep;
} dl_matrix;

dl_matrix dl_matrix_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes);

// Rows start `stride` polynomials apart. With keep, there is room for all k of them. Without, there
// is room for DL_ROWS_AHEAD, and a row is overwritten once it has been released.
void dl_matrix_start(dl_matrix *matrix, const uint8_t *rho, dl_ntt_poly *rows, unsigned stride,
                     bool keep);

// Wait for each row and then release it, in order.
dl_ntt_poly *dl_matrix_wait(const dl_matrix *matrix, unsigned row);
void dl_matrix_release(const dl_matrix *matrix, unsigned row);

#endif
