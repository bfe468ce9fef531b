// Prints the most words that an operation on secrets leaves on the stack, over all backends and
// parameter sets. The frames of the entry points hold only pointers and counters, and are left out.
#include <stdio.h>

#include "pydilithium.h"
#include "support/compiler.h"

enum { BUFFER_BYTES = 512 * 1024, WORDS = 4096, ENTRY_WORDS = 128, OPERATIONS = 5 };

static const uint64_t PAINT = 0xa5a5a5a5a5a5a5a5;
static uint8_t public_key[4096], private_key[8192], expansion[BUFFER_BYTES],
    workspace[BUFFER_BYTES];
static uint8_t signatures[9 * DL_MAX_SIGNATURE_BYTES];

// Stands in for the wipe under --wrap=dl_wipe_stack.
void __wrap_dl_wipe_stack(void) {}

// Counts what is neither paint nor zero, and paints again.
DL_NOINLINE static unsigned residue(void) {
  uint64_t below[WORDS];
  DL_TOUCH(below);
  unsigned count = 0;
  for (size_t i = 0; i < WORDS; i++) {
    count += i < WORDS - ENTRY_WORDS && below[i] && below[i] != PAINT;
    below[i] = PAINT;
  }
  DL_TOUCH(below);
  return count;
}

static void operate(const dl_suite *suite, unsigned operation) {
  static const uint8_t zeros[DL_SEED_BYTES];
  static const size_t lengths[9];
  if (operation == 0) {
    dl_generate(suite, public_key, private_key, zeros, workspace);
  } else if (operation == 1) {
    dl_import_private(suite, public_key, private_key, workspace);
  } else if (operation == 2) {
    dl_expand_private(suite, expansion, private_key, workspace);
  } else if (operation == 3) {
    dl_sign(suite, expansion, signatures, zeros, 2, zeros, 0, NULL, workspace);
  } else {
    dl_sign_many(suite, expansion, signatures, zeros, 2, zeros, lengths, NULL, 9, workspace);
  }
}

int main(void) {
  unsigned most = 0;
  dl_suite suite;
  for (size_t b = 0; dl_backend_name(b); b++) {
    const bool runs = dl_backend_init(&suite.backend, b, dl_cpu_features()) == 0;
    for (size_t i = 0; runs && dl_params_at(i); i++) {
      suite.params = *dl_params_at(i);
      for (unsigned operation = 0; operation < OPERATIONS; operation++) {
        residue();
        operate(&suite, operation);
        const unsigned left = residue();
        most = left > most ? left : most;
      }
    }
  }
  printf("%u\n", most);
}
