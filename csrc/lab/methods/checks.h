// The checks of a signing attempt, with a method's products and in its order.
#ifndef DL_CHECKS_H
#define DL_CHECKS_H

#include "lab/methods/tables.h"
#include "scheme/sign.h"

// An outcome on z or r0 names the polynomial with which the failing step began. A step that covers
// both vectors counts as one of the vector that comes first.
typedef struct {
  const dl_method *method;
  dl_private_tables tables;
  dl_multiplier *multiplier;
  unsigned blocks_checked; // Of z and r0, in all attempts so far.
} dl_method_checks;

dl_method_checks dl_method_checks_take(dl_arena *arena, const dl_params *params,
                                       const dl_method *method, const void *tables);

// Does the work of dl_sign_respond, and leaves an accepted attempt as that does.
dl_outcome dl_method_respond(dl_method_checks *self, const dl_signer *signer,
                             const dl_attempt *attempt, const dl_challenge *c);
// Likewise for dl_sign_finish.
bool dl_method_finish(dl_method_checks *self, const dl_signer *signer, const dl_attempt *attempt,
                      dl_drawn_challenge *challenge, uint8_t *signature);

#endif
