// Stands in for Windows. The environment names each feature that is present.
#include <stdio.h>
#include <stdlib.h>

static int IsProcessorFeaturePresent(unsigned feature) {
  char name[32];
  snprintf(name, sizeof name, "feature%u", feature);
  return getenv(name) ? 2 : 0; // Any value but zero is true.
}
