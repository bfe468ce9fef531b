// Included first, this has MemorySanitizer follow secrets as it would uninitialised memory.
#include <sanitizer/msan_interface.h>

#include "support/compiler.h"

#define MARK_SECRET(pointer, length) __msan_poison(pointer, length)
#define DL_DECLASSIFY(pointer, length) __msan_unpoison(pointer, length)

// It reports whatever enters inline assembly, so the barrier is the volatile one that MSVC gets.
#undef DL_OPAQUE
#undef DL_MUST_BE_OPAQUE
#define DL_OPAQUE(value) ((void)0)
#define DL_MUST_BE_OPAQUE volatile

// Unrolling would only slow the build.
#undef DL_UNROLL
#define DL_UNROLL
