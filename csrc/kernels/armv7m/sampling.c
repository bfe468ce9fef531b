#include "kernels/armv7m/armv7m.h"
#include "kernels/portable/portable.h"
#include "support/bytes.h"

enum { CANDIDATE_MASK = (1 << 23) - 1 };

// Four candidates at a time by unaligned loads, while all four fit.
unsigned dl_armv7m_uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                   size_t length) {
  int32_t *next = out->c + filled;
  for (; length >= 12 && next <= out->c + DL_N - 4; bytes += 12, length -= 12) {
    const uint32_t fields[] = {dl_load32(bytes), dl_load32(bytes + 3), dl_load32(bytes + 6),
                               dl_load32(bytes + 8) >> 8};
    DL_UNROLL for (size_t i = 0; i < DL_COUNT(fields); i++) {
      const int32_t candidate = (int32_t)(fields[i] & CANDIDATE_MASK);
      if (candidate < DL_Q) {
        *next++ = candidate;
      }
    }
  }
  return dl_portable_uniform_vartime(out, (unsigned)(next - out->c), bytes, length);
}
