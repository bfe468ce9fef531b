// What differs between architectures in the layers above the kernels.
#ifndef DL_SUPPORT_TARGET_H
#define DL_SUPPORT_TARGET_H

#include "support/compiler.h"

// The widest Keccak group.
#if defined(DL_X86_64)
#define DL_MAX_LANES 8
#elif defined(DL_AARCH64)
#define DL_MAX_LANES 4
#else
#define DL_MAX_LANES 1
#endif

// Whether any Keccak group runs whole sponges, and whether all do.
#if defined(DL_ARMV7M)
enum { DL_ANY_WHOLE_SPONGES = 1, DL_ONLY_WHOLE_SPONGES = 1 };
#elif defined(DL_S390X)
enum { DL_ANY_WHOLE_SPONGES = 1, DL_ONLY_WHOLE_SPONGES = 0 };
#else
enum { DL_ANY_WHOLE_SPONGES = 0, DL_ONLY_WHOLE_SPONGES = 0 };
#endif

// DL_ALIGNMENT is that of polynomials and of the parts of a workspace. DL_SQUEEZED_BYTES is the
// most output that a sampler takes at once, and DL_GATHERED_BYTES the most input that is copied
// into one place for a whole sponge. With DL_LITTLE_RAM, a batch neither copies nor keeps a key.
#if defined(DL_ARMV7M) // No cache lines and little RAM: one block, which for AES is 192 bytes.
#define DL_LITTLE_RAM 1
#define DL_ALIGNMENT 8
#define DL_SQUEEZED_BYTES 192
#define DL_GATHERED_BYTES 168
#else // A cache line, an entry of the matrix, and mu || w1.
#define DL_LITTLE_RAM 0
#define DL_ALIGNMENT 64
#define DL_SQUEEZED_BYTES 896
#define DL_GATHERED_BYTES 1088
#endif

#endif
