// The roots of the transforms in Montgomery's arithmetic, and those transforms' bounds.
// generate_roots.py computes the tables.
//
// Forward, by Cooley-Tukey butterflies. While |a| < 2^29, a Montgomery product of a and a root is
// below 0.57 q, so that is the most that a layer adds. The tailored first layer adds more:
//   bits <= 2:  the product is below 2^23.8 as it stands.
//   bits <= 13: reduced, it is below 37 million, and the output below 71 million < 2^27.
//   bits <= 17: reduced, it is below 466 million, and the output below 500 million < 2^29.
//
// Inverse, by Gentleman-Sande butterflies. A Montgomery reduction leaves the dot product within
// 2.6 q, and subtracting the nearest multiple of q, as 2^23 estimates it, within 0.51 q. Eight
// layers may each double that, which stays below 2^31. The scale brings it within q.
#ifndef DL_ROOTS_H
#define DL_ROOTS_H

#include "kernels/kernels.h"

enum {
  DL_FIRST_ROOT = -3572223, // Without a Montgomery factor, for the tailored layer.
  DL_LAZY_BITS = 2,         // Up to here that layer skips its reduction.
  DL_TAILORED_BITS = 17,    // Up to here it uses the tailored one, and beyond, Montgomery's.
  DL_BUTTERFLIES = DL_N / 2
};

// value is a root times 2^32, centred modulo q. times_q_inverse is value / q modulo 2^32.
//
// Block b of the layer with distance d uses 128 / d + b. For the layers within a vector, whose
// distance is 2^i <= 8, butterfly j also finds its root at 128 * (i + 1) + j.
typedef struct {
  _Alignas(DL_ALIGNMENT) int32_t value[5 * DL_BUTTERFLIES], times_q_inverse[5 * DL_BUTTERFLIES];
} dl_montgomery_roots;

// The inverse's root 0 is its scale: 2^32 / 256, which also undoes the dot product's reduction.
extern const dl_montgomery_roots dl_montgomery_forward, dl_montgomery_inverse;

#endif
