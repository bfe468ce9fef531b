// Memory for secrets, for CFFI's allocators. Freeing wipes it in C, where no interrupt of the
// interpreter can come between the two. This is the only code in the extension that allocates.
#ifndef DL_BINDING_MEMORY_H
#define DL_BINDING_MEMORY_H

#include <stddef.h>

// Both give NULL if there is no memory. A stock starts as zeros, which the system need not map yet.
void *dl_secret_allocate(size_t length);
void *dl_stock_allocate(size_t length);

void dl_secret_free(void *secret);
void dl_stock_free(void *stock);

#endif
