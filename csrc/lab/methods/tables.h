// A key's polynomials, prepared for a method.
#ifndef DL_METHOD_TABLES_H
#define DL_METHOD_TABLES_H

#include "lab/methods/products.h"

// With DL_PSPM64_SHARED, minus_s2 goes on with s1, and s1 is empty.
typedef struct {
  dl_operand minus_s2, s1, t0;
} dl_private_tables;

dl_private_tables dl_private_tables_in(const dl_params *params, const dl_method *method,
                                       const void *memory);
// -t1, as it is unpacked.
dl_operand dl_public_tables_in(const dl_params *params, const dl_method *method,
                               const void *memory);

#endif
