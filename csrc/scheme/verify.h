// The steps of verification. As in signing, a step named "start" only submits its hash.
#ifndef DL_SCHEME_VERIFY_H
#define DL_SCHEME_VERIFY_H

#include "scheme/message.h"
#include "scheme/product.h"

// Scratch that claims share, one at a time.
typedef struct {
  const dl_suite *suite;
  dl_lanes *lanes;
  uint8_t *hints;
  dl_column column;
  dl_poly *w;
  dl_high_bits *w1;
  dl_matrix room_for_rows;
} dl_verifier;

// That a signature is a key's, of a message. The caller sets the first four members.
typedef struct {
  dl_verifying_key key;
  const uint8_t *signature;
  dl_message message;
  uint8_t *packed_w1; // Room for w1Encode(w1').
  dl_key_rows rows;
  uint8_t c_tilde[DL_MAX_C_TILDE_BYTES];
  dl_ball ball;
  dl_representative representative;
  dl_growing_hash commitment;
} dl_claim;

// `expands` if any key comes without a ready expansion, and `keeps` if each of those fills one.
dl_verifier dl_verifier_take(dl_arena *arena, const dl_suite *suite, bool expands, bool keeps);

// Lines 2 and 8.
void dl_verify_start_challenge(const dl_verifier *v, dl_claim *claim);
// 2, 3, and the bound in 13. Returns false if the signature is malformed. z and h stay in the
// verifier, until the next claim is decoded.
bool dl_verify_decode(const dl_verifier *v, const dl_claim *claim);
// 1 and 5 to 7. Unless the key's expansion is ready, this occupies the verifier's room for rows.
void dl_verify_start_mu(const dl_verifier *v, dl_claim *claim);
// 9 to 12
void dl_verify_start_hash(dl_verifier *v, dl_claim *claim);
// 10 and 12 for one row of w'approx, which is in the verifier. Rows come in order.
void dl_verify_hash_row(const dl_verifier *v, dl_claim *claim, unsigned row);
// The comparison in 13.
bool dl_verify_matches(const dl_verifier *v, dl_claim *claim);

#endif
