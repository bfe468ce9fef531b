// A batch gives the same signatures on every backend. Verifying it, with keys given in mixed ways,
// fails exactly the items that were edited, for the same reasons.
#include "fuzzing.h"

enum { MAX_ITEMS = 11 }; // More than the widest Keccak has lanes.

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  const uint8_t *const end = input + size;
  const subject *s = choose_subject(take_byte(&input, end));
  const size_t each = s->suites->params.signature_bytes;
  const size_t count = 1 + take_byte(&input, end) % MAX_ITEMS;

  size_t lengths[MAX_ITEMS], ways[MAX_ITEMS], total = 0;
  for (size_t i = 0; i < count; i++) {
    ways[i] = take_byte(&input, end);
    total += lengths[i] = take_byte(&input, end) << ways[i] / 64;
  }
  uint8_t *messages = memset(block(NULL, total), (int)take_byte(&input, end), total);
  uint8_t *rnd = block(NULL, count * DL_RND_BYTES);
  for (size_t i = 0; i < count * DL_RND_BYTES; i++) {
    rnd[i] = (uint8_t)ways[i / DL_RND_BYTES];
  }

  uint8_t *signatures[MAX_BACKENDS] = {0};
  for (size_t b = 0; b < s->count; b++) {
    const dl_suite *suite = &s->suites[b];
    signatures[b] = block(NULL, count * each);
    REQUIRE(dl_sign_many(suite, expand_private(suite, s->private_key), signatures[b], PREFIX,
                         sizeof PREFIX, messages, lengths, ways[0] & 32 ? NULL : rnd, count,
                         workspace(suite, DL_SIGN_MANY)) == DL_OK);
    REQUIRE(memcmp(signatures[b], signatures[0], count * each) == 0);
  }

  uint8_t *edited = block(signatures[0], count * each), *results[MAX_BACKENDS];
  while (input < end) {
    edit(edited + take_byte(&input, end) % count * each, each, &input, end);
  }
  for (size_t b = 0; b < s->count; b++) {
    const dl_suite *suite = &s->suites[b];
    uint8_t *expansion = expand_public(suite, s->public_key);
    const dl_verifying_key given[] = {
        {s->public_key, NULL}, {NULL, expansion}, {s->public_key, expansion}};
    dl_verifying_key keys[MAX_ITEMS];
    for (size_t i = 0; i < count; i++) {
      keys[i] = given[ways[i] % 3];
    }
    results[b] = block(NULL, count);
    REQUIRE(dl_verify_many(suite, results[b], keys, ways[0] & 16 ? 1 : count, edited, PREFIX,
                           sizeof PREFIX, messages, lengths, count,
                           workspace(suite, DL_VERIFY_MANY)) == DL_OK);
    for (size_t i = 0; i < count; i++) {
      const bool untouched = memcmp(edited + i * each, signatures[0] + i * each, each) == 0;
      REQUIRE(results[b][i] == results[0][i] && (results[b][i] == DL_OK) == untouched);
    }
  }
  return release_blocks();
}
