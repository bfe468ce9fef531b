// Signing and verifying by a chosen method, for experiments. Every method gives the results of
// pydilithium.h, whose rules apply. The code is in lab/.
#ifndef PYDILITHIUM_METHODS_H
#define PYDILITHIUM_METHODS_H

#include "pydilithium.h"

// A way to multiply by the challenge.
typedef enum {
  DL_NTT,
  DL_INDEX,             // A sum of shifted copies of one polynomial.
  DL_INDEX_NONNEGATIVE, // The same, with coefficients raised until none is negative.
  DL_PSPM64,
  DL_PSPM64_SHARED, // s1 and s2 in one table.
  DL_PSPM32,
  DL_PSPM8,
  DL_NTT769,
  DL_NTT257,
  DL_NTT769X3329
} dl_product;

// How much of z and r0 is computed between two chances to give up.
typedef enum { DL_BOTH_VECTORS, DL_BY_VECTOR, DL_BY_POLYNOMIAL, DL_BY_BLOCK } dl_step;

typedef struct {
  dl_product s_product; // For s1 and s2.
  dl_product t_product; // For t0 and t1.
  dl_step step;
  bool z_first;
} dl_method;

// The reduction in the first layer of an NTT modulo q. The other layers have Montgomery's.
typedef enum { DL_MONTGOMERY, DL_TAILORED } dl_reduction;

// Replaces a backend's own NTT with that one, for every function that then takes the backend,
// those of pydilithium.h too. Expansions and tables made with either NTT serve the other.
void dl_method_use_transform(dl_backend *backend, dl_reduction reduction);

// Why the method cannot work with these parameters, or NULL if it can. The functions below take
// only methods that can.
const char *dl_method_fault(const dl_params *params, const dl_method *method);

// For any method, and for each function below.
size_t dl_method_workspace_bytes(const dl_suite *suite);

// Tables hold a key's polynomials in the form that the two products need. Like expansions, they
// cannot be moved, and private ones are secret.
size_t dl_method_private_bytes(const dl_suite *suite, const dl_method *method);
size_t dl_method_public_bytes(const dl_suite *suite, const dl_method *method);
void dl_method_prepare_private(const dl_suite *suite, const dl_method *method, void *tables,
                               const uint8_t *private_key, void *workspace);
void dl_method_prepare_public(const dl_suite *suite, const dl_method *method, void *tables,
                              const uint8_t *public_key, void *workspace);

// dl_sign, deterministic.
dl_status dl_method_sign(const dl_suite *suite, const dl_method *method, const void *tables,
                         const void *expansion, uint8_t *signature, const uint8_t *prefix,
                         size_t prefix_length, const uint8_t *message, size_t message_length,
                         void *workspace);
// dl_verify, with a public key or its expansion, but not both.
dl_status dl_method_verify(const dl_suite *suite, const dl_method *method, const void *tables,
                           const uint8_t *public_key, void *expansion, const uint8_t *signature,
                           const uint8_t *prefix, size_t prefix_length, const uint8_t *message,
                           size_t message_length, void *workspace);

#endif
