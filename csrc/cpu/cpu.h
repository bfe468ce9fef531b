// The bits of dl_cpu_features. Exactly one architecture's file in this folder has any content in a
// build, and it defines that function and dl_feature_names.
#ifndef DL_CPU_CPU_H
#define DL_CPU_CPU_H

#include "pydilithium.h"
#include "support/compiler.h"

#if defined(DL_X86_64)
enum {
  DL_CPU_AES,
  DL_CPU_POPCNT,
  DL_CPU_BMI1,
  DL_CPU_BMI2,
  DL_CPU_AVX2,
  DL_CPU_AVX512_F,
  DL_CPU_AVX512_BW,
  DL_CPU_AVX512_DQ,
  DL_CPU_AVX512_VL,
  DL_CPU_AVX512_VBMI,
  DL_CPU_AVX512_VBMI2,
  DL_CPU_AVX512_IFMA,
  DL_CPU_AVX512_VNNI,
  // The rest are matters of speed alone.
  DL_CPU_AMD,
  DL_CPU_WIDE_ZEN, // AMD's family 26 (Zen 5) or later, with vector units of over 256 bits.
  DL_CPU_FEATURES
};
#elif defined(DL_AARCH64)
// WIDE_SHA3 is a matter of speed alone: every vector pipe runs those instructions, as on Apple's
// cores.
enum { DL_CPU_NEON, DL_CPU_AES, DL_CPU_SHA3, DL_CPU_WIDE_SHA3, DL_CPU_DIT, DL_CPU_FEATURES };
#elif defined(DL_S390X)
// Each of the first three serves without the others, so the backend needs only ANY of them.
enum { DL_CPU_VX, DL_CPU_SHAKE, DL_CPU_KMA, DL_CPU_ANY, DL_CPU_FEATURES };
#else
enum { DL_CPU_FEATURES };
#endif

// The last is NULL.
extern const char *const dl_feature_names[DL_CPU_FEATURES + 1];

#endif
