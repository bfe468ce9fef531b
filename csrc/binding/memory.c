#include "binding/memory.h"

#include <stdlib.h>
#include <string.h>

#include "offline/stock.h"

// A secret's length is kept just before it.
uint8_t *dl_secret_allocate(size_t length) {
  size_t *block = length <= SIZE_MAX - sizeof *block ? malloc(sizeof *block + length) : NULL;
  if (!block) {
    return NULL;
  }
  *block = length;
  return (uint8_t *)(block + 1);
}

void dl_secret_generate(const dl_suite *suite, uint8_t *public_key, uint8_t *secret,
                        const uint8_t *seed, void *workspace) {
  seed = memcpy(secret + suite->params.private_key_bytes, seed, DL_SEED_BYTES);
  dl_generate(suite, public_key, secret, seed, workspace);
}

void dl_secret_free(void *secret) {
  size_t *block = (size_t *)secret - 1;
  dl_wipe(secret, *block);
  free(block);
}

void *dl_stock_allocate(size_t length) { return calloc(1, length); }

void dl_stock_free(void *stock) {
  dl_stock_wipe(stock);
  free(stock);
}
