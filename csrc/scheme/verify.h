// The steps of verification. As in signing, a step named "start" only submits its hash.
#ifndef DL_SCHEME_VERIFY_H
#define DL_SCHEME_VERIFY_H

#include "scheme/message.h"
#include "scheme/product.h"

// Scratch that verifications share, one at a time.
typedef struct {
  const dl_suite *suite;
  dl_lanes *lanes;
  uint8_t *hints;
  dl_column column;
  dl_poly *w;
  dl_high_bits *w1;
} dl_verifier;

// One signature on its way through the steps.
typedef struct {
  dl_verifying_key key;
  const uint8_t *signature;
  dl_message message;
  uint8_t *packed_w1; // w1Encode(w1')
  dl_key_rows rows;
  uint8_t c_tilde[DL_MAX_C_TILDE_BYTES];
  dl_ball ball;
  dl_representative representative;
  dl_growing_hash commitment;
} dl_verification;

dl_verifier dl_verifier_take(dl_arena *arena, const dl_suite *suite);
dl_verification *dl_verification_take(dl_arena *arena, const dl_params *params);
size_t dl_verify_workspace_bytes(const dl_suite *suite);

// Lines 2 and 8. It comes first, and keeps the inputs for the other steps.
void dl_verify_start_challenge(const dl_verifier *v, dl_verification *each, dl_verifying_key key,
                               const uint8_t *signature, const dl_message *message);
// 2, 3, and the bound in 13. Returns false if the signature is malformed. z and h stay in the
// verifier, until the next signature is decoded.
bool dl_verify_decode(const dl_verifier *v, const dl_verification *each);
// 1 and 5 to 7. Unless the key's expansion is ready, the scratch is in use until after line 9.
void dl_verify_start_mu(const dl_verifier *v, dl_verification *each, const dl_matrix *key_scratch);
// 9 to 12
void dl_verify_start_hash(dl_verifier *v, dl_verification *each);
// 10 and 12 for one row of w'approx, which is in the verifier. Rows come in order.
void dl_verify_hash_row(const dl_verifier *v, dl_verification *each, unsigned row);
// The comparison in 13: DL_OK or DL_SIGNATURE_MISMATCH.
dl_status dl_verify_compare(const dl_verifier *v, dl_verification *each);

#endif
