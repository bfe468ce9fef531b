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

enum { DL_LAB_MAX_POLYNOMIALS = 8 };

// The values of one attempt. Of each vector, only the first l or k polynomials are written.
typedef struct {
  int32_t y[DL_LAB_MAX_POLYNOMIALS][256];
  int32_t w[DL_LAB_MAX_POLYNOMIALS][256]; // In [0, q). The others are centred.
  int32_t c[256];
  int32_t z[DL_LAB_MAX_POLYNOMIALS][256];
  int32_t r0[DL_LAB_MAX_POLYNOMIALS][256];
  int32_t ct0[DL_LAB_MAX_POLYNOMIALS][256];
  uint8_t hint[DL_LAB_MAX_POLYNOMIALS][32]; // A bit for each coefficient, lowest first.
} dl_lab_values;

// The attempts of each message come in order, but those of different messages are interleaved.
typedef struct {
  dl_lab_record *records;
  uint32_t *message_indices;
  dl_lab_values *values; // Or NULL.
  size_t capacity;       // Of each array.
  size_t count;          // Attempts made. Those past the capacity are not recorded.
} dl_lab_log;

// Deterministic dl_sign_many, which also adds every attempt to the log.
dl_status dl_lab_sign_vartime(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                              const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                              const size_t *message_lengths, size_t count, dl_lab_log *log,
                              void *workspace);

#endif
