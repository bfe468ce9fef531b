// Constants that the backends share. generate_tables.py computes them.
#ifndef DL_TABLES_H
#define DL_TABLES_H

#include "kernels/kernels.h"

extern const uint64_t dl_keccak_constants[24];

// Factors for Shoup's multiplication. value is centred, and quotient = floor(value * 2^32 / q).
// Then r = a * value - ((a * quotient) >> 32) * q, computed in 32 bits, is congruent to a * value,
// and r / q lies in (-|a| / 2^32, 1 + |a| / 2^32). If a is not negative, neither is r.
typedef struct {
  _Alignas(DL_ALIGNMENT) int32_t value[DL_N];
  int32_t quotient[DL_N + 1]; // One more, since vector code reaches odd lanes by loading at + 1.
} dl_factors;

// The zetas of FIPS 204, Appendix B. The block b of the layer with distance d uses 128 / d + b.
extern const dl_factors dl_forward_roots;

// The inverse is a cyclic transform by Cooley-Tukey butterflies, whose bounds only add up, and then
// a scaling. Position j in any block of the layer with distance d uses d + j, which is
// zeta^(-256 * j / d). That is 1 for j = 0, so early layers save multiplications.
extern const dl_factors dl_inverse_roots;
// zeta^-n / 256, times 2^32 to undo the Montgomery reduction of the dot product.
extern const dl_factors dl_inverse_scales;

// A reduced dot product is within 2.6 q. Three layers may double that and five add 1.1 q each, so
// this bias makes the scaling's input positive, and its output lies in [0, 2 q). Adding it to the
// coefficients that no later layer multiplies adds it to all.
enum { DL_INVERSE_BIAS = 32 * DL_Q };

// Algorithm 15 for vector code: half-bytes below the limit are kept, and a byte shuffle maps them.
DL_INLINE int32_t dl_bounded_limit(unsigned eta) { return eta == 2 ? 15 : 9; }

DL_INLINE const int8_t *dl_bounded_values(unsigned eta) {
  static const int8_t values[2][16] = {{2, 1, 0, -1, -2, 2, 1, 0, -1, -2, 2, 1, 0, -1, -2},
                                       {4, 3, 2, 1, 0, -1, -2, -3, -4}};
  return values[eta / 4];
}

#if defined(DL_X86_64)
// The same factors, split as halves.h describes. Each word is a pair of halves, the first low.
typedef struct {
  _Alignas(DL_ALIGNMENT) int32_t high[DL_N], low[DL_N];
} dl_split_factors;

extern const dl_split_factors dl_split_forward_roots, dl_split_inverse_roots,
    dl_split_inverse_scales;
// The forward roots as AVX2's lanes meet them: distance 4, then from 128 on, distance 2.
extern const dl_split_factors dl_avx2_lane_roots;

// Minus what a transform gives for zeros. The two inverses skip different multiplications by 1.
extern const int32_t dl_forward_corrections[DL_N], dl_avx2_inverse_corrections[DL_N],
    dl_avx512_inverse_corrections[DL_N];

// For each mask of 8 bits, the indices of its set bits, one to a byte.
extern const uint64_t dl_compactions[256];
#endif

#endif
