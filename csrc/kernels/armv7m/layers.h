// Merged layers, for every transform of this backend: up to eight words are loaded, go through up
// to three layers in registers, and are stored. All of it is inlined, the callbacks included.
#ifndef DL_ARMV7M_LAYERS_H
#define DL_ARMV7M_LAYERS_H

#include "kernels/kernels.h"

// A layer has `blocks` blocks, of `distance` butterflies each.
typedef struct {
  size_t blocks, block, distance, position;
} dl_place;

// The root of a block in FIPS 204's order, and the root that is minus its inverse.
DL_INLINE size_t dl_root_index(dl_place at) { return at.blocks + at.block; }
DL_INLINE size_t dl_mirrored_root_index(dl_place at) { return 2 * at.blocks - 1 - at.block; }

typedef struct {
  size_t words;
  bool inverse; // Distances grow from layer to layer, rather than shrink.
  void (*butterfly)(int32_t *a, int32_t *b, dl_place at, const void *field);
  // If set, applied to word n as it is stored.
  int32_t (*finish)(int32_t word, size_t n);
  const void *field;
} dl_layers;

// The `count` layers whose shortest distance is d. in and out may be the same memory.
DL_INLINE void dl_run_layers(dl_layers how, int32_t *out, const int32_t *in, size_t d,
                             unsigned count) {
  const size_t size = (size_t)1 << count, groups = how.words / (size * d);
  DL_NO_UNROLL for (size_t group = 0; group < groups; group++) {
    DL_NO_UNROLL for (size_t j = 0; j < d; j++) {
      const size_t first = group * size * d + j;
      int32_t v[8];
      DL_UNROLL for (size_t i = 0; i < size; i++) { v[i] = in[first + i * d]; }
      DL_UNROLL for (unsigned layer = 0; layer < count; layer++) {
        const size_t span = how.inverse ? (size_t)1 << layer : size / 2 >> layer;
        const size_t blocks = size / 2 / span;
        DL_UNROLL for (size_t pair = 0; pair < size / 2; pair++) {
          const size_t block = pair / span, offset = pair % span, i = 2 * span * block + offset;
          const dl_place at = {groups * blocks, group * blocks + block, span * d, offset * d + j};
          how.butterfly(&v[i], &v[i + span], at, how.field);
        }
      }
      DL_UNROLL for (size_t i = 0; i < size; i++) {
        out[first + i * d] = how.finish ? how.finish(v[i], first + i * d) : v[i];
      }
    }
  }
}

#endif
