#include "kernels/names.h"

#include "kernels/portable/portable.h"

#if defined(DL_X86_64)
#include "kernels/avx512/avx512.h"
#elif defined(DL_AARCH64)
#include "kernels/neon/neon.h"
#elif defined(DL_S390X)
#include "kernels/z15/z15.h"
#elif defined(DL_ARMV7M)
#include "kernels/armv7m/armv7m.h"
#endif

// The groups of which a folder has one kind.
#define PLAIN_GROUPS(folder)                                                                       \
  {&dl_##folder##_transform, #folder}, {&dl_##folder##_challenge, #folder},                        \
      {&dl_##folder##_sampling, #folder}, {&dl_##folder##_rounding, #folder}, {                    \
    &dl_##folder##_packing, #folder                                                                \
  }

static const struct {
  const void *kernels;
  const char *name;
} NAMES[] = {
    PLAIN_GROUPS(portable),
    {&dl_portable_keccak, "portable"},
    {&dl_portable_aes, "portable"},
#if defined(DL_X86_64)
    PLAIN_GROUPS(avx2),
    PLAIN_GROUPS(avx512),
    {&dl_avx2_keccak, "avx2"},
    {&dl_avx2_aes, "aes-ni"},
    {&dl_avx512vl_keccak, "avx512vl"},
    {&dl_avx512_keccak_planes, "avx512/planes"},
    {&dl_avx512_keccak_words, "avx512/words"},
    {&dl_avx512_keccak_scalar, "avx512/scalar"},
    {&dl_avx512_keccak_zen5, "avx512/zen5"},
    {&dl_avx512_transform_vnni, "avx512/vnni"},
#elif defined(DL_AARCH64)
    PLAIN_GROUPS(neon),
    {&dl_neon_keccak, "neon"},
#if DL_NEON_WITH_SHA3
    {&dl_neon_keccak_sha3, "neon/sha3"},
    {&dl_neon_keccak_wide_sha3, "neon/wide-sha3"},
#endif
    {&dl_neon_aes, "neon"},
#elif defined(DL_S390X)
    PLAIN_GROUPS(z15),      {&dl_z15_keccak, "cpacf"},         {&dl_z15_aes, "cpacf"},
#elif defined(DL_ARMV7M)
    {&dl_armv7m_keccak, "armv7m"},    {&dl_armv7m_keccak_every_round, "armv7m/every-round"},
    {&dl_armv7m_transform, "armv7m"}, {&dl_armv7m_transform_vartime, "armv7m/vartime"},
    {&dl_armv7m_challenge, "armv7m"},
#endif
};

const char *dl_group_name(size_t group) {
  static const char *const GROUPS[] = {"keccak",   "aes",      "transform", "challenge",
                                       "sampling", "rounding", "packing"};
  return group < DL_COUNT(GROUPS) ? GROUPS[group] : NULL;
}

const char *dl_kernel_name(const dl_backend *backend, size_t group) {
  const void *const installed[] = {backend->keccak,    backend->aes,      backend->transform,
                                   backend->challenge, backend->sampling, backend->rounding,
                                   backend->packing};
  for (size_t i = 0; group < DL_COUNT(installed) && i < DL_COUNT(NAMES); i++) {
    if (NAMES[i].kernels == installed[group]) {
      return NAMES[i].name;
    }
  }
  return "unknown";
}
