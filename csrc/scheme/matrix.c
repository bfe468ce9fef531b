#include "scheme/matrix.h"

dl_matrix dl_matrix_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes) {
  dl_sampler *samplers = DL_TAKE(arena, dl_sampler, DL_ROWS_AHEAD * suite->params.l);
  return (dl_matrix){.suite = suite, .lanes = lanes, .samplers = samplers};
}

static dl_ntt_poly *entries_of(const dl_matrix *matrix, unsigned row) {
  return matrix->rows + (matrix->keep ? row : row % DL_ROWS_AHEAD) * matrix->stride;
}

static dl_sampler *samplers_of(const dl_matrix *matrix, unsigned row) {
  return matrix->samplers + row % DL_ROWS_AHEAD * matrix->suite->params.l;
}

static void submit_row(const dl_matrix *matrix, unsigned row) {
  const dl_params *p = &matrix->suite->params;
  for (unsigned column = 0; row < p->k && column < p->l; column++) {
    dl_sample_uniform(matrix->lanes, matrix->suite, &samplers_of(matrix, row)[column],
                      &entries_of(matrix, row)[column], matrix->rho, row, column);
  }
}

void dl_matrix_start(dl_matrix *matrix, const uint8_t *rho, dl_ntt_poly *rows, unsigned stride,
                     bool keep) {
  matrix->rho = rho;
  matrix->rows = rows;
  matrix->stride = stride;
  matrix->keep = keep;
  for (unsigned row = 0; row < DL_ROWS_AHEAD; row++) {
    submit_row(matrix, row);
  }
}

dl_ntt_poly *dl_matrix_wait(const dl_matrix *matrix, unsigned row) {
  for (unsigned column = 0; column < matrix->suite->params.l; column++) {
    dl_lanes_wait(matrix->lanes, &samplers_of(matrix, row)[column].stream.sponge);
  }
  return entries_of(matrix, row);
}

void dl_matrix_release(const dl_matrix *matrix, unsigned row) {
  submit_row(matrix, row + DL_ROWS_AHEAD);
}
