#include <stdio.h>

#include "cpu/cpu.h"

int main(void) {
  for (unsigned bit = 0; dl_feature_names[bit]; bit++) {
    if (dl_cpu_features() >> bit & 1) {
      puts(dl_feature_names[bit]);
    }
  }
}
