// The list of backends: the architecture's own, then portable.
#include "cpu/cpu.h"
#include "kernels/backend.h"

// Each is in its folder's backend.c, and ends with a NULL name.
extern const dl_backend_recipe dl_avx512_recipes[], dl_avx2_recipes[], dl_skylake_x_recipes[],
    dl_neon_recipes[], dl_z15_recipes[], dl_armv7m_recipes[], dl_portable_recipes[];

static const dl_backend_recipe *const FOLDERS[] = {
#if defined(DL_X86_64)
    dl_avx512_recipes,
    dl_avx2_recipes,
    dl_skylake_x_recipes,
#elif defined(DL_AARCH64)
    dl_neon_recipes,
#elif defined(DL_S390X)
    dl_z15_recipes,
#elif defined(DL_ARMV7M)
    dl_armv7m_recipes,
#endif
    dl_portable_recipes,
};

static const dl_backend_recipe *recipe_at(size_t index) {
  for (size_t folder = 0; folder < DL_COUNT(FOLDERS); folder++) {
    for (const dl_backend_recipe *recipe = FOLDERS[folder]; recipe->name; recipe++) {
      if (index-- == 0) {
        return recipe;
      }
    }
  }
  return NULL;
}

const char *dl_backend_name(size_t index) {
  const dl_backend_recipe *recipe = recipe_at(index);
  return recipe ? recipe->name : NULL;
}

uint32_t dl_backend_init(dl_backend *backend, size_t index, uint32_t features) {
  const dl_backend_recipe *recipe = recipe_at(index);
  if (!recipe) {
    recipe = dl_portable_recipes;
  }
  if (recipe->needs & ~features) {
    return recipe->needs & ~features;
  }
  *backend = (dl_backend){.name = recipe->name};
#if defined(DL_AARCH64)
  backend->has_dit = features >> DL_CPU_DIT & 1;
#endif
  dl_portable_recipes->install(backend, features);
  recipe->install(backend, features);
  if (!backend->transform_vartime) {
    backend->transform_vartime = backend->transform;
  }
  return 0;
}
