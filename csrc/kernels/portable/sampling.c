#include "kernels/portable/portable.h"
#include "kernels/tables.h"
#include "support/secrets.h"

unsigned dl_portable_uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                     size_t length) {
  for (size_t i = 0; i < length && filled < DL_N; i += 3) {
    const int32_t candidate = bytes[i] | bytes[i + 1] << 8 | (bytes[i + 2] & 0x7f) << 16;
    if (candidate < DL_Q) {
      out->c[filled++] = candidate;
    }
  }
  return filled;
}

unsigned dl_portable_bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                             unsigned eta) {
  const int32_t limit = dl_bounded_limit(eta);
  for (size_t i = 0; i < 2 * length && filled < DL_N; i++) {
    const int32_t nibble = bytes[i / 2] >> 4 * (i % 2) & 15;
    // (13 * nibble) >> 6 is nibble / 5.
    out->c[filled] = eta == 2 ? 2 - (nibble - 5 * (13 * nibble >> 6)) : 4 - nibble;
    unsigned kept = dl_negative_mask(nibble - limit) & 1;
    DL_DECLASSIFY(&kept, sizeof kept); // A skipped candidate says nothing about the kept ones.
    filled += kept;
  }
  return filled;
}

const dl_sampling_kernels dl_portable_sampling = {dl_portable_uniform_vartime, dl_portable_bounded};
