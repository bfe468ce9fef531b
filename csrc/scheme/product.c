#include "scheme/product.h"

dl_matrix dl_key_rows_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes, bool expands,
                           bool keeps) {
  const unsigned l = suite->params.l;
  const bool low = dl_low_memory(suite);
  dl_matrix scratch = {
      .suite = suite, .source = DL_MATRIX_PASSING, .stride = l + 1, .lanes = lanes};
  scratch.samplers = DL_TAKE(arena, dl_sampler, expands && !low ? DL_ROWS_AHEAD * l : 0);
  scratch.rows = DL_TAKE(arena, dl_ntt_poly,
                         !expands || keeps ? 0
                         : low             ? 1
                                           : DL_ROWS_AHEAD * (l + 1));
  return scratch;
}

void dl_key_rows_open(dl_key_rows *rows, const dl_matrix *scratch, dl_verifying_key key,
                      uint8_t *tr) {
  const dl_params *p = &scratch->suite->params;
  const dl_public_expansion expansion = dl_public_expansion_in(p, key.expansion);
  *rows = (dl_key_rows){key.public_key, *scratch};
  if (key.expansion) {
    rows->matrix.source = key.public_key ? DL_MATRIX_FILLING : DL_MATRIX_HELD;
    rows->matrix.rows = expansion.rows;
  }
  if (!key.public_key) {
    memcpy(tr, expansion.tr, p->tr_bytes);
    return;
  }
  rows->matrix.rho = key.public_key;
  if (!dl_low_memory(scratch->suite)) {
    dl_matrix_start(&rows->matrix); // Its first rows are sampled beside the hash.
  }
  dl_sponge sponge =
      dl_shake256(tr, p->tr_bytes, (dl_span){key.public_key, p->public_key_bytes}, (dl_span){0});
  dl_lanes_run(scratch->lanes, &sponge);
  if (key.expansion) {
    memcpy(expansion.tr, tr, p->tr_bytes);
  }
}

// The last entry of a row.
static void transform_t1(const dl_key_rows *rows, dl_ntt_poly *out, unsigned row) {
  const dl_backend *kernels = dl_kernels(rows->matrix.suite);
  dl_poly *minus_t1 = dl_before_ntt(out);
  kernels->packing->unpack(minus_t1, rows->encoded + dl_pk_t1(row), DL_T1_BITS, 0);
  kernels->transform_vartime->ntt(out, minus_t1, DL_T1_BITS);
}

static const dl_ntt_poly *key_entry(const dl_key_rows *rows, unsigned row, unsigned j) {
  dl_ntt_poly *entry = dl_matrix_entry(&rows->matrix, row, j);
  if (rows->encoded && j == rows->matrix.suite->params.l) {
    transform_t1(rows, entry, row);
  }
  return entry;
}

DL_INLINE const dl_ntt_poly *key_row(const dl_key_rows *rows, unsigned row) {
  dl_ntt_poly *entries = dl_matrix_row(&rows->matrix, row);
  if (rows->encoded) {
    transform_t1(rows, &entries[rows->matrix.suite->params.l], row);
  }
  return entries;
}

void dl_key_rows_fill(const dl_key_rows *rows) {
  const dl_suite *suite = rows->matrix.suite;
  for (unsigned row = 0; row < suite->params.k; row++) {
    if (!dl_low_memory(suite)) {
      key_row(rows, row);
      continue;
    }
    for (unsigned j = 0; j <= suite->params.l; j++) {
      key_entry(rows, row, j);
    }
  }
}

dl_column dl_column_take(dl_arena *arena, const dl_suite *suite) {
  const dl_params *p = &suite->params;
  const bool low = dl_low_memory(suite);
  dl_column column = {.suite = suite};
  column.packed_z = dl_arena_take(arena, (low ? p->l : 0) * dl_packed_bytes(dl_z_bits(p)));
  column.transforms = DL_TAKE(arena, dl_ntt_poly, low ? 1 : p->l + 1);
  return column;
}

static uint8_t *packed_z(const dl_column *column, unsigned j) {
  return column->packed_z + j * dl_packed_bytes(dl_z_bits(&column->suite->params));
}

void dl_column_add_z(const dl_column *column, dl_poly *z, const uint8_t *signature, unsigned j) {
  const dl_params *p = &column->suite->params;
  const dl_backend *kernels = dl_kernels(column->suite);
  const uint8_t *packed = signature + dl_signature_z(p, j);
  if (dl_low_memory(column->suite)) { // Each later unpacking must give the z that was checked.
    packed = memcpy(packed_z(column, j), packed, dl_packed_bytes(dl_z_bits(p)));
  }
  kernels->packing->unpack(z, packed, dl_z_bits(p), dl_gamma1(p));
  if (!dl_low_memory(column->suite)) {
    kernels->transform_vartime->ntt(&column->transforms[j], z, p->gamma1_bits);
  }
}

// Entry j of the column, made anew.
static const dl_ntt_poly *transform_entry(const dl_column *column, dl_ntt_poly *out, unsigned j) {
  const dl_params *p = &column->suite->params;
  const dl_backend *kernels = dl_kernels(column->suite);
  dl_poly *plain = dl_before_ntt(out);
  if (j < p->l) {
    kernels->packing->unpack(plain, packed_z(column, j), dl_z_bits(p), dl_gamma1(p));
  } else {
    dl_challenge_to_poly(plain, column->c, 1 << DL_D);
  }
  kernels->transform_vartime->ntt(out, plain, j < p->l ? p->gamma1_bits : DL_D);
  return out;
}

void dl_column_add_challenge(dl_column *column, const dl_challenge *c) {
  const unsigned l = column->suite->params.l;
  column->c = c;
  if (!dl_low_memory(column->suite)) {
    transform_entry(column, &column->transforms[l], l);
  }
}

void dl_row_times_column(dl_poly *out, const dl_key_rows *rows, unsigned row,
                         const dl_column *column) {
  const dl_backend *kernels = dl_kernels(column->suite);
  const unsigned count = column->suite->params.l + 1;
  if (!dl_low_memory(column->suite)) {
    kernels->transform_vartime->inverse_ntt_of_dot(out, key_row(rows, row), column->transforms,
                                                   count);
    return;
  }
  memset(out, 0, sizeof *out);
  for (unsigned j = 0; j < count; j++) {
    kernels->stepwise->add_product_vartime(out, key_entry(rows, row, j),
                                           transform_entry(column, column->transforms, j));
  }
  kernels->stepwise->inverse_ntt_of_sum_vartime(out);
}
