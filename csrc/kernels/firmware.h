// The contract of the kernels that only a microcontroller's backend has. The rules of kernels.h
// apply.
#ifndef DL_FIRMWARE_KERNELS_H
#define DL_FIRMWARE_KERNELS_H

#include "kernels/kernels.h"
#include "pydilithium.h"

// The transforms of c that its products share, in a form that is private to the group.
typedef struct {
  int32_t for_secrets[3 * DL_N / 2], for_t0[3 * DL_N / 2];
} dl_challenge_factors;

// Challenge products by transforms modulo small primes. They replace the challenge group, and what
// they keep in a dl_pspm_table is private to them.
typedef struct {
  // Takes |s| <= eta, for eta 2 or 4.
  void (*transform_secret)(dl_pspm_table *out, const dl_poly *s, unsigned eta);
  // Fills for_secrets. Takes tau * eta <= 120 for eta 2, and <= 240 for eta 4.
  void (*transform_challenge)(dl_challenge_factors *out, const dl_challenge *c, unsigned eta);
  // As in the challenge group.
  bool (*add_product_exceeds)(dl_poly *sum, const dl_pspm_table *s, unsigned eta,
                              const dl_challenge_factors *c, int32_t bound);
} dl_small_secret_kernels;

// c * t0 by transforms modulo two small primes. What they keep in a dl_ntt_poly is private to them.
typedef struct {
  // Takes |t0| <= 2^12. The arguments may be the same memory.
  void (*transform_t0)(dl_ntt_poly *out, const dl_poly *t0);
  // Fills for_t0, once for_secrets has been filled.
  void (*transform_challenge)(dl_challenge_factors *out, const dl_challenge *c);
  // c * t0, in [0, q).
  void (*multiply)(dl_poly *out, const dl_ntt_poly *t0, const dl_challenge_factors *c);
} dl_small_t0_kernels;

// Transforms of public values, which may take variable time.
typedef struct {
  dl_transform_kernels whole_rows;
  // inverse_ntt_of_dot in steps, with its limits, for a row that is never whole in memory. The sum
  // starts as zeros, has a private form, and becomes the result in place.
  void (*add_product)(dl_poly *sum, const dl_ntt_poly *a, const dl_ntt_poly *b);
  void (*inverse_ntt_of_sum)(dl_poly *sum);
} dl_vartime_kernels;

typedef struct dl_firmware_kernels {
  const dl_small_secret_kernels *secrets;
  const dl_small_t0_kernels *t0; // NULL where the transform group is faster.
  const dl_vartime_kernels *vartime;
} dl_firmware_kernels;

// On other architectures these are constants, so the scheme's code for firmware costs them nothing.
#if defined(DL_ARMV7M)
#define DL_FIRMWARE true
#else
#define DL_FIRMWARE false
#endif

DL_INLINE const dl_firmware_kernels *dl_firmware(const dl_backend *backend) {
  return DL_FIRMWARE ? backend->firmware : NULL;
}

// The transform group for public values.
DL_INLINE const dl_transform_kernels *dl_transform_vartime(const dl_backend *backend) {
  return dl_firmware(backend) ? &backend->firmware->vartime->whole_rows : backend->transform;
}

// Only a backend with firmware kernels sets it.
DL_INLINE bool dl_low_memory(const dl_backend *backend) {
  return DL_FIRMWARE && backend->low_memory;
}

#endif
