// Which kernels a backend has installed, for people and for tests.
#ifndef DL_KERNELS_NAMES_H
#define DL_KERNELS_NAMES_H

#include "pydilithium.h"

// The name of a member of dl_backend, such as "keccak", or NULL past the last one.
const char *dl_group_name(size_t group);
// What the backend has for that member, such as "avx2".
const char *dl_kernel_name(const dl_backend *backend, size_t group);

#endif
