// Included before each file, this leaves a build with the portable backend alone. With PLAIN, it
// also takes out the inlining and unrolling that the source asks for.
#include "support/compiler.h"

#undef DL_X86_64
#undef DL_AARCH64
#undef DL_S390X
#undef DL_ARMV7M

#ifdef PLAIN
#undef DL_INLINE
#undef DL_UNROLL
#define DL_INLINE static inline
#define DL_UNROLL
#endif
