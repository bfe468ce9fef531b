// Montgomery's reduction and the tailored one, and their transforms, for any vector width: section
// V-C of Zheng et al., "Optimized Vectorization Implementation of CRYSTALS-Dilithium". roots.h has
// the bounds.
//
// The including file supplies its backend's vector.h, HELD, which is how many vectors a pass keeps
// in registers, and these operations. A word is 64 bits.
//   wide_product             of the signed even lanes, as words
//   low_product              of all lanes, modulo 2^32
//   add_words, sub_words
//   odd_lanes                each moved to the even lane below it
//   low_lanes, high_lanes    that half of each word of two vectors, which take turns
//   exchange                 in each run of 2 d lanes, the upper d of one vector for the lower d of
//                            another
//   interleave, deinterleave from the even and the odd ones of a pair's lanes to their order, and
//                            back
//   tailored_reduce          of each word, right in its low half
#ifndef DL_VECTOR_REDUCTIONS_H
#define DL_VECTOR_REDUCTIONS_H

#include "lab/kernels/methods.h"
#include "lab/kernels/roots.h"

// A layer's number is the logarithm of its distance. The outer pass holds vectors that are STRIDE
// apart, for the layers from OUTER_LAYER up. The inner one holds neighbours.
enum {
  STRIDE = DL_N / HELD,
  OUTER_LAYER = HELD == 16 ? 4 : 5,
  LANE_LAYERS = LANES == 16 ? 4 : 3,
  WIDEST_LAYER = 7
};

// The paper's Algorithm 10, given z / q modulo 2^32. The result is the high half of each word.
DL_INLINE vector montgomery_finish(vector z, vector multiple) {
  return sub_words(z, wide_product(multiple, splat(DL_Q)));
}

DL_INLINE vector montgomery_reduce(vector z) {
  return montgomery_finish(z, wide_product(z, splat(DL_Q_INVERSE)));
}

DL_INLINE vector tailored_product(vector a, vector b, vector odd_b) {
  return low_lanes(tailored_reduce(wide_product(a, b)),
                   tailored_reduce(wide_product(odd_lanes(a), odd_b)));
}

DL_INLINE void multiply(dl_poly *out, const dl_poly *a, const dl_poly *b, bool tailored) {
  for (size_t n = 0; n < DL_N; n += LANES) {
    const vector x = load(a->c + n), y = load(b->c + n);
    store(out->c + n,
          tailored ? tailored_product(x, y, odd_lanes(y))
                   : high_lanes(montgomery_reduce(wide_product(x, y)),
                                montgomery_reduce(wide_product(odd_lanes(x), odd_lanes(y)))));
  }
}

// For the even lanes, and for the odd ones.
typedef struct {
  vector value[2], times_q_inverse[2];
} root;

DL_INLINE root root_at(const dl_montgomery_roots *roots, size_t index) {
  const vector value = splat(roots->value[index]), scaled = splat(roots->times_q_inverse[index]);
  return (root){{value, value}, {scaled, scaled}};
}

// For the butterflies of a pair of vectors that starts at coefficient n.
DL_INLINE root roots_of_lanes(const dl_montgomery_roots *roots, unsigned layer, size_t n) {
  const size_t even = DL_BUTTERFLIES * (layer + 1) + n / 2, odd = even + (layer == 0);
  return (root){{load(roots->value + even), load(roots->value + odd)},
                {load(roots->times_q_inverse + even), load(roots->times_q_inverse + odd)}};
}

DL_INLINE vector times_root(vector a, root r) {
  const vector odd = odd_lanes(a);
  return high_lanes(
      montgomery_finish(wide_product(a, r.value[0]), wide_product(a, r.times_q_inverse[0])),
      montgomery_finish(wide_product(odd, r.value[1]), wide_product(odd, r.times_q_inverse[1])));
}

DL_INLINE void add_and_subtract(vector *a, vector *b, vector product) {
  *b = sub(*a, product);
  *a = add(*a, product);
}

DL_INLINE void butterfly(vector *a, vector *b, root r, bool inverse) {
  if (inverse) {
    add_and_subtract(a, b, *b);
    *b = times_root(*b, r);
  } else {
    add_and_subtract(a, b, times_root(*b, r));
  }
}

// A layer between vectors, of which the first starts at coefficient n and the others follow at
// 2^spacing.
DL_INLINE void layer_across(vector v[HELD], unsigned layer, size_t n, unsigned spacing,
                            bool inverse) {
  const dl_montgomery_roots *roots = inverse ? &dl_montgomery_inverse : &dl_montgomery_forward;
  const size_t apart = (size_t)1 << (layer - spacing);
  DL_UNROLL for (size_t i = 0; i < HELD; i++) {
    if (!(i & apart)) {
      const size_t index = (DL_N + n + (i << spacing)) >> (layer + 1);
      butterfly(&v[i], &v[i + apart], root_at(roots, index), inverse);
    }
  }
}

DL_INLINE void first_layer(vector v[HELD], unsigned bits, bool tailored) {
  const vector factor = splat(DL_FIRST_ROOT);
  vector *upper = v + HELD / 2;
  if (tailored && bits <= DL_LAZY_BITS) {
    DL_UNROLL for (size_t i = 0; i < HELD / 2; i++) {
      add_and_subtract(&v[i], &upper[i], low_product(upper[i], factor));
    }
  } else if (tailored && bits <= DL_TAILORED_BITS) {
    DL_UNROLL for (size_t i = 0; i < HELD / 2; i++) {
      add_and_subtract(&v[i], &upper[i], tailored_product(upper[i], factor, factor));
    }
  } else {
    layer_across(v, WIDEST_LAYER, 0, OUTER_LAYER, false);
  }
}

