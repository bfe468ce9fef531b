// The steps of signing. A step named "start" only submits its hash to the lanes, and the step that
// needs the result waits for it. That lets a schedule run the same step for several messages at
// once.
#ifndef DL_SCHEME_SIGN_H
#define DL_SCHEME_SIGN_H

#include "scheme/expansion.h"
#include "scheme/matrix.h"
#include "scheme/message.h"

// A key, and scratch that attempts share, one at a time.
typedef struct {
  const dl_suite *suite;
  dl_lanes *lanes;
  dl_private_expansion key;
  dl_matrix matrix;
  dl_ntt_poly *y_hat; // l. It is dead after the commitment, so the next two use its memory.
  dl_prepared_challenge *c;
  dl_poly *product;
  uint8_t *hints;
} dl_signer;

// rho''
typedef struct {
  uint8_t key_and_rnd[DL_K_BYTES + DL_RND_BYTES];
  dl_sponge sponge;
  uint8_t bytes[DL_SHAKE256_ROOM(DL_RHO_PRIME_BYTES)];
} dl_mask_seed;

// One pass through the loop, up to its commitment.
typedef struct {
  dl_poly *y;         // l; becomes z
  dl_poly *w0;        // k; becomes r0
  dl_high_bits *w1;   // k
  uint8_t *packed_w1; // w1Encode(w1)
} dl_attempt;

// c~, and c in `ball`.
typedef struct {
  dl_sponge sponge;
  uint8_t c_tilde[DL_SHAKE256_ROOM(DL_MAX_C_TILDE_BYTES)];
  dl_ball ball;
} dl_drawn_challenge;

// The check that ended an attempt, and the polynomial in which it failed.
typedef enum { DL_ACCEPTED, DL_R0_FAILED, DL_Z_FAILED, DL_CT0_FAILED, DL_HINT_FAILED } dl_check;
typedef struct {
  dl_check check;
  unsigned index;
} dl_verdict;

dl_signer dl_signer_take(dl_arena *arena, const dl_suite *suite, const void *expansion);
dl_attempt dl_attempt_take(dl_arena *arena, const dl_params *params);

// Lines 1 to 5 fill the key's expansion. samplers is as in dl_matrix.
void dl_sign_expand_key(const dl_signer *signer, const uint8_t *private_key, dl_sampler *samplers);
// 6
void dl_sign_start_mu(const dl_signer *signer, dl_representative *mu, const dl_message *message);
// 7. rnd is NULL for deterministic signing.
void dl_sign_start_mask_seed(const dl_signer *signer, dl_mask_seed *seed, const uint8_t *rnd,
                             dl_representative *mu);
// 11, into l masks.
void dl_sign_start_mask(const dl_signer *signer, dl_mask *masks, const uint8_t *seed,
                        unsigned kappa, dl_priority priority);
// 11 to 13
void dl_sign_commit(const dl_signer *signer, const dl_attempt *attempt, dl_mask *masks);
// 15
void dl_sign_start_hash(const dl_signer *signer, dl_drawn_challenge *challenge, const uint8_t *mu,
                        const uint8_t *packed_w1);
// 16
void dl_sign_start_challenge(const dl_signer *signer, dl_drawn_challenge *challenge);
const dl_challenge *dl_sign_challenge(const dl_signer *signer, dl_drawn_challenge *challenge);
// 17 to 30. If all checks pass, z is in the attempt and the hint in the signer.
dl_verdict dl_sign_respond(const dl_signer *signer, const dl_attempt *attempt,
                           const dl_challenge *c);
// 26 and 28 for one row, given c * t0 in [0, q). Rows come in order, once z and r0 have passed.
dl_check dl_sign_hint(const dl_signer *signer, const dl_attempt *attempt, unsigned row,
                      const dl_poly *ct0);
// 33, for an accepted attempt.
void dl_sign_encode(const dl_signer *signer, const dl_attempt *attempt, const uint8_t *c_tilde,
                    uint8_t *signature);

#endif
