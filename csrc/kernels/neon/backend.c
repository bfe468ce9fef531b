#include "kernels/backend.h"
#include "cpu/cpu.h"
#include "kernels/neon/neon.h"

static void install_neon(dl_backend *backend, uint32_t features) {
  backend->keccak = &dl_neon_keccak;
  backend->transform = &dl_neon_transform;
  backend->challenge = &dl_neon_challenge;
  backend->sampling = &dl_neon_sampling;
  backend->rounding = &dl_neon_rounding;
  backend->packing = &dl_neon_packing;
#if DL_NEON_WITH_SHA3
  if (features >> DL_CPU_SHA3 & 1) {
    backend->keccak =
        features >> DL_CPU_WIDE_SHA3 & 1 ? &dl_neon_keccak_wide_sha3 : &dl_neon_keccak_sha3;
  }
#endif
  if (features >> DL_CPU_AES & 1) {
    backend->aes = &dl_neon_aes;
  }
}

#if DL_NEON_WITH_SHA3
// Variants, for timing one Keccak against another on the same CPU.
static void install_with_wide_sha3(dl_backend *backend, uint32_t features) {
  install_neon(backend, features | 1 << DL_CPU_WIDE_SHA3);
}

static void install_without_sha3(dl_backend *backend, uint32_t features) {
  install_neon(backend, features & ~(1u << DL_CPU_SHA3));
}
#endif

const dl_backend_recipe dl_neon_recipes[] = {
    {"neon", 1 << DL_CPU_NEON, install_neon},
#if DL_NEON_WITH_SHA3
    {"neon/wide-sha3", 1 << DL_CPU_NEON | 1 << DL_CPU_SHA3, install_with_wide_sha3},
    {"neon/no-sha3", 1 << DL_CPU_NEON | 1 << DL_CPU_SHA3, install_without_sha3},
#endif
    {NULL, 0, NULL},
};
