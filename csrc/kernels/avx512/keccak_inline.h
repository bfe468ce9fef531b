// Runs the generated rounds as inline assembly, which needs no calling convention of its own.
// Compilers without GNU's assembly get no KECCAK_PERMUTE.
#ifndef DL_AVX512_KECCAK_INLINE_H
#define DL_AVX512_KECCAK_INLINE_H

#if defined(__GNUC__) || defined(__clang__)
#include "kernels/avx512/keccak_assembly.h"
#include "kernels/tables.h"

#define WORD_AT(i) #i "*%c[stride](%[states])"
#define LOAD_1(i) "vmovq " WORD_AT(i) ", %%xmm" #i "\n"
#define STORE_1(i) "vmovq %%xmm" #i ", " WORD_AT(i) "\n"
#define LOAD_4(i) "vmovdqa64 " WORD_AT(i) ", %%ymm" #i "\n"
#define STORE_4(i) "vmovdqa64 %%ymm" #i ", " WORD_AT(i) "\n"
#define LOAD_8(i) "vmovdqa64 " WORD_AT(i) ", %%zmm" #i "\n"
#define STORE_8(i) "vmovdqa64 %%zmm" #i ", " WORD_AT(i) "\n"

// Permutes the first `count` of `width` states that lie side by side. It is a macro because the
// stride must be a constant at every level of optimisation.
#define KECCAK_PERMUTE(rounds, states_, count, width)                                              \
  do {                                                                                             \
    const uint64_t *constant = dl_keccak_constants;                                                \
    __asm__ volatile(KECCAK_EACH_WORD(LOAD_##count)                                                \
                         rounds KECCAK_EACH_WORD(STORE_##count) "vzeroupper"                       \
                     : [constant] "+&r"(constant)                                                  \
                     : [states] "r"(states_), [stride] "i"(8 * (width)),                           \
                       [end] "r"(constant + DL_COUNT(dl_keccak_constants))                         \
                     : "cc", "memory", KECCAK_CLOBBERS);                                           \
  } while (0)
#endif

#endif
