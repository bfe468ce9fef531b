// Probing on 64-bit Arm.
#include "cpu/cpu.h"

#if defined(DL_AARCH64)

const char *const dl_feature_names[] = {
    [DL_CPU_NEON] = "neon",           [DL_CPU_AES] = "aes", [DL_CPU_SHA3] = "sha3",
    [DL_CPU_WIDE_SHA3] = "wide-sha3", [DL_CPU_DIT] = "dit", [DL_CPU_FEATURES] = NULL};

static uint32_t feature_mask(bool neon, bool aes, bool sha3, bool apple, bool dit) {
  return (uint32_t)(neon << DL_CPU_NEON | aes << DL_CPU_AES | sha3 << DL_CPU_SHA3 |
                    (sha3 && apple) << DL_CPU_WIDE_SHA3 | dit << DL_CPU_DIT);
}

#if defined(__linux__)
#include <sys/auxv.h>

// The kernel answers for this register if it sets CPUID_BIT.
static bool made_by_apple(void) {
  uint64_t main_id;
  __asm__ volatile("mrs %0, midr_el1" : "=r"(main_id));
  return (main_id >> 24 & 0xff) == 0x61;
}

uint32_t dl_cpu_features(void) {
  // The kernel's ABI. Older C libraries have no name for some.
  enum {
    ASIMD_BIT = 1 << 1,
    AES_BIT = 1 << 3,
    CPUID_BIT = 1 << 11,
    SHA3_BIT = 1 << 17,
    DIT_BIT = 1 << 24
  };
  const unsigned long bits = getauxval(AT_HWCAP);
  const bool sha3 = bits & SHA3_BIT;
  return feature_mask(bits & ASIMD_BIT, bits & AES_BIT, sha3,
                      sha3 && bits & CPUID_BIT && made_by_apple(), bits & DIT_BIT);
}

#elif defined(__APPLE__)
#include <sys/sysctl.h>

static bool system_reports(const char *name) {
  int value = 0;
  size_t size = sizeof value;
  return sysctlbyname(name, &value, &size, NULL, 0) == 0 && value != 0;
}

// Every Apple CPU has NEON and AES. The second name is the older.
uint32_t dl_cpu_features(void) {
  const bool sha3 =
      system_reports("hw.optional.arm.FEAT_SHA3") || system_reports("hw.optional.armv8_2_sha3");
  return feature_mask(true, true, sha3, true, system_reports("hw.optional.arm.FEAT_DIT"));
}

#elif defined(_WIN32)
#include <windows.h>

// Windows requires NEON. A release that does not know a number answers no. DIT is not probed.
uint32_t dl_cpu_features(void) {
  enum { CRYPTO_INSTRUCTIONS = 30, SHA3_INSTRUCTIONS = 64 };
  return feature_mask(true, IsProcessorFeaturePresent(CRYPTO_INSTRUCTIONS),
                      IsProcessorFeaturePresent(SHA3_INSTRUCTIONS), false, false);
}

#else
// The calling convention itself needs NEON.
uint32_t dl_cpu_features(void) { return feature_mask(true, false, false, false, false); }
#endif

#endif
