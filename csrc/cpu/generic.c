// Architectures that have only the portable backend.
#include "cpu/cpu.h"

#if !defined(DL_X86_64) && !defined(DL_AARCH64) && !defined(DL_S390X) && !defined(DL_ARMV7M)

const dl_backend_recipe dl_backend_recipes[] = {{NULL, 0, NULL}};
const char *const dl_feature_names[] = {NULL};

uint32_t dl_cpu_features(void) { return 0; }

#endif
