// Which method kernels go with a backend.
#include "lab/kernels/methods.h"

static const struct {
  const char *backend;
  const dl_method_kernels *kernels;
} BY_NAME[] = {
#if defined(DL_X86_64)
    {"avx2", &dl_avx2_methods},
    {"avx512/skylake-x", &dl_avx512_methods},
    {"avx512", &dl_ifma_methods},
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
  dl_method_kernels all = *BY_NAME[i].kernels;
  for (const dl_method_kernels *next = all.fallback; next; next = next->fallback) {
#define INHERIT(group) all.group = all.group ? all.group : next->group;
    DL_EACH_METHOD_GROUP(INHERIT)
  }
  return all;
}

void dl_method_use_transform(dl_backend *backend, dl_reduction reduction) {
  const dl_reduction_kernels *kernels = dl_reduction_of(backend, reduction);
  backend->transform = backend->transform_vartime = &kernels->transform;
}
