// Probing and backends on 64-bit Arm.
#include "cpu/cpu.h"

#if defined(DL_AARCH64)

#include "kernels/neon/neon.h"

enum { NEON, AES, SHA3, FEATURE_COUNT };

const char *const dl_feature_names[] = {
    [NEON] = "neon", [AES] = "aes", [SHA3] = "sha3", [FEATURE_COUNT] = NULL};

static uint32_t feature_mask(bool neon, bool aes, bool sha3) {
  return (uint32_t)(neon << NEON | aes << AES | sha3 << SHA3);
}

#if defined(__linux__)
#include <sys/auxv.h>

uint32_t dl_cpu_features(void) {
  // The kernel's ABI. Older C libraries have no name for the last.
  enum { ASIMD_BIT = 1 << 1, AES_BIT = 1 << 3, SHA3_BIT = 1 << 17 };
  const unsigned long bits = getauxval(AT_HWCAP);
  return feature_mask(bits & ASIMD_BIT, bits & AES_BIT, bits & SHA3_BIT);
}

#elif defined(__APPLE__)
#include <sys/sysctl.h>

static bool system_reports(const char *name) {
  int value = 0;
  size_t size = sizeof value;
  return sysctlbyname(name, &value, &size, NULL, 0) == 0 && value != 0;
}

// Every Apple CPU has NEON and AES. Before macOS 12, SHA-3 has only the second name.
uint32_t dl_cpu_features(void) {
  return feature_mask(true, true,
                      system_reports("hw.optional.arm.FEAT_SHA3") ||
                          system_reports("hw.optional.armv8_2_sha3"));
}

#elif defined(_WIN32)
#include <windows.h>

// Windows requires NEON. A release that does not know a number answers no.
uint32_t dl_cpu_features(void) {
  enum { CRYPTO_INSTRUCTIONS = 30, SHA3_INSTRUCTIONS = 64 };
  return feature_mask(true, IsProcessorFeaturePresent(CRYPTO_INSTRUCTIONS),
                      IsProcessorFeaturePresent(SHA3_INSTRUCTIONS));
}

#else
// The calling convention itself needs NEON.
uint32_t dl_cpu_features(void) { return feature_mask(true, false, false); }
#endif

static void install_neon(dl_backend *backend, uint32_t features) {
  backend->keccak = features >> SHA3 & 1 ? &dl_neon_keccak_sha3 : &dl_neon_keccak;
  backend->transform = &dl_neon_transform;
  backend->challenge = &dl_neon_challenge;
  backend->sampling = &dl_neon_sampling;
  backend->rounding = &dl_neon_rounding;
  backend->packing = &dl_neon_packing;
  if (features >> AES & 1) {
    backend->aes = &dl_neon_aes;
  }
}

const dl_backend_recipe dl_backend_recipes[] = {
    {"neon", 1 << NEON, install_neon},
    {NULL, 0, NULL},
};

#endif
