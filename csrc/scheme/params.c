#include "scheme/params.h"

// FIPS 204, Table 1, in the order k, l, eta, tau, omega, log2(gamma1), gamma2.
#define LEVEL_2 4, 4, 2, 39, 80, 17, DL_GAMMA2_88
#define LEVEL_3 6, 5, 4, 49, 55, 19, DL_GAMMA2_32
#define LEVEL_5 8, 7, 2, 60, 75, 19, DL_GAMMA2_32

#define PARAMS(name_, c_tilde, tr, round3_, aes_, k_, l_, eta_, tau_, omega_, gamma1, gamma2_)     \
  {.name = name_,                                                                                  \
   .k = k_,                                                                                        \
   .l = l_,                                                                                        \
   .eta = eta_,                                                                                    \
   .tau = tau_,                                                                                    \
   .omega = omega_,                                                                                \
   .gamma1_bits = gamma1,                                                                          \
   .beta = tau_ * eta_,                                                                            \
   .gamma2 = gamma2_,                                                                              \
   .c_tilde_bytes = c_tilde,                                                                       \
   .tr_bytes = tr,                                                                                 \
   .public_key_bytes = DL_RHO_BYTES + 32 * k_ * DL_T1_BITS,                                        \
   .private_key_bytes = DL_SK_TR + tr + 32 * ((k_ + l_) * (eta_ == 2 ? 3 : 4) + k_ * DL_D),        \
   .signature_bytes = c_tilde + 32 * l_ * (gamma1 + 1) + omega_ + k_,                              \
   .round3 = round3_,                                                                              \
   .aes = aes_}

#define ML_DSA(name, c_tilde, level) PARAMS(name, c_tilde, 64, false, false, level)
#define ROUND_3(name, aes, level) PARAMS(name, 32, 32, true, aes, level)

static const dl_params PARAMETER_SETS[] = {
    ML_DSA("ML-DSA-44", 32, LEVEL_2),         ML_DSA("ML-DSA-65", 48, LEVEL_3),
    ML_DSA("ML-DSA-87", 64, LEVEL_5),
#ifndef DL_WITHOUT_ROUND3
    ROUND_3("Dilithium2", false, LEVEL_2),    ROUND_3("Dilithium3", false, LEVEL_3),
    ROUND_3("Dilithium5", false, LEVEL_5),    ROUND_3("Dilithium2-AES", true, LEVEL_2),
    ROUND_3("Dilithium3-AES", true, LEVEL_3), ROUND_3("Dilithium5-AES", true, LEVEL_5),
#endif
};

const dl_params *dl_params_at(size_t index) {
  return index < DL_COUNT(PARAMETER_SETS) ? &PARAMETER_SETS[index] : NULL;
}
