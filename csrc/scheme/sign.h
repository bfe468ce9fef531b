// The signing loop, for callers inside the core that make or watch its checks themselves.
#ifndef DL_SIGN_H
#define DL_SIGN_H

#include "scheme/attempt.h"

// The arguments of dl_sign_many.
typedef struct {
  const dl_suite *suite;
  const void *expansion;
  uint8_t *signatures;
  const uint8_t *prefix;
  size_t prefix_length;
  const uint8_t *messages;
  const size_t *message_lengths;
  const uint8_t *rnd;
  size_t count;
} dl_sign_request;

// Stands in for dl_attempt_respond, and leaves an accepted attempt as that does. It sees the
// attempts of each message in order, but those of different messages interleaved.
typedef struct dl_responder dl_responder;
struct dl_responder {
  dl_verdict (*respond)(dl_responder *self, const dl_signer *signer, const dl_attempt *attempt,
                        const dl_challenge *c, size_t message_index);
};

// responder may be NULL. The workspace is that of DL_SIGN for one message, else of DL_SIGN_MANY.
dl_status dl_sign_with(const dl_sign_request *request, dl_responder *responder, void *workspace);

#endif
