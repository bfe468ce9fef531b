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

#include "arena.h"

#ifndef PROVING_KERNELS
// These two are in callers.c.
void challenge_to_poly(dl_poly *out, const dl_challenge *c, int32_t scale);
unsigned any_later(unsigned kappa);
#define dl_challenge_to_poly challenge_to_poly
#endif
