// What the transforms modulo small primes share.
//
// A product with c has small coefficients, so it can be computed modulo any number that is more
// than twice as large. Seven layers leave 128 residues a0 + a1 X, modulo X^2 - r and X^2 + r in
// turn for the last 64 roots r. Their products are asymmetric: c's side, which every product of an
// attempt shares, holds c1 * r ready.
//
// Plantard's reduction modulo p: for |x| < 2^30, let t = x / p modulo 2^32, signed. Then
// ((t >> 16) * p + offset) >> 16 is -x / 2^32 modulo p, within (p + 1) / 2, for any offset from
// 2^14 + p to 3 * 2^14. A *factor* has 1 / p and -2^32 built in, so that t is one multiplication.
#ifndef DL_ARMV7M_SMALL_H
#define DL_ARMV7M_SMALL_H

#include "kernels/armv7m/armv7m.h"
#include "kernels/armv7m/layers.h"
#include "kernels/challenge.h"
#include "kernels/small_tables.h"
#include "support/secrets.h"

enum { DL_RESIDUES = DL_N / 2 };

// Adds to a coefficient. The result is `failures`, made negative if the sum reaches the bound.
DL_INLINE int32_t dl_add_and_check(int32_t *sum, int32_t product, int32_t bound, int32_t failures) {
  *sum += product;
  return failures | (bound - 1 - *sum) | (bound - 1 + *sum);
}

// The M4's two methods. Each has a different range, and both leave t0 to the NTT modulo q.
extern const dl_challenge_kernels dl_armv7m_fermat, dl_armv7m_packed;

#endif
