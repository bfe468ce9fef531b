#include "binding/calls.h"

#include "offline/stock.h"
#include "support/bytes.h"

static const uint8_t EMPTY_PREFIX[2];

static size_t empty_prefix_length(const dl_suite *suite) {
  return suite->params.round3 ? 0 : sizeof EMPTY_PREFIX;
}

void dl_handle_generate(const dl_call_handle *handle, uint8_t *private_key_and_seed,
                        const uint8_t *seed) {
  uint8_t *kept_seed = private_key_and_seed + handle->suite->params.private_key_bytes;
  memcpy(kept_seed, seed, DL_SEED_BYTES);
  dl_generate(handle->suite, handle->output, private_key_and_seed, kept_seed, handle->workspace);
}

dl_status dl_handle_sign(const dl_call_handle *handle, const void *expansion,
                         const uint8_t *message, size_t message_length, const uint8_t *rnd) {
  return dl_sign(handle->suite, expansion, handle->output, EMPTY_PREFIX,
                 empty_prefix_length(handle->suite), message, message_length, rnd,
                 handle->workspace);
}

dl_status dl_handle_verify_first(const dl_call_handle *handle, const uint8_t *public_key,
                                 void *expansion, const uint8_t *signature, const uint8_t *message,
                                 size_t message_length) {
  return dl_verify(handle->suite, public_key, expansion, signature, EMPTY_PREFIX,
                   empty_prefix_length(handle->suite), message, message_length, handle->workspace);
}

dl_status dl_handle_verify(const dl_call_handle *handle, void *expansion, const uint8_t *signature,
                           const uint8_t *message, size_t message_length) {
  return dl_handle_verify_first(handle, NULL, expansion, signature, message, message_length);
}

dl_status dl_handle_sign_from_stock(const dl_call_handle *handle, void *stock,
                                    const void *expansion, const uint8_t *prefix,
                                    size_t prefix_length, const uint8_t *message,
                                    size_t message_length) {
  uint8_t mu[DL_MU_BYTES];
  const dl_status status = dl_stock_sign(stock, expansion, handle->output, mu, prefix,
                                         prefix_length, message, message_length, handle->workspace);
  if (status == DL_ATTEMPTS_EXHAUSTED) {
    memcpy(handle->output, mu, sizeof mu);
  }
  dl_wipe(mu, sizeof mu);
  return status;
}
