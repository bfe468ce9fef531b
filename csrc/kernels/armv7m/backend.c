#include "kernels/armv7m/armv7m.h"
#include "kernels/portable/portable.h"

static const dl_firmware_kernels FIRMWARE = {
    .secrets = &dl_armv7m_secrets,
#if !DL_CORTEX_M4
    .t0 = &dl_armv7m_t0,
#endif
    .vartime = &dl_armv7m_vartime,
};

void dl_armv7m_install(dl_backend *backend) {
#ifdef DL_KECCAK_EVERY_ROUND
  backend->keccak = &dl_armv7m_keccak_every_round;
#else
  backend->keccak = &dl_armv7m_keccak;
#endif
  backend->transform = &dl_armv7m_transform;
  backend->sampling = &dl_armv7m_sampling;
  backend->rounding = &dl_portable_rounding;
  backend->packing = &dl_armv7m_packing;
  backend->firmware = &FIRMWARE;
}
