// PSPM on packed bytes, written once for AVX2 and AVX-512. A term's run starts at any byte, so its
// loads cross cache lines; with two coefficients to a byte there are half as many.
//
// Before including this file, define vector, load, store, splat, and_bits, splat_bytes, add_bytes,
// sub_bytes, shift_halves_left, shift_halves_right, load_narrowed and DL_OPAQUE_VECTOR.
#ifndef DL_KERNELS_NIBBLES_H
#define DL_KERNELS_NIBBLES_H

#include "kernels/kernels.h"

enum { RUN_VECTORS = DL_PACKED_RUN / sizeof(vector) };

// The low nibble of each byte, moved to the high one.
DL_INLINE vector times_sixteen(vector bytes) {
  return and_bits(shift_halves_left(bytes, 4), splat_bytes(0xf0));
}

static void build_table(dl_prepared_secret *out, const dl_poly *s, unsigned eta) {
  const vector bias = splat_bytes(0x11 * eta);
  for (size_t n = 0; n < DL_PACKED_RUN; n += sizeof(vector)) {
    const vector first = load_narrowed(s->c + n), second = load_narrowed(s->c + DL_PACKED_RUN + n);
    const vector pairs[2] = {add_bytes(first, times_sixteen(second)),
                             sub_bytes(second, times_sixteen(first))};
    DL_UNROLL for (size_t half = 0; half < 2; half++) {
      uint8_t *to = out->pspm.bytes + half * DL_PACKED_RUN + n;
      store(to, add_bytes(bias, pairs[half]));
      store(to + DL_N, sub_bytes(bias, pairs[half]));
      store(to + 2 * DL_N, add_bytes(bias, pairs[half]));
    }
  }
}

// Adds `count` terms, whose sum fits a nibble, to the sums of the bytes and of the shifted bytes.
DL_INLINE void add_runs(vector whole[RUN_VECTORS], vector shifted[RUN_VECTORS],
                        const dl_pspm_table *s, const uint16_t *terms, unsigned count) {
  vector runs[RUN_VECTORS];
  DL_UNROLL for (unsigned t = 0; t < count; t++) {
    const uint8_t *run = dl_pspm_run(s, terms[t]);
    DL_OPAQUE(run); // An indexed address would cost each addition a second micro-op.
    DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
      const vector bytes = load(run + i * sizeof(vector));
      runs[i] = t ? add_bytes(runs[i], bytes) : bytes;
    }
  }
  DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
    DL_OPAQUE_VECTOR(runs[i]); // Or gcc loads it twice.
    whole[i] = add_bytes(whole[i], runs[i]);
    shifted[i] = add_bytes(shifted[i], shift_halves_right(runs[i], 4));
  }
}

// The product with at most dl_pspm_terms_per_sum(eta) terms, as signed bytes.
//
// Let L and H be the sums of a byte's low and high nibbles, and L' that of the low nibbles of the
// upper byte, in a lower one. Modulo 256, `whole` is L + 16 H and `shifted` is H + 16 L'. Each has
// in its low nibble what the other must lose, so the loops need no mask.
DL_INLINE void sum_terms(int8_t product[DL_N], const dl_pspm_table *s, unsigned eta,
                         const uint16_t *terms, unsigned count) {
  vector whole[RUN_VECTORS], shifted[RUN_VECTORS];
  DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) { whole[i] = shifted[i] = splat(0); }
  const uint16_t *const end = terms + count;
  if (eta == 2) {
    DL_NO_UNROLL for (; end - terms >= DL_TERMS_PER_NIBBLE; terms += DL_TERMS_PER_NIBBLE) {
      add_runs(whole, shifted, s, terms, DL_TERMS_PER_NIBBLE);
    }
  }
  DL_NO_UNROLL for (; terms < end; terms++) { add_runs(whole, shifted, s, terms, 1); }

  const vector bias = splat_bytes(count * eta);
  DL_UNROLL for (size_t i = 0; i < RUN_VECTORS; i++) {
    DL_OPAQUE_VECTOR(whole[i]); // Or gcc copies every sum for each term.
    DL_OPAQUE_VECTOR(shifted[i]);
    const vector from_above = and_bits(shift_halves_right(whole[i], 4), splat(0x00f000f0));
    int8_t *to = product + i * sizeof(vector);
    store(to, sub_bytes(sub_bytes(whole[i], bias), times_sixteen(shifted[i])));
    store(to + DL_PACKED_RUN, sub_bytes(sub_bytes(shifted[i], bias), from_above));
  }
  DL_TOUCH(product); // Widening from memory is cheaper than from registers.
}

#endif
