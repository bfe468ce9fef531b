// The C API of pydilithium: ML-DSA (FIPS 204) and Dilithium Round 3.1.
//
// The core allocates nothing, draws no randomness and has no mutable globals. The caller passes a
// workspace, which belongs to one call at a time and is wiped before that call returns.
//
// Workspaces and expansions may have any alignment: their sizes allow for aligning inside them.
// An expansion therefore cannot be moved. It serves the suite that built it and no other.
//
// CFFI reads this file without its preprocessor lines, so constants are enumerators.
#ifndef PYDILITHIUM_H
#define PYDILITHIUM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
  DL_SEED_BYTES = 32,
  DL_RND_BYTES = 32,
  DL_MU_BYTES = 64,
  DL_MAX_PREFIX_BYTES = 257,
  DL_MAX_SIGNATURE_BYTES = 4627
};

typedef enum {
  DL_OK = 0,
  DL_BAD_ARGUMENT,
  DL_SIGNATURE_MALFORMED, // A hint that is not canonical, or z on or past its bound.
  DL_SIGNATURE_MISMATCH,
  DL_KEY_OUT_OF_RANGE,
  DL_KEY_WRONG_T0,
  DL_KEY_WRONG_TR,
  DL_ATTEMPTS_EXHAUSTED
} dl_status;

// Parameter sets

typedef struct {
  const char *name;
  unsigned k, l, eta, tau, omega, gamma1_bits;
  int32_t beta, gamma2;
  size_t c_tilde_bytes, tr_bytes;
  size_t public_key_bytes, private_key_bytes, signature_bytes;
  bool round3; // Dilithium Round 3.1 rather than FIPS 204.
  bool aes;    // AES-256-CTR rather than SHAKE in ExpandA, ExpandS and ExpandMask.
} dl_params;

// NULL past the last one.
const dl_params *dl_params_at(size_t index);

// Backends

typedef struct {
  const char *name;
  const struct dl_keccak_kernels *keccak;
  const struct dl_aes_kernels *aes;
  const struct dl_transform_kernels *transform;
  const struct dl_challenge_kernels *challenge;
  const struct dl_sampling_kernels *sampling;
  const struct dl_rounding_kernels *rounding;
  const struct dl_packing_kernels *packing;
  const struct dl_transform_kernels *transform_vartime; // For public values. It may be `transform`.
  const struct dl_stepwise_kernels *stepwise;           // NULL where low_memory is not offered.
  bool low_memory;
  bool has_dit; // The CPU has Arm's data-independent timing, which calls on secrets then turn on.
} dl_backend;

// The mask of features that both the CPU and the operating system support.
uint32_t dl_cpu_features(void);
// The name of a bit of that mask; NULL past the last one.
const char *dl_feature_name(unsigned bit);

// The backends in this build, best first; NULL past the last one. A name with a slash is a variant
// for tests, benchmarks or a program that asks for it by name.
const char *dl_backend_name(size_t index);
// Returns the features that the backend needs and the mask lacks. Only if that is 0 is it filled.
uint32_t dl_backend_init(dl_backend *backend, size_t index, uint32_t features);

// A parameter set on a backend.
typedef struct {
  dl_params params;
  dl_backend backend;
} dl_suite;

// Memory

typedef enum { DL_KEYS, DL_SIGN, DL_SIGN_MANY, DL_VERIFY, DL_VERIFY_MANY } dl_operation;

// DL_KEYS covers dl_generate, dl_import_private and both expansions.
size_t dl_workspace_bytes(const dl_suite *suite, dl_operation operation);
size_t dl_private_expansion_bytes(const dl_suite *suite);
size_t dl_public_expansion_bytes(const dl_suite *suite);

// Zeroes memory in a way that no compiler removes.
void dl_wipe(void *memory, size_t length);

// Keys

void dl_generate(const dl_suite *suite, uint8_t *public_key, uint8_t *private_key,
                 const uint8_t *seed, void *workspace);
// Checks that the parts of a private key agree, and derives its public key. The private key must
// not change during the call.
dl_status dl_import_private(const dl_suite *suite, uint8_t *public_key, const uint8_t *private_key,
                            void *workspace);

// An expansion holds all that depends on the key alone. A private one is secret.
void dl_expand_private(const dl_suite *suite, void *expansion, const uint8_t *private_key,
                       void *workspace);
void dl_expand_public(const dl_suite *suite, void *expansion, const uint8_t *public_key,
                      void *workspace);

// Signing
//
// The signed input M' is prefix || message. For pure ML-DSA the prefix is a zero, the context's
// length and the context; Round 3 has none. With a NULL prefix, the message is mu itself.
// rnd is DL_RND_BYTES for each message, or NULL for deterministic signing.

dl_status dl_sign(const dl_suite *suite, const void *expansion, uint8_t *signature,
                  const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                  size_t message_length, const uint8_t *rnd, void *workspace);
// Messages lie end to end, and so will the signatures.
dl_status dl_sign_many(const dl_suite *suite, const void *expansion, uint8_t *signatures,
                       const uint8_t *prefix, size_t prefix_length, const uint8_t *messages,
                       const size_t *message_lengths, const uint8_t *rnd, size_t count,
                       void *workspace);

// Verification
//
// A signature has params.signature_bytes bytes. The key comes in one of three ways:
//   - an expansion, with a NULL public_key;
//   - a public_key, with a NULL expansion;
//   - both. The expansion is then filled on the way, if the result is DL_OK or
//     DL_SIGNATURE_MISMATCH.

dl_status dl_verify(const dl_suite *suite, const uint8_t *public_key, void *expansion,
                    const uint8_t *signature, const uint8_t *prefix, size_t prefix_length,
                    const uint8_t *message, size_t message_length, void *workspace);

typedef struct {
  const uint8_t *public_key;
  void *expansion;
} dl_verifying_key;

// Signatures and messages lie end to end. There is one key for all, or one for each. Each result is
// a dl_status. No expansion is filled: where there is one, it is used.
dl_status dl_verify_many(const dl_suite *suite, uint8_t *results, const dl_verifying_key *keys,
                         size_t key_count, const uint8_t *signatures, const uint8_t *prefix,
                         size_t prefix_length, const uint8_t *messages,
                         const size_t *message_lengths, size_t count, void *workspace);

#endif
