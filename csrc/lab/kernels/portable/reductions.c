// Montgomery's reduction and the tailored one, and their transforms, a layer at a time as in the
// scheme's reference code. roots.h has the bounds.
#include "lab/kernels/portable/methods.h"
#include "lab/kernels/roots.h"
#include "support/secrets.h"

DL_INLINE int32_t montgomery_reduce(int64_t z) {
  return (int32_t)((z - (int64_t)(int32_t)((uint32_t)z * DL_Q_INVERSE) * DL_Q) >> 32);
}

DL_INLINE int32_t tailored_reduce(int64_t z) {
  return (int32_t)((uint32_t)z - (uint32_t)(z >> 23) * DL_Q);
}

static void montgomery_multiply(dl_poly *out, const dl_poly *a, const dl_poly *b) {
  for (size_t n = 0; n < DL_N; n++) {
    out->c[n] = montgomery_reduce((int64_t)a->c[n] * b->c[n]);
  }
}

static void tailored_multiply(dl_poly *out, const dl_poly *a, const dl_poly *b) {
  for (size_t n = 0; n < DL_N; n++) {
    out->c[n] = tailored_reduce((int64_t)a->c[n] * b->c[n]);
  }
}

// The layers from `first` on. Blocks are counted, since clang would divide to learn their number.
static void forward_layers(int32_t c[DL_N], unsigned first) {
  for (size_t blocks = (size_t)1 << first, d = DL_N / 2 >> first; d > 0; d /= 2, blocks *= 2) {
    for (size_t m = blocks, start = 0; m < 2 * blocks; m++, start += 2 * d) {
      const int64_t root = dl_montgomery_forward.value[m];
      for (size_t j = start; j < start + d; j++) {
        const int32_t product = montgomery_reduce(root * c[j + d]);
        c[j + d] = c[j] - product;
        c[j] += product;
      }
    }
  }
}

static void montgomery_ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  for (size_t n = 0; n < DL_N; n++) {
    out->c[n] = in->c[n];
  }
  forward_layers(out->c, 0);
}

static void tailored_ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  if (bits > DL_TAILORED_BITS) {
    montgomery_ntt(out, in, bits);
    return;
  }
  for (size_t j = 0; j < DL_N / 2; j++) {
    const int64_t z = (int64_t)in->c[j + DL_N / 2] * DL_FIRST_ROOT;
    const int32_t a = in->c[j], product = bits <= DL_LAZY_BITS ? (int32_t)z : tailored_reduce(z);
    out->c[j] = a + product, out->c[j + DL_N / 2] = a - product;
  }
  forward_layers(out->c, 1);
}

DL_INLINE void pointwise_dot(int32_t c[DL_N], const dl_ntt_poly *a, const dl_ntt_poly *b,
                             unsigned count) {
  for (size_t n = 0; n < DL_N; n++) {
    int64_t sum = 0;
    for (unsigned j = 0; j < count; j++) {
      sum += (int64_t)a[j].c[n] * b[j].c[n];
    }
    const int32_t r = montgomery_reduce(sum);
    c[n] = r - ((r + (1 << 22)) >> 23) * DL_Q;
  }
}

DL_INLINE void inverse_layers(int32_t c[DL_N]) {
  for (size_t blocks = DL_N / 2, d = 1; blocks > 0; d *= 2, blocks /= 2) {
    for (size_t m = blocks, start = 0; m < 2 * blocks; m++, start += 2 * d) {
      const int64_t root = dl_montgomery_inverse.value[m];
      for (size_t j = start; j < start + d; j++) {
        const int32_t difference = c[j] - c[j + d];
        c[j] += c[j + d];
        c[j + d] = montgomery_reduce(root * difference);
      }
    }
  }
  for (size_t n = 0; n < DL_N; n++) {
    const int32_t r = montgomery_reduce((int64_t)dl_montgomery_inverse.value[0] * c[n]);
    c[n] = r + (DL_Q & dl_negative_mask(r));
  }
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  pointwise_dot(out->c, a, b, count);
  inverse_layers(out->c);
}

const dl_reduction_kernels dl_portable_montgomery = {montgomery_multiply,
                                                     {montgomery_ntt, inverse_ntt_of_dot}};
const dl_reduction_kernels dl_portable_tailored = {tailored_multiply,
                                                   {tailored_ntt, inverse_ntt_of_dot}};
