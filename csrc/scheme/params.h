// Sizes and offsets that follow from a parameter set.
#ifndef DL_PARAMS_H
#define DL_PARAMS_H

#include "kernels/backend.h"

enum {
  DL_RHO_BYTES = 32,
  DL_K_BYTES = 32,
  DL_RHO_PRIME_BYTES = 64,
  DL_MAX_TR_BYTES = 64,
  DL_MAX_C_TILDE_BYTES = 64,
  DL_T1_BITS = 10,
  DL_T0_TOP = 1 << (DL_D - 1),
  DL_SECRET_BITS = 2 // |s1|, |s2| <= 2^2
};

DL_INLINE size_t dl_packed_bytes(unsigned bits) { return DL_N / 8 * (size_t)bits; }

DL_INLINE int32_t dl_gamma1(const dl_params *p) { return (int32_t)1 << p->gamma1_bits; }
DL_INLINE unsigned dl_eta_bits(const dl_params *p) { return p->eta == 2 ? 3 : 4; }
DL_INLINE unsigned dl_z_bits(const dl_params *p) { return p->gamma1_bits + 1; }
DL_INLINE unsigned dl_w1_bits(const dl_params *p) { return p->gamma2 == DL_GAMMA2_88 ? 6 : 4; }
DL_INLINE size_t dl_w1_bytes(const dl_params *p) { return dl_packed_bytes(dl_w1_bits(p)); }

// pk = rho || t1
DL_INLINE size_t dl_pk_t1(unsigned row) { return DL_RHO_BYTES + row * dl_packed_bytes(DL_T1_BITS); }

// sk = rho || K || tr || s1 || s2 || t0, where s1 and s2 count as one vector of l + k secrets.
enum { DL_SK_K = DL_RHO_BYTES, DL_SK_TR = DL_SK_K + DL_K_BYTES };

DL_INLINE size_t dl_sk_secret(const dl_params *p, unsigned index) {
  return DL_SK_TR + p->tr_bytes + index * dl_packed_bytes(dl_eta_bits(p));
}

DL_INLINE size_t dl_sk_t0(const dl_params *p, unsigned row) {
  return dl_sk_secret(p, p->l + p->k) + row * dl_packed_bytes(DL_D);
}

// signature = c~ || z || h
DL_INLINE size_t dl_signature_z(const dl_params *p, unsigned column) {
  return p->c_tilde_bytes + column * dl_packed_bytes(dl_z_bits(p));
}

DL_INLINE size_t dl_signature_hints(const dl_params *p) { return dl_signature_z(p, p->l); }

#endif
