// Fields pass through a 64-bit queue, which is filled and emptied 32 bits at a time.
#include "kernels/portable/portable.h"
#include "support/bytes.h"

typedef struct {
  uint8_t *out;
  uint64_t queue;
  unsigned queued;
} writer;

DL_INLINE void write_field(writer *w, uint32_t field, unsigned bits) {
  w->queue |= (uint64_t)field << w->queued;
  w->queued += bits;
  if (w->queued >= 32) {
    dl_store32(w->out, (uint32_t)w->queue);
    w->out += 4, w->queue >>= 32, w->queued -= 32;
  }
}

static void pack(uint8_t *out, const dl_poly *a, unsigned bits, int32_t top) {
  writer w = {out, 0, 0};
  for (size_t n = 0; n < DL_N; n++) {
    write_field(&w, (uint32_t)(top - a->c[n]), bits);
  }
}

static void unpack(dl_poly *a, const uint8_t *in, unsigned bits, int32_t top) {
  uint64_t queue = 0;
  unsigned queued = 0;
  for (size_t n = 0; n < DL_N; n++) {
    if (queued < bits) {
      queue |= (uint64_t)dl_load32(in) << queued;
      in += 4, queued += 32;
    }
    a->c[n] = top - (int32_t)(queue & ((1u << bits) - 1));
    queue >>= bits, queued -= bits;
  }
}

static void pack_w1(uint8_t *out, const dl_high_bits *w1, unsigned bits) {
  writer w = {out, 0, 0};
  for (const uint8_t *c = w1->c; c < w1->c + DL_N; c += 4) {
    const int four = c[0] | c[1] << bits | c[2] << 2 * bits | c[3] << 3 * bits;
    write_field(&w, (uint32_t)four, 4 * bits);
  }
}

const dl_packing_kernels dl_portable_packing = {pack, unpack, pack_w1};
