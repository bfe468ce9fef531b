// What the fuzzers share. An input is a few choices, then a list of edits to something valid, so
// that no corpus is needed to get past the first check.
//
// Every buffer is a heap block of its exact size, for AddressSanitizer's sake.
#ifndef FUZZING_H
#define FUZZING_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pydilithium.h"

#define REQUIRE(condition)                                                                         \
  ((condition) ? (void)0 : (fprintf(stderr, "does not hold: %s\n", #condition), abort()))

enum { PARAMETER_SETS = 9, MAX_BACKENDS = 8, MAX_BLOCKS = 256, MESSAGE_BYTES = 40 };

static const uint8_t PREFIX[] = {0, 1, 'c'};

static inline size_t take_byte(const uint8_t **input, const uint8_t *end) {
  return *input < end ? *(*input)++ : 0;
}

// An edit is a distance from the end, a length and that many bytes. Half of the edits fall on the
// last 64 bytes, where a signature has its hints, and most are short.
static inline void edit(uint8_t *bytes, size_t size, const uint8_t **input, const uint8_t *end) {
  const size_t low = take_byte(input, end), high = take_byte(input, end);
  const size_t distance = high % 2 ? (low + 128 * (high - 1)) % size : low % 64;
  const size_t choice = take_byte(input, end);
  size_t length = choice < 192 ? 1 : 1 + choice % 16;
  for (size_t i = size - 1 - distance; length-- && i < size && *input < end; i++) {
    bytes[i] = *(*input)++;
  }
}

static void *blocks[MAX_BLOCKS];
static size_t block_count;

// Memory that lasts until release_blocks. `from` may be NULL.
static inline uint8_t *block(const void *from, size_t size) {
  REQUIRE(block_count < MAX_BLOCKS);
  void *memory = blocks[block_count++] = malloc(size);
  return from ? memcpy(memory, from, size) : memory;
}

static inline int release_blocks(void) {
  while (block_count) {
    free(blocks[--block_count]);
  }
  return 0;
}

static inline void *workspace(const dl_suite *suite, dl_operation operation) {
  return block(NULL, dl_workspace_bytes(suite, operation));
}

// One parameter set on each backend of this CPU, with a key and its signature of zeros.
typedef struct {
  dl_suite suites[MAX_BACKENDS];
  size_t count;
  uint8_t public_key[4096], private_key[8192], signature[DL_MAX_SIGNATURE_BYTES];
} subject;

static inline const uint8_t *expand_private(const dl_suite *suite, const uint8_t *private_key) {
  uint8_t *expansion = block(NULL, dl_private_expansion_bytes(suite));
  dl_expand_private(suite, expansion, private_key, workspace(suite, DL_KEYS));
  return expansion;
}

static inline uint8_t *expand_public(const dl_suite *suite, const uint8_t *public_key) {
  uint8_t *expansion = block(NULL, dl_public_expansion_bytes(suite));
  dl_expand_public(suite, expansion, public_key, workspace(suite, DL_KEYS));
  return expansion;
}

static inline const uint8_t *sign_zeros(const dl_suite *suite, const uint8_t *private_key) {
  static const uint8_t zeros[MESSAGE_BYTES];
  uint8_t *signature = block(NULL, suite->params.signature_bytes);
  REQUIRE(dl_sign(suite, expand_private(suite, private_key), signature, PREFIX, sizeof PREFIX,
                  zeros, sizeof zeros, NULL, workspace(suite, DL_SIGN)) == DL_OK);
  return signature;
}

static inline const subject *choose_subject(size_t choice) {
  static subject subjects[PARAMETER_SETS];
  static const uint8_t seed[DL_SEED_BYTES];
  subject *s = &subjects[choice % PARAMETER_SETS];
  if (s->count) {
    return s;
  }
  for (size_t b = 0; dl_backend_name(b); b++) {
    REQUIRE(s->count < MAX_BACKENDS);
    s->suites[s->count].params = *dl_params_at(choice % PARAMETER_SETS);
    s->count += dl_backend_init(&s->suites[s->count].backend, b, dl_cpu_features()) == 0;
  }
  dl_generate(s->suites, s->public_key, s->private_key, seed, workspace(s->suites, DL_KEYS));
  memcpy(s->signature, sign_zeros(s->suites, s->private_key), s->suites->params.signature_bytes);
  return s;
}

#endif
