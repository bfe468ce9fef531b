// The portable backend: plain C, for either byte order.
#ifndef DL_PORTABLE_H
#define DL_PORTABLE_H

#include "kernels/kernels.h"

extern const dl_keccak_kernels dl_portable_keccak;
extern const dl_aes_kernels dl_portable_aes;
extern const dl_transform_kernels dl_portable_transform;
extern const dl_challenge_kernels dl_portable_challenge;
extern const dl_sampling_kernels dl_portable_sampling;
extern const dl_rounding_kernels dl_portable_rounding;
extern const dl_packing_kernels dl_portable_packing;

// Members of those groups by name, for a backend that borrows them one at a time.
unsigned dl_portable_uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                     size_t length);
unsigned dl_portable_bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                             unsigned eta);
void dl_portable_power2round_sum(dl_poly *minus_t1, dl_poly *t, const dl_poly *s2);
void dl_portable_decompose(dl_high_bits *w1, dl_poly *w, int32_t gamma2);
bool dl_portable_make_hint(uint8_t hint[DL_N / 8], const dl_poly *r0, const dl_poly *ct0,
                           const dl_high_bits *w1, int32_t gamma2);
bool dl_portable_exceeds(const dl_poly *a, int32_t bound);

#endif
