// A * z - c * t1 * 2^d, as the product of the rows (A | -t1) and the column (z, 2^d * c).
//
// The rows are held, or are made from the public key on the way. Where memory is low, neither side
// is ever whole: each entry is made when it is needed. All of this is public, and takes variable
// time.
#ifndef DL_SCHEME_PRODUCT_H
#define DL_SCHEME_PRODUCT_H

#include "scheme/expansion.h"
#include "scheme/matrix.h"

typedef struct {
  const uint8_t *encoded; // NULL if the rows are held.
  dl_matrix matrix;
} dl_key_rows;

// The scratch to make rows in. `expands` if a key may come without a ready expansion, and `keeps`
// if it then fills one. What a call does not need is left out, so that it need not be wiped.
dl_matrix dl_key_rows_take(dl_arena *arena, const dl_suite *suite, dl_lanes *lanes, bool expands,
                           bool keeps);

// Takes a key in any of dl_verify's three ways, and writes its tr, which needs DL_SHAKE256_BUFFER.
void dl_key_rows_open(dl_key_rows *rows, const dl_matrix *scratch, dl_verifying_key key,
                      uint8_t *tr);
// Makes every row of a key that was opened. That fills its expansion, if it has one to fill.
void dl_key_rows_fill(const dl_key_rows *rows);

typedef struct {
  const dl_suite *suite;
  uint8_t *packed_z;       // Where memory is low, a copy of z, which is unpacked for each row.
  dl_ntt_poly *transforms; // One where memory is low, and else l + 1.
  const dl_challenge *c;
} dl_column;

dl_column dl_column_take(dl_arena *arena, const dl_suite *suite);

// Decodes polynomial j of a signature's z into `z`, and makes it part of the column.
void dl_column_add_z(const dl_column *column, dl_poly *z, const uint8_t *signature, unsigned j);
void dl_column_add_challenge(dl_column *column, const dl_challenge *c);

// Each row of the product in turn, in [0, q).
void dl_row_times_column(dl_poly *out, const dl_key_rows *rows, unsigned row,
                         const dl_column *column);

#endif
