// Several signatures go through verification in step, so that their hashes share permutations. A
// key without an expansion is expanded on the way, with the hashes beside its matrix.
#ifndef DL_SCHEDULE_VERIFYING_H
#define DL_SCHEDULE_VERIFYING_H

#include "schedule/messages.h"
#include "scheme/verify.h"

typedef struct {
  dl_arena arena;
  dl_messages messages;
  dl_claim *claims;
  unsigned width;        // How many claims there is room for.
  dl_matrix *other_room; // For the rows of the next claim's key, if the width is above 1.
  dl_verifier verifier;
} dl_verifying;

// `expands` and `keeps` are as for dl_verifier_take. The caller opens the messages, and wipes the
// arena at the end.
void dl_verifying_lay_out(dl_verifying *v, const dl_suite *suite, bool batch, bool expands,
                          bool keeps, void *workspace);

// Takes the next message, and submits the hashes whose input is known from the start.
void dl_verifying_start(dl_verifying *v, dl_claim *claim, dl_verifying_key key,
                        const uint8_t *signature);

// Verifies the first `count` claims, which have been started. Each result is a dl_status.
void dl_verifying_finish(dl_verifying *v, uint8_t *results, unsigned count);

#endif
