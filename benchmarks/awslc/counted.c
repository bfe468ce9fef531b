// The same jobs on this core and on AWS-LC, for instructions_awslc.py. It takes the place of the
// lab's calls in the tests' runner, so that one counter serves both libraries.
//
// The call's name is the job. Its request is AWS-LC's CPU flags, or 0 for this core, and then a
// seed and a message. Its reply is the keys and the signature.
#include <string.h>

#include "crypto/fipsmodule/ml_dsa/ml_dsa.h"
#include "lab/calls/by_name.h"
#include "support/bytes.h"

enum { MESSAGE_BYTES = 32, EXPANSION_BYTES = 128 * 1024 };

extern uint32_t OPENSSL_armcap_P;

static const uint8_t PREFIX[2], NO_RANDOMNESS[DL_RND_BYTES];

typedef struct {
  const dl_suite *suite;
  const uint8_t *seed, *message;
  uint8_t *public_key, *private_key, *signature;
  void *workspace;
} job;

typedef struct {
  bool (*keygen)(const job *), (*sign)(const job *), (*verify)(const job *);
} library;

static bool our_keygen(const job *j) {
  dl_generate(j->suite, j->public_key, j->private_key, j->seed, j->workspace);
  return true;
}

static bool our_sign(const job *j) {
  static uint8_t expansion[EXPANSION_BYTES];
  const size_t used = dl_private_expansion_bytes(j->suite);
  if (used > sizeof expansion) {
    return false;
  }
  dl_expand_private(j->suite, expansion, j->private_key, j->workspace);
  const dl_status status = dl_sign(j->suite, expansion, j->signature, PREFIX, sizeof PREFIX,
                                   j->message, MESSAGE_BYTES, NO_RANDOMNESS, j->workspace);
  dl_wipe(expansion, used);
  return status == DL_OK;
}

static bool our_verify(const job *j) {
  return dl_verify(j->suite, j->public_key, NULL, j->signature, PREFIX, sizeof PREFIX, j->message,
                   MESSAGE_BYTES, j->workspace) == DL_OK;
}

// AWS-LC has a function for each parameter set.
#define THEIR(name, j)                                                                             \
  ((j)->suite->params.k == 4   ? ml_dsa_44_##name                                                  \
   : (j)->suite->params.k == 6 ? ml_dsa_65_##name                                                  \
                               : ml_dsa_87_##name)

static bool their_keygen(const job *j) {
  return THEIR(keypair_internal, j)(j->public_key, j->private_key, j->seed);
}

static bool their_sign(const job *j) {
  size_t length;
  return THEIR(sign_internal, j)(j->private_key, j->signature, &length, j->message, MESSAGE_BYTES,
                                 PREFIX, sizeof PREFIX, NO_RANDOMNESS);
}

static bool their_verify(const job *j) {
  return THEIR(verify_internal, j)(j->public_key, j->signature, j->suite->params.signature_bytes,
                                   j->message, MESSAGE_BYTES, PREFIX, sizeof PREFIX);
}

ptrdiff_t dl_call_by_name(const dl_suite *suite, const char *name, const uint8_t *request,
                          size_t request_length, uint8_t *reply, size_t reply_capacity,
                          size_t repeats, void *workspace) {
  static const library OURS = {our_keygen, our_sign, our_verify},
                       THEIRS = {their_keygen, their_sign, their_verify};
  const dl_params *p = &suite->params;
  const size_t keys = p->public_key_bytes + p->private_key_bytes;
  if (request_length != 4 + DL_SEED_BYTES + MESSAGE_BYTES ||
      reply_capacity < keys + p->signature_bytes) {
    return -1;
  }
  OPENSSL_armcap_P = dl_load32(request);
  const library *run = OPENSSL_armcap_P ? &THEIRS : &OURS;
  const job j = {.suite = suite,
                 .seed = request + 4,
                 .message = request + 4 + DL_SEED_BYTES,
                 .public_key = reply,
                 .private_key = reply + p->public_key_bytes,
                 .signature = reply + keys,
                 .workspace = workspace};
  bool (*const repeated)(const job *) = strcmp(name, "keygen") == 0 ? run->keygen
                                        : strcmp(name, "sign") == 0 ? run->sign
                                                                    : run->verify;
  bool succeeded = run->keygen(&j) && run->sign(&j);
  for (size_t i = 0; i < repeats; i++) {
    succeeded &= repeated(&j);
  }
  return succeeded ? (ptrdiff_t)(keys + p->signature_bytes) : -1;
}
