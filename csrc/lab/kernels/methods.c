#include "lab/kernels/methods.h"

static const struct {
  const char *backend;
  const dl_method_kernels *kernels;
} BY_NAME[] = {
#if defined(DL_X86_64)
    {"avx2", &dl_avx2_methods},
    {"avx512/skylake-x", &dl_avx2_methods}, // The tailored NTT needs IFMA.
    {"avx512", &dl_avx512_methods},
#elif defined(DL_AARCH64)
    {"neon", &dl_neon_methods},
#endif
    {"", &dl_portable_methods},
};

// A variant's name starts with that of its backend.
static bool starts_with(const char *name, const char *start) {
  for (; *start && *start == *name; start++) {
    name++;
  }
  return !*start;
}

dl_method_kernels dl_methods_of(const dl_backend *backend) {
  size_t i = 0;
  while (!starts_with(backend->name, BY_NAME[i].backend)) {
    i++;
  }
  const dl_method_kernels *own = BY_NAME[i].kernels;
#define OR_PORTABLE(member) .member = own->member ? own->member : dl_portable_methods.member
  return (dl_method_kernels){OR_PORTABLE(words64), OR_PORTABLE(words32), OR_PORTABLE(two_primes),
                             OR_PORTABLE(mod257),  OR_PORTABLE(blocks),  OR_PORTABLE(reductions),
                             OR_PORTABLE(tailored)};
}
