// Cortex-M3 and M4. Firmware is compiled for one CPU, so there is nothing to probe.
#include "cpu/cpu.h"

#if defined(DL_ARMV7M)

#include "kernels/armv7m/armv7m.h"

static void install(dl_backend *backend, uint32_t features) {
  (void)features;
  dl_armv7m_install(backend);
}

static void install_low_memory(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->low_memory = true;
}

static void install_every_round(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->keccak = &dl_armv7m_keccak_every_round;
}

// Verification's transforms in the transform group's place, for its tests.
static void install_vartime(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->transform = &dl_armv7m_vartime.whole_rows;
}

const dl_backend_recipe dl_backend_recipes[] = {
    {DL_ARMV7M_NAME, 0, install},
    {DL_ARMV7M_NAME "/low-memory", 0, install_low_memory},
    {DL_ARMV7M_NAME "/every-round", 0, install_every_round},
    {DL_ARMV7M_NAME "/vartime", 0, install_vartime},
    {NULL, 0, NULL},
};
const char *const dl_feature_names[] = {NULL};

uint32_t dl_cpu_features(void) { return 0; }

#endif
