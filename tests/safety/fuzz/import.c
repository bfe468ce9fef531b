// The backends agree on an edited private key. One that they accept has the public key that it had
// before, and signs alike on all of them.
#include "fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  const uint8_t *const end = input + size;
  const subject *s = choose_subject(take_byte(&input, end));
  const dl_params *p = &s->suites->params;
  uint8_t *private_key = block(s->private_key, p->private_key_bytes);
  while (input < end) {
    edit(private_key, p->private_key_bytes, &input, end);
  }

  dl_status statuses[MAX_BACKENDS];
  const uint8_t *signatures[MAX_BACKENDS];
  for (size_t b = 0; b < s->count; b++) {
    const dl_suite *suite = &s->suites[b];
    uint8_t *public_key = block(NULL, p->public_key_bytes);
    statuses[b] = dl_import_private(suite, public_key, private_key, workspace(suite, DL_KEYS));
    REQUIRE(statuses[b] == statuses[0]);
    if (statuses[b] == DL_OK) {
      REQUIRE(memcmp(public_key, s->public_key, p->public_key_bytes) == 0);
      signatures[b] = sign_zeros(suite, private_key);
      REQUIRE(memcmp(signatures[b], signatures[0], p->signature_bytes) == 0);
    }
  }
  return release_blocks();
}
