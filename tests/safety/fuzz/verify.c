// Only the untouched key, message and signature verify. Each backend, given the key in each of the
// three ways, refuses the others for the same reason.
#include "fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  static const uint8_t zeros[MESSAGE_BYTES];
  const uint8_t *const end = input + size;
  const subject *s = choose_subject(take_byte(&input, end));
  const dl_params *p = &s->suites->params;
  const uint8_t *const valid[] = {s->signature, s->public_key, zeros};
  const size_t sizes[] = {p->signature_bytes, p->public_key_bytes, sizeof zeros};

  uint8_t *parts[3];
  for (size_t i = 0; i < 3; i++) {
    parts[i] = block(valid[i], sizes[i]);
  }
  while (input < end) {
    const size_t i = take_byte(&input, end) % 3;
    edit(parts[i], sizes[i], &input, end);
  }
  bool untouched = true;
  for (size_t i = 0; i < 3; i++) {
    untouched &= memcmp(parts[i], valid[i], sizes[i]) == 0;
  }

  const uint8_t *signature = parts[0], *public_key = parts[1], *message = parts[2];
  dl_status first = DL_OK;
  for (const dl_suite *suite = s->suites; suite < s->suites + s->count; suite++) {
    uint8_t *expansion = block(NULL, dl_public_expansion_bytes(suite));
    const dl_verifying_key ways[] = {
        {public_key, NULL}, {public_key, expansion}, {NULL, expansion}};
    for (size_t way = 0; way < (first == DL_SIGNATURE_MALFORMED ? 2 : 3); way++) {
      const dl_status status =
          dl_verify(suite, ways[way].public_key, ways[way].expansion, signature, PREFIX,
                    sizeof PREFIX, message, sizeof zeros, workspace(suite, DL_VERIFY));
      first = suite == s->suites && way == 0 ? status : first;
      REQUIRE(status == first);
    }
  }
  REQUIRE((first == DL_OK) == untouched);
  return release_blocks();
}
