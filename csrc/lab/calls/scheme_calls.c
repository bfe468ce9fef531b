// The operations of the C API by name, as request -> reply, and one attempt of the signing loop.
#include "lab/calls/call.h"
#include "scheme/sign.h"

enum { MAX_MESSAGES = 32 };

static void *workspace_for(dl_call *call, dl_operation operation) {
  return dl_scratch(call, dl_workspace_bytes(call->suite, operation));
}

// seed -> pk, sk
static void generate(dl_call *call) {
  const uint8_t *seed = dl_read_bytes(call, DL_SEED_BYTES);
  uint8_t *public_key = dl_reserve(call, call->params->public_key_bytes);
  uint8_t *private_key = dl_reserve(call, call->params->private_key_bytes);
  void *workspace = workspace_for(call, DL_KEYS);
  if (dl_ready(call)) {
    DL_REPEAT (call) {
      dl_generate(call->suite, public_key, private_key, seed, workspace);
    }
  }
}

// sk -> pk, int status
static void import_private(dl_call *call) {
  const uint8_t *private_key = dl_read_bytes(call, call->params->private_key_bytes);
  uint8_t *public_key = dl_reserve(call, call->params->public_key_bytes);
  void *workspace = workspace_for(call, DL_KEYS);
  if (dl_ready(call)) {
    dl_write_int(call, dl_import_private(call->suite, public_key, private_key, workspace));
  }
}

static const void *read_private_key(dl_call *call) {
  const uint8_t *private_key = dl_read_bytes(call, call->params->private_key_bytes);
  void *expansion = dl_scratch(call, dl_private_expansion_bytes(call->suite));
  void *workspace = workspace_for(call, DL_KEYS);
  if (workspace) {
    dl_expand_private(call->suite, expansion, private_key, workspace);
  }
  return expansion;
}

// int external mu, blob prefix, int count, count int lengths, the messages
typedef struct {
  dl_span prefix;
  size_t count, lengths[MAX_MESSAGES];
  const uint8_t *bytes;
} messages;

static messages read_messages(dl_call *call) {
  const bool external_mu = dl_read_int(call, 0, 1);
  messages m = {.prefix = dl_read_blob(call)};
  if (external_mu) {
    m.prefix.bytes = NULL;
  }
  m.count = (size_t)dl_read_int(call, 1, MAX_MESSAGES);
  size_t total = 0;
  for (size_t i = 0; i < m.count; i++) {
    total += m.lengths[i] = (size_t)dl_read_int(call, 0, 1 << 24);
  }
  m.bytes = dl_read_bytes(call, total);
  return m;
}

// sk, messages, blob rnd (empty if deterministic) -> signatures, int status
static void sign(dl_call *call) {
  const void *expansion = read_private_key(call);
  const messages m = read_messages(call);
  const dl_span given = dl_read_blob(call);
  const uint8_t *rnd = given.length ? given.bytes : NULL;
  call->failed |= rnd && given.length != m.count * DL_RND_BYTES;
  uint8_t *out = dl_reserve(call, m.count * call->params->signature_bytes);
  void *workspace = workspace_for(call, m.count == 1 ? DL_SIGN : DL_SIGN_MANY);
  if (!dl_ready(call)) {
    return;
  }
  dl_status status = DL_OK;
  DL_REPEAT (call) {
    status = m.count == 1
                 ? dl_sign(call->suite, expansion, out, m.prefix.bytes, m.prefix.length, m.bytes,
                           m.lengths[0], rnd, workspace)
                 : dl_sign_many(call->suite, expansion, out, m.prefix.bytes, m.prefix.length,
                                m.bytes, m.lengths, rnd, m.count, workspace);
  }
  dl_write_int(call, status);
}

// int held, pk, messages, signatures -> a status byte for each
static void verify(dl_call *call) {
  const dl_suite *suite = call->suite;
  const bool held = dl_read_int(call, 0, 1);
  dl_verifying_key key = {dl_read_bytes(call, call->params->public_key_bytes), NULL};
  const messages m = read_messages(call);
  const uint8_t *signatures = dl_read_bytes(call, m.count * call->params->signature_bytes);
  uint8_t *results = dl_reserve(call, m.count);
  void *expansion = dl_scratch(call, dl_public_expansion_bytes(suite));
  void *key_workspace = workspace_for(call, DL_KEYS);
  void *workspace = workspace_for(call, m.count == 1 ? DL_VERIFY : DL_VERIFY_MANY);
  if (!dl_ready(call)) {
    return;
  }
  if (held) {
    dl_expand_public(suite, expansion, key.public_key, key_workspace);
    key = (dl_verifying_key){NULL, expansion};
  }
  DL_REPEAT (call) {
    if (m.count == 1) {
      *results =
          (uint8_t)dl_verify(suite, key.public_key, key.expansion, signatures, m.prefix.bytes,
                             m.prefix.length, m.bytes, m.lengths[0], workspace);
    } else {
      call->failed |= dl_verify_many(suite, results, &key, 1, signatures, m.prefix.bytes,
                                     m.prefix.length, m.bytes, m.lengths, m.count, workspace);
    }
  }
}

// sk, l polys y, k polys w, challenge -> int check, int index, and if accepted, l polys z and the
// encoded hints
static void respond(dl_call *call) {
  const dl_params *p = call->params;
  const void *expansion = read_private_key(call);
  const dl_signer signer = dl_signer_take(&call->arena, call->suite, expansion);
  dl_attempt attempt = dl_attempt_take(&call->arena, p);
  attempt.y = dl_read_polys(call, p->l);
  attempt.w0 = dl_read_polys(call, p->k);
  const dl_challenge c = dl_read_challenge(call);
  if (!dl_ready(call)) {
    return;
  }
  for (unsigned i = 0; i < p->k; i++) {
    call->kernels->rounding->decompose(&attempt.w1[i], &attempt.w0[i], p->gamma2);
  }
  const dl_outcome outcome = dl_sign_respond(&signer, &attempt, &c);
  dl_write_int(call, outcome.check);
  dl_write_int(call, (int32_t)outcome.index);
  if (outcome.check == DL_ACCEPTED) {
    dl_write_ints(call, (const int32_t *)attempt.y, p->l * DL_N);
    dl_write_bytes(call, signer.hints, p->omega + p->k);
  }
}

const dl_named_call dl_scheme_calls[] = {
    {"generate", generate}, {"import_private", import_private},
    {"sign", sign},         {"verify", verify},
    {"respond", respond},   {NULL, NULL},
};
