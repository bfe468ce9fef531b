// The list of backends: the architecture's own, then portable.
#include "cpu/cpu.h"
#include "kernels/methods.h"
#include "kernels/portable/portable.h"

static const dl_backend PORTABLE = {
    .name = "portable",
    .keccak = &dl_portable_keccak,
    .aes = &dl_portable_aes,
    .transform = &dl_portable_transform,
    .challenge = &dl_portable_challenge,
    .sampling = &dl_portable_sampling,
    .rounding = &dl_portable_rounding,
    .packing = &dl_portable_packing,
#ifndef DL_WITHOUT_LAB
    .methods = &dl_portable_methods,
#endif
};

static size_t recipe_count(void) {
  size_t count = 0;
  while (dl_backend_recipes[count].name) {
    count++;
  }
  return count;
}

const char *dl_backend_name(size_t index) {
  const size_t count = recipe_count();
  return index < count ? dl_backend_recipes[index].name : index == count ? PORTABLE.name : NULL;
}

uint32_t dl_backend_init(dl_backend *backend, size_t index, uint32_t features) {
  const dl_backend_recipe *recipe = index < recipe_count() ? &dl_backend_recipes[index] : NULL;
  if (recipe && recipe->needs & ~features) {
    return recipe->needs & ~features;
  }
  *backend = PORTABLE;
  if (recipe) {
    backend->name = recipe->name;
    recipe->install(backend, features);
  }
  return 0;
}

const char *dl_feature_name(unsigned bit) {
  const char *const *name = dl_feature_names;
  for (; *name && bit; bit--) {
    name++;
  }
  return *name;
}
