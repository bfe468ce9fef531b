// Compiled before anything else, and never linked. build_plan.py finds this text in the object, and
// so chooses the sources by the same macros by which they choose each other.
#include "support/compiler.h"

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
