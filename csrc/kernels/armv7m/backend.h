// The kernels as a constant: this is the DL_FIXED_BACKEND of the firmware library.
#ifndef DL_KERNELS_ARMV7M_BACKEND_H
#define DL_KERNELS_ARMV7M_BACKEND_H

#include "kernels/armv7m/armv7m.h"
#include "kernels/portable/portable.h"
#include "pydilithium.h"

static const dl_sampling_kernels dl_armv7m_sampling = {dl_armv7m_uniform_vartime,
                                                       dl_portable_bounded};
static const dl_rounding_kernels dl_armv7m_rounding = {
    dl_portable_power2round_sum, dl_portable_decompose, dl_portable_make_hint, dl_portable_exceeds};
static const dl_packing_kernels dl_armv7m_packing = {dl_armv7m_pack, dl_armv7m_unpack,
                                                     dl_armv7m_pack_w1};

static const dl_backend dl_armv7m_backend = {
    .name = DL_ARMV7M_NAME,
#ifdef DL_KECCAK_EVERY_ROUND
    .keccak = &dl_armv7m_keccak_every_round,
#else
    .keccak = &dl_armv7m_keccak,
#endif
#ifndef DL_WITHOUT_ROUND3
    .aes = &dl_portable_aes,
#endif
    .transform = &dl_armv7m_transform,
    .challenge = &dl_armv7m_challenge,
    .sampling = &dl_armv7m_sampling,
    .rounding = &dl_armv7m_rounding,
    .packing = &dl_armv7m_packing,
    .transform_vartime = &dl_armv7m_transform_vartime,
    .stepwise = &dl_armv7m_stepwise,
};

DL_INLINE const dl_backend *dl_kernels(const dl_suite *suite) {
  (void)suite;
  return &dl_armv7m_backend;
}

#endif
