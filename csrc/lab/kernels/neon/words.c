// Packed-word PSPM, on sixteen registers of sums. `wide` chooses words of 64 bits rather than 32.
#include "kernels/neon/vector.h"
#include "lab/kernels/neon/methods.h"

enum { REGISTERS = 16 };

DL_INLINE uint64x2_t as_wide(uint32x4_t v) { return vreinterpretq_u64_u32(v); }
DL_INLINE uint32x4_t as_narrow(uint64x2_t v) { return vreinterpretq_u32_u64(v); }

// No field borrows, so a word of either size is subtracted as part of a 64-bit lane.
DL_INLINE void store_runs(uint32_t *to, size_t run_length, uint64x2_t words, uint64x2_t gamma) {
  vst1q_u32(to, as_narrow(words));
  vst1q_u32(to + run_length, as_narrow(vsubq_u64(gamma, words)));
  vst1q_u32(to + 2 * run_length, as_narrow(words));
}

DL_INLINE void build_table(void *table, const dl_poly *a, dl_word_layout layout, bool wide) {
  const uint64_t full = dl_in_each_field(layout, 2 * (uint32_t)layout.bound);
  const uint64x2_t gamma = vdupq_n_u64(wide ? full : full << 32 | full);
  const int64x2_t shift = vdupq_n_s64(layout.bits);
  const size_t size = wide ? 2 : 1;
  for (size_t n = 0; n < DL_N; n += LANES) {
    uint64x2_t low = vdupq_n_u64(0), high = low;
    for (unsigned j = layout.count; j--;) {
      const uint32x4_t fields = as_unsigned(add(load(a[j].c + n), splat(layout.bound)));
      low = vshlq_u64(low, shift);
      low = wide ? vaddw_u32(low, vget_low_u32(fields)) : vorrq_u64(low, as_wide(fields));
      high = vaddw_high_u32(vshlq_u64(high, shift), fields);
    }
    store_runs((uint32_t *)table + size * n, size * DL_N, low, gamma);
    if (wide) {
      store_runs((uint32_t *)table + size * n + LANES, size * DL_N, high, gamma);
    }
  }
}

// The 32 bits from bit -shift on, of words 4 * i to 4 * i + 3.
DL_INLINE uint32x4_t shifted_words(const uint64x2_t sums[REGISTERS], size_t i, int32_t shift,
                                   bool wide) {
  if (!wide) {
    return vshlq_u32(as_narrow(sums[i]), splat(shift));
  }
  return vuzp1q_u32(as_narrow(vshlq_u64(sums[2 * i], vdupq_n_s64(shift))),
                    as_narrow(vshlq_u64(sums[2 * i + 1], vdupq_n_s64(shift))));
}

DL_INLINE void multiply(dl_poly *products, const void *table, dl_word_layout layout,
                        const dl_challenge *c, size_t start, size_t length, bool wide) {
  const vector mask = splat((1 << layout.bits) - 1), excess = splat((int32_t)c->tau * layout.bound);
  const size_t size = wide ? 2 : 1;
  for (size_t n = start; n < start + length; n += REGISTERS * LANES / size) {
    uint64x2_t sums[REGISTERS]; // No field carries, so these lanes serve both sizes too.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { sums[i] = vdupq_n_u64(0); }
    DL_NO_UNROLL for (const uint16_t *term = c->terms; term < c->terms + c->tau; term++) {
      const uint32_t *run = (const uint32_t *)table + size * (dl_word_run(*term) + n);
      DL_OPAQUE(run); // From one base register, the loads go in pairs.
      DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
        sums[i] = vaddq_u64(sums[i], as_wide(vld1q_u32(run + LANES * i)));
      }
    }
    DL_NO_UNROLL for (unsigned j = 0; j < layout.count; j++) {
      DL_UNROLL for (size_t i = 0; i < REGISTERS / size; i++) {
        const vector words = as_signed(shifted_words(sums, i, -(int32_t)(j * layout.bits), wide));
        store(products[j].c + n + LANES * i, sub(vandq_s32(words, mask), excess));
      }
    }
  }
}

DL_WORD_KERNELS(dl_neon_words64, true);
DL_WORD_KERNELS(dl_neon_words32, false);
