// Architectures with nothing to probe. Firmware is compiled for one CPU.
#include "cpu/cpu.h"

#if !defined(DL_X86_64) && !defined(DL_AARCH64) && !defined(DL_S390X)

const char *const dl_feature_names[] = {NULL};

uint32_t dl_cpu_features(void) { return 0; }

#endif
