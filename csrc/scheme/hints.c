#include "scheme/hints.h"

#include "support/bytes.h"

static unsigned count_before(const uint8_t *hints, const dl_params *params, unsigned row) {
  return row ? hints[params->omega + row - 1] : 0;
}

bool dl_hints_append_vartime(uint8_t *hints, const dl_params *params, unsigned row,
                             const uint8_t bitmap[DL_N / 8]) {
  if (row == 0) {
    memset(hints, 0, params->omega);
  }
  unsigned count = count_before(hints, params, row);
  for (unsigned base = 0; base < DL_N; base += 64) {
    for (uint64_t bits = dl_load64(bitmap + base / 8); bits; bits &= bits - 1) {
      if (count == params->omega) {
        return false;
      }
      hints[count++] = (uint8_t)(base + dl_lowest_bit(bits));
    }
  }
  hints[params->omega + row] = (uint8_t)count;
  return true;
}

bool dl_hints_canonical_vartime(const uint8_t *hints, const dl_params *params) {
  unsigned start = 0;
  for (unsigned row = 0; row < params->k; row++) {
    const unsigned end = hints[params->omega + row];
    if (end < start || end > params->omega) {
      return false;
    }
    for (unsigned i = start + 1; i < end; i++) {
      if (hints[i - 1] >= hints[i]) {
        return false;
      }
    }
    start = end;
  }
  for (unsigned i = start; i < params->omega; i++) {
    if (hints[i]) {
      return false;
    }
  }
  return true;
}

void dl_hints_use_vartime(dl_high_bits *w1, const dl_poly *w0, const uint8_t *hints,
                          const dl_params *params, unsigned row) {
  const int32_t modulus = dl_high_bits_count(params->gamma2);
  const unsigned end = hints[params->omega + row];
  for (unsigned i = count_before(hints, params, row); i < end; i++) {
    // Masks rather than branches: the direction is a coin toss that a CPU would mispredict.
    const unsigned n = hints[i];
    int32_t moved = w1->c[n] + (((w0->c[n] - 1) >> 31) | 1);
    moved += modulus & (moved >> 31);
    w1->c[n] = (uint8_t)(moved & ((moved - modulus) >> 31));
  }
}
