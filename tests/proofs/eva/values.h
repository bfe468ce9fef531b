// Making arbitrary values, and checking ranges.
#ifndef PROOFS_VALUES_H
#define PROOFS_VALUES_H

#include "kernels/kernels.h"

// clang-format off
extern volatile int entropy;

/*@ assigns \result \from low, high, entropy;
    ensures low <= \result <= high; */
int64_t any(int64_t low, int64_t high);

/*@ requires writable: \valid(bytes + (0 .. length - 1));
    assigns bytes[0 .. length - 1] \from entropy;
    ensures \initialized(bytes + (0 .. length - 1)); */
void any_bytes(uint8_t *bytes, size_t length);

/*@ requires readable: \valid_read(bytes + (0 .. length - 1));
    requires written: \initialized(bytes + (0 .. length - 1));
    assigns \nothing; */
void prove_readable(const uint8_t *bytes, size_t length);

/*@ allocates \result;
    assigns \result \from length; */
void *malloc(size_t length);
// clang-format on

// Gives DL_N elements the range of the first. Eva keeps a range for each and no relation between
// them, so the copies vary independently. A loop over the elements would take most of a proof's
// time.
static inline void spread_range(void *elements, size_t size) {
  //@ loop unroll 8;
  for (size_t done = size; done < DL_N * size; done *= 2) {
    memcpy((uint8_t *)elements + done, elements, done);
  }
}

static inline void any_words(int32_t *c, int32_t low, int32_t high) {
  c[0] = any(low, high);
  spread_range(c, sizeof *c);
}

static inline void any_small_bytes(uint8_t *c, uint8_t high) {
  c[0] = any(0, high);
  spread_range(c, sizeof *c);
}

static inline int any_index(void) { return any(0, DL_N - 1); }

static inline void prove_words(const int32_t *c, int32_t low, int32_t high) {
  const int32_t word = c[any_index()];
  prove(low <= word && word <= high);
}

// An object of its own with exactly this length, so that any access past it is an alarm.
static inline uint8_t *new_bytes(size_t length) {
  uint8_t *bytes = malloc(length);
  any_bytes(bytes, length);
  return bytes;
}

#endif
