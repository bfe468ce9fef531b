// How a backend is put together, and how the layers above reach its kernels.
#ifndef DL_KERNELS_BACKEND_H
#define DL_KERNELS_BACKEND_H

#include "kernels/kernels.h"
#include "pydilithium.h"

typedef struct {
  const char *name;
  uint32_t needs;
  // Replaces the portable groups that the backend improves on, as far as the features allow. It is
  // compiled for the backend's instruction set, and runs only where `needs` is met.
  void (*install)(dl_backend *backend, uint32_t features);
} dl_backend_recipe;

// A build for one known CPU may name a header that defines dl_kernels as a constant. Calls are then
// direct, and the linker keeps only the kernels that a program reaches.
#ifdef DL_FIXED_BACKEND
#include DL_FIXED_BACKEND
#else
DL_INLINE const dl_backend *dl_kernels(const dl_suite *suite) { return &suite->backend; }
#endif

DL_INLINE bool dl_low_memory(const dl_suite *suite) {
  return suite->backend.low_memory && dl_kernels(suite)->stepwise;
}

#endif
