// The forward transform of Zheng et al., a layer at a time. avx512/tailored.c has its bounds.
#include "kernels/tables.h"
#include "lab/kernels/methods.h"

DL_INLINE int32_t times_root(int32_t a, size_t m) {
  const uint32_t quotient = (uint32_t)((int64_t)a * dl_forward_roots.quotient[m] >> 32);
  return (int32_t)((uint32_t)a * (uint32_t)dl_forward_roots.value[m] - quotient * DL_Q);
}

DL_INLINE int32_t times_first_root(int32_t a, unsigned bits) {
  const int64_t z = (int64_t)a * dl_forward_roots.value[1];
  const int32_t tailored = (int32_t)((uint32_t)z - (uint32_t)(z >> 23) * DL_Q);
  return bits <= DL_LAZY_BITS ? (int32_t)z : bits <= DL_TAILORED_BITS ? tailored : times_root(a, 1);
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  int32_t *c = out->c;
  for (size_t j = 0; j < DL_N / 2; j++) {
    const int32_t a = in->c[j], product = times_first_root(in->c[j + DL_N / 2], bits);
    c[j] = a + product, c[j + DL_N / 2] = a - product;
  }
  // The blocks are counted, since clang would divide to learn how many there are.
  for (size_t d = DL_N / 4, blocks = 2; d > 0; d /= 2, blocks *= 2) {
    for (size_t m = blocks, start = 0; m < 2 * blocks; m++, start += 2 * d) {
      for (size_t j = start; j < start + d; j++) {
        const int32_t product = times_root(c[j + d], m);
        c[j + d] = c[j] - product;
        c[j] += product;
      }
    }
  }
}

const dl_tailored_kernels dl_portable_tailored = {ntt, ntt};
