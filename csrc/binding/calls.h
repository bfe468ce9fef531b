// The commonest calls in fewer arguments, since CFFI takes some 50 ns to convert each.
#ifndef DL_BINDING_CALLS_H
#define DL_BINDING_CALLS_H

#include "pydilithium.h"

// What stays the same from call to call. It belongs to one call at a time.
typedef struct {
  const dl_suite *suite;
  void *workspace;
  uint8_t *output; // The public key, or the signature.
} dl_call_handle;

// dl_generate. The seed is read once, and is kept after the private key.
void dl_handle_generate(const dl_call_handle *handle, uint8_t *private_key_and_seed,
                        const uint8_t *seed);

// dl_sign and dl_verify, for a message without a context.
dl_status dl_handle_sign(const dl_call_handle *handle, const void *expansion,
                         const uint8_t *message, size_t message_length, const uint8_t *rnd);
dl_status dl_handle_verify(const dl_call_handle *handle, void *expansion, const uint8_t *signature,
                           const uint8_t *message, size_t message_length);
// The same for a key's first signature, which fills the expansion on its way.
dl_status dl_handle_verify_first(const dl_call_handle *handle, const uint8_t *public_key,
                                 void *expansion, const uint8_t *signature, const uint8_t *message,
                                 size_t message_length);

// dl_stock_sign. If the stock runs out, the output begins with mu.
dl_status dl_handle_sign_from_stock(const dl_call_handle *handle, void *stock,
                                    const void *expansion, const uint8_t *prefix,
                                    size_t prefix_length, const uint8_t *message,
                                    size_t message_length);

#endif
