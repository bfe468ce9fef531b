// Verification, for callers inside the core that compute c * t1 themselves.
#ifndef DL_VERIFY_H
#define DL_VERIFY_H

#include "scheme/params.h"

// w -= c * t1[row] * 2^d, from [0, q) to [0, q). Rows come in order.
typedef struct dl_t1_product dl_t1_product;
struct dl_t1_product {
  void (*subtract)(dl_t1_product *self, dl_poly *w, const dl_challenge *c, unsigned row);
};

// dl_verify, which passes NULL for t1_product.
dl_status dl_verify_with(const dl_suite *suite, dl_verifying_key key, const uint8_t *signature,
                         const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                         size_t message_length, dl_t1_product *t1_product, void *workspace);

#endif
