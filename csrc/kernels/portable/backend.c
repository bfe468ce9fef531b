#include "kernels/backend.h"
#include "kernels/portable/portable.h"

static void install(dl_backend *backend, uint32_t features) {
  (void)features;
  backend->keccak = &dl_portable_keccak;
  backend->aes = &dl_portable_aes;
  backend->transform = &dl_portable_transform;
  backend->challenge = &dl_portable_challenge;
  backend->sampling = &dl_portable_sampling;
  backend->rounding = &dl_portable_rounding;
  backend->packing = &dl_portable_packing;
}

const dl_backend_recipe dl_portable_recipes[] = {{"portable", 0, install}, {NULL, 0, NULL}};
