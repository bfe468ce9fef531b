// Handling secrets: masks instead of branches, declassification, and wiping.
#ifndef DL_SECRETS_H
#define DL_SECRETS_H

#include "pydilithium.h"
#include "support/compiler.h"

// Marks the place where a value that was derived from secrets becomes public. Each use gives its
// reason. Under DL_TRACK_SECRETS it tells valgrind's memcheck; another tool may define its own.
#ifdef DL_TRACK_SECRETS
#include <valgrind/memcheck.h>
#define DL_DECLASSIFY(pointer, length) ((void)VALGRIND_MAKE_MEM_DEFINED(pointer, length))
#elif !defined(DL_DECLASSIFY)
#define DL_DECLASSIFY(pointer, length) ((void)0)
#endif

// All ones if x is negative, else zero. Opaque, so that no compiler turns its use into a branch.
DL_INLINE int32_t dl_negative_mask(int32_t x) {
  DL_MUST_BE_OPAQUE int32_t mask = x >> 31;
  DL_OPAQUE(mask);
  return mask;
}

// Whether two buffers differ, in time that depends on the length alone. The result is secret.
bool dl_differ(const uint8_t *a, const uint8_t *b, size_t length);

// Overwrites the stack below the caller, where kernels have spilled registers.
void dl_wipe_stack(void);

#endif
