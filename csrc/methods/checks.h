// The checks of a signing attempt, with a method's products and in its order.
#ifndef DL_CHECKS_H
#define DL_CHECKS_H

#include "methods/tables.h"
#include "scheme/sign.h"

// A verdict on z or r0 names the polynomial with which the failing step began. A step that covers
// both vectors counts as one of the vector that comes first.
typedef struct {
  dl_responder responder;
  const dl_method *method;
  dl_private_tables tables;
  dl_multiplier *multiplier;
  unsigned blocks_checked; // Of z and r0, in all attempts so far.
} dl_method_checks;

dl_method_checks dl_method_checks_take(dl_arena *arena, const dl_params *params,
                                       const dl_method *method, const void *tables);

#endif
