// dit BEFORE
//
// Makes each call with PSTATE.DIT as BEFORE says. For each it prints the values that the bit had in
// the kernels and in the wipe of the stack, and then its value after the call.
#include <stdio.h>
#include <stdlib.h>

#include "cpu/cpu.h"
#include "kernels/backend.h"
#include "pydilithium_methods.h"
#include "pydilithium_offline.h"

enum { BUFFER_BYTES = 512 * 1024 };

static const dl_backend *real;
static bool seen[2];

__attribute__((target("arch=armv8.4-a"))) static bool dit(void) {
  uint64_t value;
  __asm__ volatile("mrs %0, dit" : "=r"(value));
  return value;
}

__attribute__((target("arch=armv8.4-a"))) static void turn_dit_on(void) {
  __asm__ volatile("msr dit, #1");
}

static void watched_permute(uint64_t state[DL_KECCAK_WORDS]) {
  seen[dit()] = true;
  real->keccak->permute(state);
}

static void watched_unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  seen[dit()] = true;
  real->packing->unpack(a, in, bits, top);
}

// Stands in for the wipe under --wrap=dl_wipe_stack.
void __wrap_dl_wipe_stack(void) { seen[dit()] = true; }

#define WATCH(function, ...)                                                                       \
  do {                                                                                             \
    seen[0] = seen[1] = false;                                                                     \
    function(__VA_ARGS__);                                                                         \
    printf(#function " %s%s %d\n", seen[0] ? "0" : "", seen[1] ? "1" : "", dit());                 \
  } while (0)

static void watch_each_call(const dl_suite *suite) {
  static uint8_t pk[4096], sk[8192], out[2 * DL_MAX_SIGNATURE_BYTES], mu[DL_MU_BYTES];
  static uint8_t expansion[BUFFER_BYTES], held[BUFFER_BYTES], workspace[BUFFER_BYTES];
  static const uint8_t zeros[2 * DL_MU_BYTES];
  const size_t lengths[] = {DL_MU_BYTES, DL_MU_BYTES};
  WATCH(dl_generate, suite, pk, sk, zeros, workspace);
  WATCH(dl_import_private, suite, pk, sk, workspace);
  WATCH(dl_expand_private, suite, expansion, sk, workspace);
  WATCH(dl_sign, suite, expansion, out, NULL, 0, zeros, DL_MU_BYTES, NULL, workspace);
  WATCH(dl_sign_many, suite, expansion, out, NULL, 0, zeros, lengths, NULL, 2, workspace);
  WATCH(dl_verify, suite, pk, NULL, out, NULL, 0, zeros, DL_MU_BYTES, workspace);

  const dl_offline_key key = {suite, expansion, false};
  uint8_t *const commitments[] = {held};
  WATCH(dl_offline_commit, &key, commitments, 1, zeros, workspace);
  WATCH(dl_offline_sign, &key, commitments, 1, out, mu, NULL, 0, zeros, DL_MU_BYTES, workspace);

  const dl_method method = {.s_product = DL_NTT, .t_product = DL_NTT};
  WATCH(dl_method_prepare_private, suite, &method, held, sk, workspace);
  WATCH(dl_method_sign, suite, &method, held, expansion, out, NULL, 0, zeros, DL_MU_BYTES,
        workspace);
}

int main(int count, char **arguments) {
  if (count > 1 && atoi(arguments[1])) {
    turn_dit_on();
  }
  // qemu 7 has the bit, but does not report it.
  const uint32_t features = dl_cpu_features() | 1 << DL_CPU_DIT;
  for (size_t i = 0; dl_backend_name(i); i++) {
    dl_backend backend;
    if (dl_backend_init(&backend, i, features) != 0) {
      return EXIT_FAILURE;
    }
    real = &backend;
    // With one lane, every hash goes through `permute`.
    const dl_keccak_kernels keccak = {.width = 1, .cheap_width = 1, .permute = watched_permute};
    dl_packing_kernels packing = *backend.packing;
    packing.unpack = watched_unpack;
    dl_suite suite = {*dl_params_at(0), backend};
    suite.backend.keccak = &keccak;
    suite.backend.packing = &packing;
    watch_each_call(&suite);
  }
}
