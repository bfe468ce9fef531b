// Memory for secrets, for CFFI's allocators. Freeing wipes it in C, where no interrupt of the
// interpreter can come between the two. This is the only code in the extension that allocates.
#ifndef DL_BINDING_MEMORY_H
#define DL_BINDING_MEMORY_H

#include "pydilithium.h"

// Both give NULL if there is no memory. A stock starts as zeros, which the system need not map yet.
uint8_t *dl_secret_allocate(size_t length);
void *dl_stock_allocate(size_t length);

// dl_generate, into a secret that keeps the seed after the private key. The seed is read once.
void dl_secret_generate(const dl_suite *suite, uint8_t *public_key, uint8_t *secret,
                        const uint8_t *seed, void *workspace);

void dl_secret_free(void *secret);
void dl_stock_free(void *stock);

#endif
