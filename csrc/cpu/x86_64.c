// Probing and backends on x86-64.
#include "cpu/cpu.h"

#if defined(DL_X86_64)

#include "kernels/avx2/avx2.h"
#include "kernels/avx2/methods.h"
#include "kernels/avx512/avx512.h"
#include "kernels/avx512/methods.h"

enum { AES, POPCNT, BMI1, BMI2, AVX2, F, BW, DQ, VL, VBMI, VBMI2, IFMA, FEATURE_COUNT };

const char *const dl_feature_names[] = {
    [AES] = "aes",         [POPCNT] = "popcnt",   [BMI1] = "bmi1",         [BMI2] = "bmi2",
    [AVX2] = "avx2",       [F] = "avx512f",       [BW] = "avx512bw",       [DQ] = "avx512dq",
    [VL] = "avx512vl",     [VBMI] = "avx512vbmi", [VBMI2] = "avx512vbmi2", [IFMA] = "avx512ifma",
    [FEATURE_COUNT] = NULL};

enum {
  FOR_AVX2 = 1 << POPCNT | 1 << BMI1 | 1 << BMI2 | 1 << AVX2,
  FOR_AVX512 = FOR_AVX2 | 1 << F | 1 << BW | 1 << DQ | 1 << VL | 1 << VBMI | 1 << VBMI2 | 1 << IFMA
};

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

uint32_t dl_cpu_features(void) {
  enum { OSXSAVE_AND_AVX = 3 << 27, YMM_STATE = 0x06, ZMM_STATE = 0xe6 };
  const registers basic = cpuid(1);
  const registers extended = cpuid(0).eax >= 7 ? cpuid(7) : (registers){0};
  // XGETBV says which registers the operating system saves. It faults without OSXSAVE.
  const uint32_t saved = (basic.ecx & OSXSAVE_AND_AVX) == OSXSAVE_AND_AVX ? saved_registers() : 0;

  uint32_t features = feature_if(basic.ecx, 25, AES) | feature_if(basic.ecx, 23, POPCNT) |
                      feature_if(extended.ebx, 3, BMI1) | feature_if(extended.ebx, 8, BMI2);
  if ((saved & YMM_STATE) == YMM_STATE) {
    features |= feature_if(extended.ebx, 5, AVX2);
  }
  // macOS sets these bits only after the first use, so Intel Macs keep to AVX2.
  if ((saved & ZMM_STATE) == ZMM_STATE) {
    features |= feature_if(extended.ebx, 16, F) | feature_if(extended.ebx, 30, BW) |
                feature_if(extended.ebx, 17, DQ) | feature_if(extended.ebx, 31, VL) |
                feature_if(extended.ecx, 1, VBMI) | feature_if(extended.ecx, 6, VBMI2) |
                feature_if(extended.ebx, 21, IFMA);
  }
  return features;
}

static void install_avx2(dl_backend *backend, uint32_t features) {
  backend->keccak = &dl_avx2_keccak;
  backend->transform = &dl_avx2_transform;
  backend->challenge = &dl_avx2_challenge;
  backend->sampling = &dl_avx2_sampling;
  backend->rounding = &dl_avx2_rounding;
  backend->packing = &dl_avx2_packing;
  backend->methods = &dl_avx2_methods;
  if (features >> AES & 1) {
    backend->aes = &dl_avx2_aes;
  }
}

static void install_avx512(dl_backend *backend, uint32_t features) {
  install_avx2(backend, features);
  backend->keccak = &dl_avx512_keccak;
  backend->transform = &dl_avx512_transform;
  backend->challenge = &dl_avx512_challenge;
  backend->sampling = &dl_avx512_sampling;
  backend->rounding = &dl_avx512_rounding;
  backend->packing = &dl_avx512_packing;
  backend->methods = &dl_avx512_methods;
}

// The forms that measured slower: the other tailored reduction and the other lone Keccak.
static void install_avx512_alternatives(dl_backend *backend, uint32_t features) {
  install_avx512(backend, features);
  backend->keccak = &dl_avx512_keccak_by_words;
  backend->transform = &dl_avx512_transform_without_ifma;
}

const dl_backend_recipe dl_backend_recipes[] = {
    {"avx512", FOR_AVX512, install_avx512},
    {"avx512/alternatives", FOR_AVX512, install_avx512_alternatives},
    {"avx2", FOR_AVX2, install_avx2},
    {NULL, 0, NULL},
};

#endif
