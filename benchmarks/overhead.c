// Loops over the extension's own functions, for overhead.py.
#include "pydilithium.h"

void repeat_generate(__typeof__(dl_generate) *generate, const dl_suite *suite, uint8_t *public_key,
                     uint8_t *private_key, const uint8_t *seeds, void *workspace, size_t count) {
  for (size_t i = 0; i < count; i++) {
    generate(suite, public_key, private_key, seeds + i * DL_SEED_BYTES, workspace);
  }
}

static const uint8_t PREFIX[2], MESSAGE[32];

// These two return how many calls failed.
size_t repeat_sign(__typeof__(dl_sign) *sign, const dl_suite *suite, const void *expansion,
                   uint8_t *signature, void *workspace, size_t count) {
  size_t failures = 0;
  while (count--) {
    failures += sign(suite, expansion, signature, PREFIX, sizeof PREFIX, MESSAGE, sizeof MESSAGE,
                     NULL, workspace) != DL_OK;
  }
  return failures;
}

size_t repeat_verify(__typeof__(dl_verify) *verify, const dl_suite *suite,
                     const uint8_t *public_key, void *expansion, const uint8_t *signature,
                     void *workspace, size_t count) {
  size_t failures = 0;
  while (count--) {
    failures += verify(suite, public_key, expansion, signature, PREFIX, sizeof PREFIX, MESSAGE,
                       sizeof MESSAGE, workspace) != DL_OK;
  }
  return failures;
}
