// Compiled before anything else, and never linked. build_plan.py finds this text in the object, and
// so chooses the sources by the same macros by which they choose each other.
#include "support/compiler.h"

#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 8 &&                                    \
    (defined(DL_X86_64) || defined(DL_AARCH64))
#error "pydilithium's vector kernels need GCC 8 or later: name such a compiler in CC"
#endif

const char dl_target[] = "pydilithium target <"
#if defined(DL_X86_64)
                         "x86_64"
#elif defined(DL_AARCH64)
                         "aarch64"
#elif defined(DL_S390X)
                         "s390x"
#else
                         "generic"
#endif
                         "> <"
#if defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
                         "mingw-gcc"
#endif
                         ">";
