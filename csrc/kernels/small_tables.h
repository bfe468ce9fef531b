// Constants of the transforms modulo small primes. generate_small_tables.py computes them.
//
// Root m is zeta^BitRev7(m), for a zeta of order 256. Block b of the layer with distance d uses
// root 128 / d + b, and residues 2 * i and 2 * i + 1 are modulo X^2 -+ root 64 + i.
#ifndef DL_SMALL_TABLES_H
#define DL_SMALL_TABLES_H

#include "kernels/kernels.h"

// A factor b is held as (b * -2^32 mod+- p) * p^-1 mod 2^32.
typedef struct {
  int32_t p, rounding; // rounding is 2^alpha, with p * 2^alpha < 2^15.
  uint32_t p_inverse;
  uint32_t scale; // -2^32 / 128, to undo the residues' reduction and the inverse's doubling.
  uint32_t roots[DL_N / 2];
} dl_plantard_ring;

extern const dl_plantard_ring dl_plantard_769, dl_plantard_3329;
// 769^-1 modulo 3329, as a factor.
extern const uint32_t dl_plantard_crt_factor;

// Centred. Roots 1 to 7 are powers of two.
extern const int16_t dl_fermat_roots[DL_N / 2];

#if defined(DL_X86_64)
// Sixteen lanes of factors. b is held as b * 2^16 mod+- p, and as that times p^-1 mod 2^16.
typedef struct {
  _Alignas(32) int16_t value[16];
  int16_t twisted[16];
} dl_lane_factors;

typedef struct {
  int16_t p, p_inverse;
  // x / p, rounded, is ((x * reciprocal >> 16) * rounding + 2^14) >> 15 for every 16-bit x.
  int16_t reciprocal, rounding;
  dl_lane_factors scale;     // 2^16 / 128
  dl_lane_factors outer[16]; // Root m in every lane.
  // Lane i of entry n + b, for n = 1, 2 or 4 and b < n, has root n * (16 + i) + b.
  dl_lane_factors inner[8];
  dl_lane_factors inverse_outer[16], inverse_inner[8]; // Their reciprocals.
} dl_montgomery_ring;

extern const dl_montgomery_ring dl_montgomery_769, dl_montgomery_3329;
// 769^-1 modulo 3329.
extern const dl_lane_factors dl_montgomery_crt_factor;
#endif

#endif
