// Probing on x86-64.
#include "cpu/cpu.h"

#if defined(DL_X86_64)

const char *const dl_feature_names[] = {[DL_CPU_AES] = "aes",
                                        [DL_CPU_POPCNT] = "popcnt",
                                        [DL_CPU_BMI1] = "bmi1",
                                        [DL_CPU_BMI2] = "bmi2",
                                        [DL_CPU_AVX2] = "avx2",
                                        [DL_CPU_AVX512_F] = "avx512f",
                                        [DL_CPU_AVX512_BW] = "avx512bw",
                                        [DL_CPU_AVX512_DQ] = "avx512dq",
                                        [DL_CPU_AVX512_VL] = "avx512vl",
                                        [DL_CPU_AVX512_VBMI] = "avx512vbmi",
                                        [DL_CPU_AVX512_VBMI2] = "avx512vbmi2",
                                        [DL_CPU_AVX512_IFMA] = "avx512ifma",
                                        [DL_CPU_AVX512_VNNI] = "avx512vnni",
                                        [DL_CPU_AMD] = "amd",
                                        [DL_CPU_WIDE_ZEN] = "wide-zen",
                                        [DL_CPU_FEATURES] = NULL};

typedef struct {
  uint32_t eax, ebx, ecx, edx;
} registers;

#if defined(__GNUC__) || defined(__clang__)
static registers cpuid(uint32_t leaf) {
  registers r;
  __asm__("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(0));
  return r;
}

static uint32_t saved_registers(void) {
  uint32_t low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}
#else
static registers cpuid(uint32_t leaf) {
  int r[4];
  __cpuidex(r, (int)leaf, 0);
  return (registers){(uint32_t)r[0], (uint32_t)r[1], (uint32_t)r[2], (uint32_t)r[3]};
}

static uint32_t saved_registers(void) { return (uint32_t)_xgetbv(0); }
#endif

static uint32_t feature_if(uint32_t word, unsigned bit, unsigned feature) {
  return (word >> bit & 1) << feature;
}

// For AMD's CPUs. Some models of family 26 run a 512-bit instruction in halves. Hypervisors may
// hide the bit that says FP512, so this asks that the one for FP256 be clear.
static bool is_wide_zen(uint32_t signature) {
  enum { ZEN5_FAMILY = 26, FP256 = 1 << 2 };
  const uint32_t family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
  return family >= ZEN5_FAMILY && !(cpuid(0x8000001a).eax & FP256);
}

// macOS reports the AVX-512 registers only once some library has used them, and before 12.2 a
// signal corrupts the mask registers. Intel Macs therefore keep to AVX2.
#if defined(__APPLE__)
static const bool SYSTEM_KEEPS_AVX512 = false;
#else
static const bool SYSTEM_KEEPS_AVX512 = true;
#endif

uint32_t dl_cpu_features(void) {
  enum { OSXSAVE_AND_AVX = 3 << 27, YMM_STATE = 0x06, ZMM_STATE = 0xe6 };
  enum { AUTHENTIC_AMD = 'A' | 'u' << 8 | 't' << 16 | 'h' << 24 };
  const registers maker = cpuid(0), basic = cpuid(1);
  const registers extended = maker.eax >= 7 ? cpuid(7) : (registers){0};
  const bool amd = maker.ebx == AUTHENTIC_AMD;
  // XGETBV says which registers the operating system saves. It faults without OSXSAVE.
  const uint32_t saved = (basic.ecx & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX ? saved_registers() : 0;

  uint32_t features = feature_if(basic.ecx, 25, DL_CPU_AES) |
                      feature_if(basic.ecx, 23, DL_CPU_POPCNT) |
                      feature_if(extended.ebx, 3, DL_CPU_BMI1) |
                      feature_if(extended.ebx, 8, DL_CPU_BMI2) | feature_if(amd, 0, DL_CPU_AMD) |
                      feature_if(amd && is_wide_zen(basic.eax), 0, DL_CPU_WIDE_ZEN);
  if ((saved & YMM_STATE) == YMM_STATE) {
    features |= feature_if(extended.ebx, 5, DL_CPU_AVX2);
  }
  if ((saved & ZMM_STATE) == ZMM_STATE && SYSTEM_KEEPS_AVX512) {
    features |= feature_if(extended.ebx, 16, DL_CPU_AVX512_F) |
                feature_if(extended.ebx, 30, DL_CPU_AVX512_BW) |
                feature_if(extended.ebx, 17, DL_CPU_AVX512_DQ) |
                feature_if(extended.ebx, 31, DL_CPU_AVX512_VL) |
                feature_if(extended.ecx, 1, DL_CPU_AVX512_VBMI) |
                feature_if(extended.ecx, 6, DL_CPU_AVX512_VBMI2) |
                feature_if(extended.ebx, 21, DL_CPU_AVX512_IFMA) |
                feature_if(extended.ecx, 11, DL_CPU_AVX512_VNNI);
  }
  return features;
}

#endif
