// Comes before every file that Eva reads. It replaces the little that Eva cannot model.
/*@ requires not_zero: word != 0;
    assigns \result \from word;
    ensures 0 <= \result < 64; */
int __builtin_ctzll(unsigned long long word);

#define _Alignas(n) __attribute__((aligned(n)))
#include "support/compiler.h"

// The barriers are empty assembly, and change no value.
#undef DL_OPAQUE
#undef DL_TOUCH
#undef DL_PREFETCH
#undef DL_UNROLL
#undef DL_NO_UNROLL
#define DL_OPAQUE(value) ((void)0)
#define DL_TOUCH(pointer) ((void)0)
#define DL_PREFETCH(pointer) ((void)0)
#define DL_UNROLL
#define DL_NO_UNROLL

/*@ requires holds: condition != 0;
    assigns \nothing; */
void prove(int condition);

#undef DL_ASSERT
#define DL_ASSERT(condition) prove(!!(condition))

// Addresses have no numeric value in Eva, so every arena gets the widest gap before its first part.
#define dl_arena_over dl_arena_over_by_address
#include "support/arena.h"
#undef dl_arena_over

DL_INLINE dl_arena dl_arena_over(void *memory) {
  return (dl_arena){memory ? (uint8_t *)memory + DL_ALIGNMENT - 1 : NULL, 0};
}

#ifndef PROVING_KERNELS
#include "kernels/kernels.h"
void challenge_to_poly(dl_poly *out, const dl_challenge *c, int32_t scale); // In callers.c.
#define dl_challenge_to_poly challenge_to_poly
#endif
