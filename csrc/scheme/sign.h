// The steps of signing. A step named "start" only submits its hash to the lanes, and the step that
// needs the result waits for it. That lets a batch run a step for several messages at once.
#ifndef DL_SCHEME_SIGN_H
#define DL_SCHEME_SIGN_H

#include "scheme/expansion.h"
#include "scheme/matrix.h"
#include "scheme/message.h"

// A nonce has 16 bits. The last attempt leaves enough of them for two that are sampled ahead.
enum { DL_NONCES = 1 << 16, DL_LAST_KAPPA = DL_NONCES - 3 * DL_MAX_COLUMNS };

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
  uint8_t bytes[DL_SHAKE256_BUFFER(DL_RHO_PRIME_BYTES)];
} dl_mask_seed;

// One pass through the loop, up to its commitment.
typedef struct {
  dl_poly *y;         // l; becomes z
  dl_poly *w0;        // k; becomes r0
  dl_high_bits *w1;   // k
  uint8_t *packed_w1; // w1Encode(w1)
  bool awaits_challenge;
} dl_attempt;

// c~, and c in `ball`.
typedef struct {
  dl_sponge sponge;
  uint8_t c_tilde[DL_SHAKE256_BUFFER(DL_MAX_C_TILDE_BYTES)];
  dl_ball ball;
} dl_drawn_challenge;

// What a message that is signed on its own needs beside the signer.
typedef struct {
  dl_representative *representative;
  dl_mask_seed *seed;
  dl_mask *masks, *next_masks; // l each. The second are only for spare lanes.
  dl_attempt attempt;
  dl_drawn_challenge *challenge;
} dl_signing;

// The check that ended an attempt, and the polynomial in which it failed.
typedef enum { DL_ACCEPTED, DL_R0_FAILED, DL_Z_FAILED, DL_CT0_FAILED, DL_HINT_FAILED } dl_check;
typedef struct {
  dl_check check;
  unsigned index;
} dl_outcome;

dl_signer dl_signer_take(dl_arena *arena, const dl_suite *suite, const void *expansion);
dl_attempt dl_attempt_take(dl_arena *arena, const dl_params *params);
dl_signing dl_signing_take(dl_arena *arena, const dl_params *params);
size_t dl_sign_workspace_bytes(const dl_suite *suite);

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
// 11 to 13, from masks that were started with this kappa.
void dl_sign_commit(const dl_signer *signer, dl_attempt *attempt, dl_mask *masks, unsigned kappa);
// The two steps above for a message on its own, as kappa goes through 0, l, 2 l and so on.
void dl_sign_mask_and_commit(const dl_signer *signer, dl_signing *s, unsigned kappa);
// 15
void dl_sign_start_hash(const dl_signer *signer, dl_drawn_challenge *challenge, const uint8_t *mu,
                        dl_attempt *attempt);
// 16
void dl_sign_start_challenge(const dl_signer *signer, dl_drawn_challenge *challenge);
const dl_challenge *dl_sign_challenge(const dl_signer *signer, dl_drawn_challenge *challenge);
// 17 to 30. If all checks pass, z is in the attempt and the hint in the signer.
dl_outcome dl_sign_respond(const dl_signer *signer, const dl_attempt *attempt,
                           const dl_challenge *c);
// 26 and 28 for one row, given c * t0 in [0, q). Rows come in order, once z and r0 have passed.
dl_check dl_sign_hint(const dl_signer *signer, const dl_attempt *attempt, unsigned row,
                      const dl_poly *ct0);
// 33, for an accepted attempt.
void dl_sign_encode(const dl_signer *signer, const dl_attempt *attempt, const uint8_t *c_tilde,
                    uint8_t *signature);
// 17 to 33. Returns whether the attempt was accepted, and so the signature written.
bool dl_sign_finish(const dl_signer *signer, const dl_attempt *attempt,
                    dl_drawn_challenge *challenge, uint8_t *signature);

#endif
