// Included first, this makes clang take the branches that were written for MSVC.
#include <intrin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#undef __GNUC__
#undef __clang__
#undef __forceinline
