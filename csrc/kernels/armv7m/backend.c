// The same kernels as a table, for a program that calls them one by one. The firmware library
// leaves this file out. Its operations take only `low_memory` from a suite.
#include "kernels/backend.h"

static void install(dl_backend *backend, uint32_t features) {
  (void)features;
  const char *name = backend->name;
  *backend = dl_armv7m_backend;
  backend->name = name;
}

static void install_low_memory(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->low_memory = true;
}

static void install_every_round(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->keccak = &dl_armv7m_keccak_every_round;
}

static void install_vartime(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->transform = &dl_armv7m_transform_vartime;
}

const dl_backend_recipe dl_armv7m_recipes[] = {
    {DL_ARMV7M_NAME, 0, install},
    {DL_ARMV7M_NAME "/low-memory", 0, install_low_memory},
    {DL_ARMV7M_NAME "/every-round", 0, install_every_round},
    {DL_ARMV7M_NAME "/vartime", 0, install_vartime},
    {NULL, 0, NULL},
};
