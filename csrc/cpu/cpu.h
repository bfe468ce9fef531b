// What each architecture's file in this folder supplies, besides dl_cpu_features. Exactly one of
// them has any content in a build.
#ifndef DL_CPU_H
#define DL_CPU_H

#include "kernels/kernels.h"
#include "pydilithium.h"

typedef struct {
  const char *name;
  uint32_t needs;
  // Replaces the portable groups that the backend improves on, as far as the features allow.
  void (*install)(dl_backend *backend, uint32_t features);
} dl_backend_recipe;

// Best first, without portable. Both lists end with a NULL name.
extern const dl_backend_recipe dl_backend_recipes[];
extern const char *const dl_feature_names[];

#endif
