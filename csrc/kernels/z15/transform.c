// The transforms in two passes of four layers, each over sixteen registers. tables.h has the
// arithmetic and its bounds. Comments list a vector's coefficients by their offset.
#include "kernels/tables.h"
#include "kernels/z15/vector.h"

enum { REGISTERS = 16, BLOCK = REGISTERS * LANES, STRIDE = DL_N / REGISTERS };

typedef struct {
  i32x4 value, quotient;
} factor;

DL_INLINE factor one_factor(const dl_factors *table, size_t index) {
  return (factor){splat(table->value[index]), splat(table->quotient[index])};
}

DL_INLINE i32x4 load_twice(const int32_t *from) {
  long long pair;
  memcpy(&pair, from, sizeof pair);
  return (i32x4)vec_splats(pair);
}

DL_INLINE factor two_factors(const dl_factors *table, size_t index) {
  return (factor){load_twice(table->value + index), load_twice(table->quotient + index)};
}

DL_INLINE factor four_factors(const dl_factors *table, size_t index) {
  return (factor){load(table->value + index), load(table->quotient + index)};
}

DL_INLINE i32x4 multiply_low(i32x4 a, i32x4 b) { return (i32x4)((u32x4)a * (u32x4)b); }

// As a constant, gcc makes it with a mask that wraps round, which valgrind 3.19 cannot decode.
DL_INLINE i32x4 minus_q(void) {
  int32_t value = -DL_Q;
  DL_OPAQUE(value);
  return splat(value);
}

// Shoup's multiplication by VMH, VML and VMAL. That is one instruction fewer than Montgomery's by a
// constant, and two fewer than the paper's.
DL_INLINE i32x4 multiply(i32x4 a, factor f) {
  return multiply_add(vec_mulh(a, f.quotient), minus_q(), multiply_low(a, f.value));
}

DL_INLINE void add_and_subtract(i32x4 *a, i32x4 *b) {
  const i32x4 sum = *a + *b;
  *b = *a - *b;
  *a = sum;
}

DL_INLINE void butterfly(i32x4 *a, i32x4 *b, factor f) {
  *b = multiply(*b, f);
  add_and_subtract(a, b);
}

DL_INLINE void interleave(i32x4 *a, i32x4 *b) {
  const i32x4 first = vec_mergeh(*a, *b);
  *b = vec_mergel(*a, *b);
  *a = first;
}

// A forward layer, whose first block uses the root at `index`.
DL_INLINE void forward_layer(i32x4 v[REGISTERS], size_t apart, const dl_factors *roots,
                             size_t index) {
  DL_UNROLL for (size_t i = 0; i < REGISTERS / 2; i++) {
    i32x4 *a = &v[i + i / apart * apart];
    butterfly(a, a + apart, one_factor(roots, index + i / apart));
  }
}

static void ntt(dl_ntt_poly *out, const dl_poly *in, unsigned bits) {
  (void)bits;
  const dl_factors *roots = &dl_forward_roots;
  i32x4 v[REGISTERS];
  // Distances 128 to 16.
  DL_NO_UNROLL for (size_t n = 0; n < STRIDE; n += LANES) {
    DL_OPAQUE(roots); // Hoisted out of the loop, its 30 vectors would only be spilled.
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { v[i] = load(in->c + n + STRIDE * i); }
    forward_layer(v, 8, roots, 1);
    forward_layer(v, 4, roots, 2);
    forward_layer(v, 2, roots, 4);
    forward_layer(v, 1, roots, 8);
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { store(out->c + n + STRIDE * i, v[i]); }
  }
  // Distances 8 to 1.
  DL_NO_UNROLL for (size_t block = 0; block < DL_N / BLOCK; block++) {
    int32_t *c = out->c + BLOCK * block;
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { v[i] = load(c + LANES * i); }
    forward_layer(v, 2, roots, 16 + 4 * block);
    forward_layer(v, 1, roots, 32 + 8 * block);
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) {
      interleave(&v[i], &v[i + 1]); // 0 4 1 5
      butterfly(&v[i], &v[i + 1], two_factors(roots, 64 + 16 * block + i));
    }
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) {
      interleave(&v[i], &v[i + 1]); // 0 2 4 6
      butterfly(&v[i], &v[i + 1], four_factors(roots, 128 + 32 * block + 2 * i));
    }
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i += 2) {
      interleave(&v[i], &v[i + 1]);
      store(c + LANES * i, v[i]);
      store(c + LANES * (i + 1), v[i + 1]);
    }
  }
}

// Lanes 0 and 2, or 1 and 3, of a and then of b.
DL_INLINE i32x4 even_lanes(i32x4 a, i32x4 b) {
  return vec_perm(a, b, (u8x16){0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 18, 19, 24, 25, 26, 27});
}

