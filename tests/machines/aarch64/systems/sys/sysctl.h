// Stands in for macOS. The environment holds what the system would report.
#include <stdlib.h>

static int sysctlbyname(const char *name, void *value, size_t *size, void *replacement,
                        size_t replacement_size) {
  if (!getenv(name) || *size != sizeof(int) || replacement || replacement_size) {
    return -1;
  }
  *(int *)value = atoi(getenv(name));
  return 0;
}
