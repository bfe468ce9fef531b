// The arithmetic of one pass through the signing loop (FIPS 204, Algorithm 7, lines 11 to 30).
#ifndef DL_ATTEMPT_H
#define DL_ATTEMPT_H

#include "scheme/expansion.h"
#include "scheme/low_memory.h"

typedef struct {
  dl_poly *y;         // l; becomes z
  dl_poly *w0;        // k; becomes r0
  dl_high_bits *w1;   // k
  uint8_t *packed_w1; // w1Encode(w1)
} dl_attempt;

// Scratch that attempts can share, one at a time.
typedef struct {
  const dl_suite *suite;
  dl_private_expansion key;
  dl_ntt_poly *transformed; // l
  uint8_t *hints;
  dl_regenerator regenerator; // Only in low-memory mode.
} dl_signer;

// The check that ended an attempt, and the polynomial in which it failed.
typedef enum { DL_ACCEPTED, DL_R0_FAILED, DL_Z_FAILED, DL_CT0_FAILED, DL_HINT_FAILED } dl_check;
typedef struct {
  dl_check check;
  unsigned index;
} dl_verdict;

dl_attempt dl_attempt_take(dl_arena *arena, const dl_params *params);
dl_signer dl_signer_take(dl_arena *arena, const dl_suite *suite, const void *expansion);

// From y: w = A * y, decomposed and packed.
void dl_attempt_commit(const dl_signer *signer, const dl_attempt *attempt);

// The checks, with early evaluation: r0 before z, and a polynomial at a time. If all pass, the
// signature is z in the attempt and the hints in the signer.
dl_verdict dl_attempt_respond(const dl_signer *signer, const dl_attempt *attempt,
                              const dl_challenge *c);

// Algorithm 26, for an accepted attempt.
void dl_attempt_encode(const dl_signer *signer, const dl_attempt *attempt, const uint8_t *c_tilde,
                       uint8_t *signature);

#endif
