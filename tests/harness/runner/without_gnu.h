// Included first, this makes clang take the branches that were written for MSVC.
#include <intrin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

// MSVC offers these two whatever the instruction set.
#ifdef __x86_64__
void __cpuidex(int registers[4], int leaf, int subleaf);
__attribute__((target("xsave"), noinline, unused)) static uint64_t any_xgetbv(unsigned index) {
  return _xgetbv(index);
}
#undef _xgetbv
#define _xgetbv any_xgetbv
#endif

#undef __GNUC__
#undef __clang__
#undef __forceinline