DL_INLINE i32x4 odd_lanes(i32x4 a, i32x4 b) { return vec_pack((i64x2)a, (i64x2)b); }

// x / 2^32 modulo q for four 64-bit sums, by VML and VMH (Bradbury and Hess, Algorithm 4).
DL_INLINE i32x4 montgomery_reduce(i64x2 first, i64x2 second) {
  const i32x4 high = even_lanes((i32x4)first, (i32x4)second);
  const i32x4 low = odd_lanes((i32x4)first, (i32x4)second);
  return high - vec_mulh(multiply_low(low, splat(DL_Q_INVERSE)), splat(DL_Q));
}

// Distances 1 to 8 on 16 coefficients, given as the sums at 0 2, 4 6, ... and at 1 3, 5 7, ...
DL_INLINE void first_inverse_layers(int32_t *out, const i64x2 even[4], const i64x2 odd[4]) {
  i32x4 e[2], o[2];
  DL_UNROLL for (size_t i = 0; i < 2; i++) {
    e[i] = montgomery_reduce(even[2 * i], even[2 * i + 1]);
    o[i] = montgomery_reduce(odd[2 * i], odd[2 * i + 1]);
    add_and_subtract(&e[i], &o[i]);
  }
  // v[j] holds j, j + 4, j + 8, j + 12.
  i32x4 v[4] = {even_lanes(e[0], e[1]), even_lanes(o[0], o[1]), odd_lanes(e[0], e[1]),
                odd_lanes(o[0], o[1])};
  add_and_subtract(&v[0], &v[2]);
  butterfly(&v[1], &v[3], one_factor(&dl_inverse_roots, 3));
  // A transposition, back to the natural order.
  interleave(&v[0], &v[2]), interleave(&v[1], &v[3]);
  interleave(&v[0], &v[1]), interleave(&v[2], &v[3]);
  butterfly(&v[0], &v[1], four_factors(&dl_inverse_roots, 4));
  butterfly(&v[2], &v[3], four_factors(&dl_inverse_roots, 4));
  butterfly(&v[0], &v[2], four_factors(&dl_inverse_roots, 8));
  butterfly(&v[1], &v[3], four_factors(&dl_inverse_roots, 12));
  DL_UNROLL for (size_t i = 0; i < 4; i++) { store(out + LANES * i, v[i]); }
}

static void inverse_ntt_of_dot(dl_poly *out, const dl_ntt_poly *a, const dl_ntt_poly *b,
                               unsigned count) {
  // The dot product, and distances 1 to 8. The sums are 64 bits wide, so the registers hold 32.
  DL_NO_UNROLL for (size_t n = 0; n < DL_N; n += BLOCK / 2) {
    i64x2 even[REGISTERS / 2], odd[REGISTERS / 2];
    DL_UNROLL for (size_t i = 0; i < REGISTERS / 2; i++) {
      const i32x4 x = load(a->c + n + LANES * i), y = load(b->c + n + LANES * i);
      even[i] = vec_mule(x, y);
      odd[i] = vec_mulo(x, y);
    }
    DL_NO_UNROLL for (size_t j = 1; j < count; j++) {
      const int32_t *xs = a[j].c + n, *ys = b[j].c + n;
      DL_OPAQUE(xs); // Two addresses, where the compiler would keep sixteen.
      DL_OPAQUE(ys);
      DL_UNROLL for (size_t i = 0; i < REGISTERS / 2; i++) {
        const i32x4 x = load(xs + LANES * i), y = load(ys + LANES * i);
        even[i] = vec_meadd(x, y, even[i]);
        odd[i] = vec_moadd(x, y, odd[i]);
      }
    }
    first_inverse_layers(out->c + n, even, odd);
    first_inverse_layers(out->c + n + 16, even + 4, odd + 4);
  }
  // Distances 16 to 128, and the scaling.
  DL_NO_UNROLL for (size_t n = 0; n < STRIDE; n += LANES) {
    i32x4 v[REGISTERS];
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) { v[i] = load(out->c + n + STRIDE * i); }
    v[0] += splat(DL_INVERSE_BIAS);
    DL_UNROLL for (size_t layer = 0; layer < 4; layer++) {
      const size_t apart = (size_t)1 << layer;
      DL_UNROLL for (size_t i = 0; i < REGISTERS / 2; i++) {
        i32x4 *first = &v[i + i / apart * apart];
        butterfly(first, first + apart,
                  four_factors(&dl_inverse_roots, STRIDE * (apart + i % apart) + n));
      }
    }
    DL_UNROLL for (size_t i = 0; i < REGISTERS; i++) {
      const i32x4 scaled = multiply(v[i], four_factors(&dl_inverse_scales, n + STRIDE * i));
      store(out->c + n + STRIDE * i, reduce_once(scaled));
    }
  }
}

const dl_transform_kernels dl_z15_transform = {ntt, inverse_ntt_of_dot};
