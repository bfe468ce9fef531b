#include "scheme/matrix.h"

static dl_ntt_poly *entries_of(const dl_matrix *matrix, unsigned row) {
  const unsigned place = matrix->source == DL_MATRIX_PASSING ? row % DL_ROWS_AHEAD : row;
  return matrix->rows + place * matrix->stride;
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

void dl_matrix_start(const dl_matrix *matrix) {
  for (unsigned row = 0; matrix->source != DL_MATRIX_HELD && row < DL_ROWS_AHEAD; row++) {
    submit_row(matrix, row);
  }
}

dl_ntt_poly *dl_matrix_sampled_row(const dl_matrix *matrix, unsigned row) {
  if (row > 0) {
    submit_row(matrix, row - 1 + DL_ROWS_AHEAD); // In the place of the row before.
  }
  for (unsigned column = 0; column < matrix->suite->params.l; column++) {
    dl_lanes_wait(matrix->lanes, &samplers_of(matrix, row)[column].stream.sponge);
  }
  return entries_of(matrix, row);
}

void dl_matrix_fill(const dl_matrix *matrix, dl_sampler *samplers) {
  if (matrix->source == DL_MATRIX_HELD) {
    dl_matrix filling = *matrix;
    filling.source = DL_MATRIX_FILLING;
    filling.samplers = samplers;
    dl_matrix_start(&filling);
    for (unsigned row = 0; row < matrix->suite->params.k; row++) {
      dl_matrix_row(&filling, row);
    }
  }
}

dl_ntt_poly *dl_matrix_entry(const dl_matrix *matrix, unsigned row, unsigned column) {
  dl_ntt_poly *entry =
      matrix->source == DL_MATRIX_PASSING ? matrix->rows : &entries_of(matrix, row)[column];
  if (matrix->source != DL_MATRIX_HELD && column < matrix->suite->params.l) {
    dl_sampler sampler;
    dl_sample_uniform(matrix->lanes, matrix->suite, &sampler, entry, matrix->rho, row, column);
    dl_lanes_wait(matrix->lanes, &sampler.stream.sponge);
  }
  return entry;
}
