#include "firmware/pydilithium_firmware.h"
#include "kernels/armv7m/armv7m.h"
#include "support/bytes.h"

static const dl_params *params_named(const char *name) {
  const dl_params *params;
  for (size_t i = 0; (params = dl_params_at(i)) != NULL; i++) {
    if (dl_same_text(params->name, name)) {
      break;
    }
  }
  return params;
}

dl_status dl_firmware_suite(dl_suite *suite, const char *name, dl_memory_mode mode) {
  const dl_params *params = name ? params_named(name) : NULL;
  if (!params || (mode != DL_STORED_MATRIX && mode != DL_LOW_MEMORY)) {
    return DL_BAD_ARGUMENT;
  }
  *suite = (dl_suite){*params, {.name = DL_ARMV7M_NAME, .low_memory = mode == DL_LOW_MEMORY}};
  return DL_OK;
}