DL_INLINE void forward(dl_ntt_poly *out, const dl_poly *in, unsigned bits, bool tailored) {
  vector v[HELD];
  for (size_t n = 0; n < STRIDE; n += LANES) {
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { v[i] = load(in->c + n + STRIDE * i); }
    first_layer(v, bits, tailored);
    DL_UNROLL for (unsigned layer = WIDEST_LAYER - 1; layer >= OUTER_LAYER; layer--) {
      layer_across(v, layer, 0, OUTER_LAYER, false);
    }
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { store(out->c + n + STRIDE * i, v[i]); }
  }
  for (size_t n = 0; n < DL_N; n += HELD * LANES) {
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { v[i] = load(out->c + n + LANES * i); }
    DL_UNROLL for (unsigned layer = OUTER_LAYER - 1; layer >= LANE_LAYERS; layer--) {
      layer_across(v, layer, n, LANE_LAYERS, false);
    }
    DL_UNROLL for (int layer = LANE_LAYERS - 1; layer >= 0; layer--) {
      DL_UNROLL for (size_t i = 0; i < HELD; i += 2) {
        const root r = roots_of_lanes(&dl_montgomery_forward, (unsigned)layer, n + LANES * i);
        exchange(&v[i], &v[i + 1], 1 << layer);
        butterfly(&v[i], &v[i + 1], r, false);
      }
    }
    DL_UNROLL for (size_t i = 0; i < HELD; i += 2) { interleave(&v[i], &v[i + 1]); }
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { store(out->c + n + LANES * i, v[i]); }
  }
}

DL_INLINE void pointwise_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                             unsigned count) {
  for (size_t n = 0; n < DL_N; n += 4 * LANES) {
    vector even[4], odd[4];
    DL_UNROLL for (size_t i = 0; i < 4; i++) { even[i] = odd[i] = splat(0); }
    DL_NO_UNROLL for (unsigned j = 0; j < count; j++) {
      DL_UNROLL for (size_t i = 0; i < 4; i++) {
        const vector x = load(a[j].c + n + LANES * i), y = load(b[j].c + n + LANES * i);
        even[i] = add_words(even[i], wide_product(x, y));
        odd[i] = add_words(odd[i], wide_product(odd_lanes(x), odd_lanes(y)));
      }
    }
    DL_UNROLL for (size_t i = 0; i < 4; i++) {
      const vector r = high_lanes(montgomery_reduce(even[i]), montgomery_reduce(odd[i]));
      const vector nearest = shift_right(add(r, splat(1 << 22)), 23);
      store(out->c + n + LANES * i, sub(r, low_product(nearest, splat(DL_Q))));
    }
  }
}

DL_INLINE void inverse_layers(int32_t c[DL_N]) {
  vector v[HELD];
  for (size_t n = 0; n < DL_N; n += HELD * LANES) {
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { v[i] = load(c + n + LANES * i); }
    DL_UNROLL for (size_t i = 0; i < HELD; i += 2) { deinterleave(&v[i], &v[i + 1]); }
    DL_UNROLL for (unsigned layer = 0; layer < LANE_LAYERS; layer++) {
      DL_UNROLL for (size_t i = 0; i < HELD; i += 2) {
        const root r = roots_of_lanes(&dl_montgomery_inverse, layer, n + LANES * i);
        butterfly(&v[i], &v[i + 1], r, true);
        exchange(&v[i], &v[i + 1], 1 << layer);
      }
    }
    DL_UNROLL for (unsigned layer = LANE_LAYERS; layer < OUTER_LAYER; layer++) {
      layer_across(v, layer, n, LANE_LAYERS, true);
    }
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { store(c + n + LANES * i, v[i]); }
  }
  for (size_t n = 0; n < STRIDE; n += LANES) {
    DL_UNROLL for (size_t i = 0; i < HELD; i++) { v[i] = load(c + n + STRIDE * i); }
    DL_UNROLL for (unsigned layer = OUTER_LAYER; layer <= WIDEST_LAYER; layer++) {
      layer_across(v, layer, 0, OUTER_LAYER, true);
    }
    DL_UNROLL for (size_t i = 0; i < HELD; i++) {
      const vector scaled = times_root(v[i], root_at(&dl_montgomery_inverse, 0));
      store(c + n + STRIDE * i, reduce_once(add(scaled, splat(DL_Q))));
    }
  }
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  pointwise_dot(out, a, b, count);
  inverse_layers(out->c);
}

#define DL_REDUCTION_KERNELS(name, tailored)                                                       \
  static void name##_multiply(dl_poly *out, const dl_poly *a, const dl_poly *b) {                  \
    multiply(out, a, b, tailored);                                                                 \
  }                                                                                                \
  static void name##_ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {                     \
    forward(out, in, bits, tailored);                                                              \
  }                                                                                                \
  const dl_reduction_kernels name = {name##_multiply, {name##_ntt, inverse_ntt_of_dot}}

#endif
