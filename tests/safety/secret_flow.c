// Runs every operation on secrets that are marked undefined, so that memcheck reports any branch or
// address that depends on them. With an argument, it also leaks one, as "branch" or as "address".
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

#include "pydilithium.h"

enum { MESSAGES = 5 };

static void *secret(size_t length, int fill) {
  void *memory = memset(malloc(length), fill, length);
  VALGRIND_MAKE_MEM_UNDEFINED(memory, length);
  return memory;
}

static void *workspace(const dl_suite *suite, dl_operation operation) {
  return malloc(dl_workspace_bytes(suite, operation));
}

// The last byte of t0 has come through the sampler, the matrix product, rounding and packing.
static void leak(const char *kind, uint8_t derived) {
  static volatile uint8_t table[256];
  if (strcmp(kind, "address") == 0) {
    table[0] = table[derived];
  } else if (strcmp(kind, "branch") == 0) {
    table[0] = derived; // Or a compiler may test it first.
    if (table[0] & 1) {
      fflush(stdout);
    }
  }
}

static int run(const dl_suite *suite, const char *leak_kind) {
  const dl_params *p = &suite->params;
  static const uint8_t prefix[2], messages[MESSAGES];
  static const size_t lengths[MESSAGES] = {1, 1, 1, 1, 1};
  uint8_t *public_key = malloc(p->public_key_bytes), *private_key = malloc(p->private_key_bytes);
  uint8_t *signatures = malloc(MESSAGES * p->signature_bytes);
  void *expansion = malloc(dl_private_expansion_bytes(suite));
  const uint8_t *rnd = secret(MESSAGES * DL_RND_BYTES, 2);

  dl_generate(suite, public_key, private_key, secret(DL_SEED_BYTES, 1), workspace(suite, DL_KEYS));
  leak(leak_kind, private_key[p->private_key_bytes - 1]);
  VALGRIND_MAKE_MEM_UNDEFINED(private_key, p->private_key_bytes);
  int failed = dl_import_private(suite, public_key, private_key, workspace(suite, DL_KEYS));
  dl_expand_private(suite, expansion, private_key, workspace(suite, DL_KEYS));
  failed |= dl_sign_many(suite, expansion, signatures, prefix, sizeof prefix, messages, lengths,
                         rnd, MESSAGES, workspace(suite, DL_SIGN_MANY));
  failed |= dl_sign(suite, expansion, signatures, prefix, sizeof prefix, messages, 1, NULL,
                    workspace(suite, DL_SIGN));
  // Verification branches freely, so this also shows that key and signature were declassified.
  return failed | dl_verify(suite, public_key, NULL, signatures, prefix, sizeof prefix, messages, 1,
                            workspace(suite, DL_VERIFY));
}

int main(int count, char **arguments) {
  for (size_t b = 0; dl_backend_name(b); b++) {
    dl_suite suite;
    if (dl_backend_init(&suite.backend, b, dl_cpu_features()) != 0) {
      continue;
    }
    for (size_t i = 0; dl_params_at(i); i++) {
      suite.params = *dl_params_at(i);
      if (run(&suite, count > 1 ? arguments[1] : "")) {
        return EXIT_FAILURE;
      }
    }
    puts(suite.backend.name);
  }
  return EXIT_SUCCESS;
}
