#include "cpu/cpu.h"

const char *dl_feature_name(unsigned bit) {
  return bit <= DL_CPU_FEATURES ? dl_feature_names[bit] : NULL;
}
