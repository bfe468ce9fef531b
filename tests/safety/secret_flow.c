// secret_flow BACKEND PART SET...
//
// Runs operations on secrets that are marked undefined, so that memcheck or MemorySanitizer reports
// any branch or address that depends on them. It prints how many signatures it verified, and their
// checksum. PART is one of:
//   scheme           key generation and import; single, batch and offline signing
//   methods          every signing method of the lab, and then each of its transforms
//   some-methods     each product for s in each order; the products for t take turns
//   branch, address  key generation, and then a leak of that kind
// A mask in the environment variable FEATURES replaces the probe's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pydilithium_methods.h"
#include "pydilithium_offline.h"

#ifndef MARK_SECRET
#include <valgrind/memcheck.h>
#define MARK_SECRET VALGRIND_MAKE_MEM_UNDEFINED
#endif

enum { BUFFER_BYTES = 512 * 1024, BATCH = 5, STOCK = DL_MAX_COMMITMENTS_TRIED };

static dl_suite suite;
static uint8_t public_key[4096], private_key[8192], signatures[BATCH * DL_MAX_SIGNATURE_BYTES];
static uint8_t expansion[BUFFER_BYTES], tables[BUFFER_BYTES], workspace[BUFFER_BYTES],
    stock[STOCK][BUFFER_BYTES / 8];
static const uint8_t PREFIX[2], MESSAGES[BATCH];
static unsigned verified, checksum;

static void require(bool holds) {
  if (!holds) {
    abort();
  }
}

static const uint8_t *fresh_secret(void) {
  static uint8_t bytes[BATCH * DL_RND_BYTES];
  for (size_t i = 0; i < sizeof bytes; i++) {
    bytes[i] = (uint8_t)rand();
  }
  MARK_SECRET(bytes, sizeof bytes);
  return bytes;
}

// Verification branches freely, so this also shows that key and signature were declassified.
static void require_signed(dl_status status) {
  require(status == DL_OK);
  require(dl_verify(&suite, public_key, NULL, signatures, PREFIX, sizeof PREFIX, MESSAGES, 1,
                    workspace) == DL_OK);
  verified++;
  for (size_t i = 0; i < suite.params.signature_bytes; i++) {
    checksum = 33 * checksum + signatures[i];
  }
}

static void sign_offline(bool packed) {
  const dl_offline_key key = {&suite, expansion, packed};
  uint8_t *const commitments[STOCK] = {stock[0], stock[1], stock[2], stock[3]};
  uint8_t mu[DL_MU_BYTES];
  dl_status status;
  do {
    dl_offline_commit(&key, commitments, STOCK, fresh_secret(), workspace);
    status = dl_offline_sign(&key, commitments, STOCK, signatures, mu, PREFIX, sizeof PREFIX,
                             MESSAGES, 1, workspace);
  } while (status == DL_ATTEMPTS_EXHAUSTED);
  require_signed(status);
}

static void run_scheme(void) {
  static const size_t lengths[BATCH] = {1, 1, 1, 1, 1};
  require(dl_import_private(&suite, public_key, private_key, workspace) == DL_OK);
  require_signed(
      dl_sign(&suite, expansion, signatures, PREFIX, sizeof PREFIX, MESSAGES, 1, NULL, workspace));
  require_signed(dl_sign_many(&suite, expansion, signatures, PREFIX, sizeof PREFIX, MESSAGES,
                              lengths, fresh_secret(), BATCH, workspace));
  sign_offline(false);
  sign_offline(true);
}

static void run_methods(bool every) {
  static const dl_product FOR_T[] = {DL_NTT, DL_INDEX, DL_INDEX_NONNEGATIVE, DL_PSPM64,
                                     DL_NTT769X3329};
  for (dl_product s = DL_NTT; s <= DL_NTT769X3329; s++) {
    for (unsigned order = 0; order < 2 * (DL_BY_BLOCK + 1); order++) {
      for (unsigned t = 0; t < 5; t++) {
        const dl_method method = {s, FOR_T[t], (dl_step)(order / 2), order % 2};
        const bool repeats = method.step == DL_BOTH_VECTORS && method.z_first;
        if ((every || t == (s + order) % 5) && !repeats &&
            !dl_method_fault(&suite.params, &method)) {
          dl_method_prepare_private(&suite, &method, tables, private_key, workspace);
          require_signed(dl_method_sign(&suite, &method, tables, expansion, signatures, PREFIX,
                                        sizeof PREFIX, MESSAGES, 1, workspace));
        }
      }
    }
  }
}

// Key generation has the lazy first layer, and signing the others.
static void run_transform(dl_reduction reduction) {
  const dl_backend own = suite.backend;
  dl_method_use_transform(&suite.backend, reduction);
  dl_generate(&suite, public_key, private_key, fresh_secret(), workspace);
  dl_expand_private(&suite, expansion, private_key, workspace);
  require_signed(
      dl_sign(&suite, expansion, signatures, PREFIX, sizeof PREFIX, MESSAGES, 1, NULL, workspace));
  suite.backend = own;
}

// The last byte of t0 has come through the sampler, the matrix product, rounding and packing.
static void leak(bool by_address) {
  static volatile uint8_t table[256];
  table[0] = private_key[suite.params.private_key_bytes - 1];
  if (by_address) {
    table[1] = table[table[0]];
  } else if (table[0] & 1) {
    fflush(stdout);
  }
}

static void run(const char *part) {
  dl_generate(&suite, public_key, private_key, fresh_secret(), workspace);
  if (strcmp(part, "branch") == 0 || strcmp(part, "address") == 0) {
    leak(strcmp(part, "address") == 0);
    return;
  }
  MARK_SECRET(private_key, sizeof private_key);
  dl_expand_private(&suite, expansion, private_key, workspace);
  if (strcmp(part, "scheme") == 0) {
    run_scheme();
  } else {
    run_methods(strcmp(part, "methods") == 0);
    run_transform(DL_MONTGOMERY);
    run_transform(DL_TAILORED);
  }
}

int main(int count, char **arguments) {
  size_t b = 0;
  while (strcmp(dl_backend_name(b), arguments[1]) != 0) {
    b++;
  }
  const char *forced = getenv("FEATURES");
  const uint32_t features = forced ? (uint32_t)atoi(forced) : dl_cpu_features();
  require(dl_backend_init(&suite.backend, b, features) == 0);
  for (int n = 3; n < count; n++) {
    for (size_t i = 0; dl_params_at(i); i++) {
      if (strcmp(dl_params_at(i)->name, arguments[n]) == 0) {
        suite.params = *dl_params_at(i);
        run(arguments[2]);
      }
    }
  }
  printf("%u %x\n", verified, checksum);
  return EXIT_SUCCESS;
}
