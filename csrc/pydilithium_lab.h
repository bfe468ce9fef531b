// The signing loop, instrumented for pydilithium.lab. The code is in lab/.
//
// It runs in variable time, and what it records of a rejected attempt is as secret as the key.
#ifndef PYDILITHIUM_LAB_H
#define PYDILITHIUM_LAB_H

#include "pydilithium.h"

enum { DL_LAB_Z, DL_LAB_R0, DL_LAB_CT0, DL_LAB_HINT, DL_LAB_CHECKS };

// Each check of one attempt as FIPS 204 defines it, whether or not another has failed. The hint
// fails from the coefficient at which its running weight passes omega.
typedef struct {
  int32_t norm[DL_LAB_CHECKS];     // The infinity norm; for the hint, its weight.
  int16_t first[DL_LAB_CHECKS];    // 256 * polynomial + coefficient of the first failure, or -1.
  uint16_t failing[DL_LAB_CHECKS]; // Bit i is set if polynomial i fails.
} dl_lab_record;

// The attempts of each message come in order, but those of different messages are interleaved.
typedef struct {
  dl_lab_record *records;
  uint32_t *message_indices;
  size_t room;  // In each of the two arrays.
  size_t count; // Attempts made. Those past the room are not recorded.
} dl_lab_log;

// Deterministic dl_sign_many, which also adds every attempt to the log.
dl_status dl_lab_sign_vartime(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                              const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                              const size_t *message_lengths, size_t count, dl_lab_log *log,
                              void *workspace);

#endif
