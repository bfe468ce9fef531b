// The C API in firmware. The library has one backend, so dl_firmware_suite stands in for the
// functions under "Backends" in pydilithium.h.
#ifndef PYDILITHIUM_FIRMWARE_H
#define PYDILITHIUM_FIRMWARE_H

#include "pydilithium.h"

typedef enum {
  DL_STORED_MATRIX,
  // Signing regenerates the matrix in every attempt, and verification holds one entry of it, and
  // one transform of z, at a time.
  DL_LOW_MEMORY
} dl_memory_mode;

// name is a parameter set's, such as "ML-DSA-65". Gives DL_BAD_ARGUMENT, and leaves the suite as it
// was, if this build lacks that name or mode.
dl_status dl_firmware_suite(dl_suite *suite, const char *name, dl_memory_mode mode);

#endif
