// As secret_flow.c, for every signing method and for offline signing. It prints how many methods
// each backend ran.
#include <stdio.h>
#include <stdlib.h>
#include <valgrind/memcheck.h>

#include "pydilithium_methods.h"
#include "pydilithium_offline.h"

enum { ML_DSA_SETS = 3, ROOM = 256 * 1024, STOCK = DL_MAX_COMMITMENTS_TRIED };

static uint8_t public_key[4096], private_key[8192], signature[DL_MAX_SIGNATURE_BYTES];
static uint8_t expansion[ROOM], tables[ROOM], workspace[ROOM], stock[STOCK][ROOM / 8];
static const uint8_t MU[DL_MU_BYTES];

// Verification branches freely, so this also shows that the signature was declassified.
static void require_signed(const dl_suite *suite, dl_status status) {
  if (status || dl_verify(suite, public_key, NULL, signature, NULL, 0, MU, sizeof MU, workspace)) {
    exit(EXIT_FAILURE);
  }
}

// Each product for s meets each order, and the products for t take turns.
static unsigned sign_by_methods(const dl_suite *suite) {
  static const dl_product FOR_T[] = {DL_NTT, DL_PSPM64, DL_NTT769X3329};
  unsigned ran = 0;
  for (dl_product s = DL_NTT; s <= DL_NTT769X3329; s++) {
    for (unsigned order = 0; order < 2 * (DL_BY_BLOCK + 1); order++) {
      const dl_method method = {s, FOR_T[ran % 3], (dl_step)(order / 2), order % 2};
      if (!dl_method_fault(&suite->params, &method)) {
        dl_method_prepare_private(suite, &method, tables, private_key, workspace);
        require_signed(suite, dl_method_sign(suite, &method, tables, expansion, signature, NULL, 0,
                                             MU, sizeof MU, workspace));
        ran++;
      }
    }
  }
  return ran;
}

static void sign_offline(const dl_suite *suite, bool packed) {
  const dl_offline_key key = {suite, expansion, packed};
  uint8_t *const commitments[STOCK] = {stock[0], stock[1], stock[2], stock[3]};
  uint8_t rnd[STOCK * DL_RND_BYTES], mu[DL_MU_BYTES];
  dl_status status;
  do {
    for (size_t i = 0; i < sizeof rnd; i++) {
      rnd[i] = (uint8_t)rand();
    }
    VALGRIND_MAKE_MEM_UNDEFINED(rnd, sizeof rnd);
    dl_offline_commit(&key, commitments, STOCK, rnd, workspace);
    status =
        dl_offline_sign(&key, commitments, STOCK, signature, mu, NULL, 0, MU, sizeof MU, workspace);
  } while (status == DL_ATTEMPTS_EXHAUSTED);
  require_signed(suite, status);
}

int main(void) {
  dl_suite suite;
  for (size_t b = 0; dl_backend_name(b); b++) {
    if (dl_backend_init(&suite.backend, b, dl_cpu_features()) != 0) {
      continue;
    }
    unsigned ran = 0;
    for (size_t i = 0; i < ML_DSA_SETS; i++) {
      suite.params = *dl_params_at(i);
      dl_generate(&suite, public_key, private_key, MU, workspace);
      VALGRIND_MAKE_MEM_UNDEFINED(private_key, sizeof private_key);
      dl_expand_private(&suite, expansion, private_key, workspace);
      ran += sign_by_methods(&suite);
      sign_offline(&suite, false);
      sign_offline(&suite, true);
    }
    printf("%s %u\n", suite.backend.name, ran);
  }
  return EXIT_SUCCESS;
}
