// Both samplers take sixteen candidates at a time.
#include "kernels/neon/vector.h"
#include "kernels/portable/portable.h"
#include "kernels/tables.h"
#include "support/bytes.h"
#include "support/secrets.h"

enum { GROUP = 4 * LANES, UNIFORM_BYTES = 3 * GROUP, BOUNDED_BYTES = GROUP / 2 };

DL_INLINE void load_candidates(vector candidates[4], const uint8_t bytes[UNIFORM_BYTES]) {
  static const int32_t orders[2][LANES] = {{0x020100, 0x050403, 0x080706, 0x0b0a09},
                                           {0x060504, 0x090807, 0x0c0b0a, 0x0f0e0d}};
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    const size_t last = i / 3; // That load starts early, so as to end with the group.
    const uint8x16_t window = vld1q_u8(bytes + 12 * i - 4 * last);
    const vector words = from_bytes(vqtbl1q_u8(window, as_bytes(load(orders[last]))));
    candidates[i] = vandq_s32(words, splat(0x7fffff));
  }
}

// One candidate in a thousand is skipped, so whole groups are tested and nearly always kept. The
// others go to the portable loop.
static unsigned uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                size_t length) {
  const uint8_t *const end = bytes + length;
  while (filled < DL_N && bytes < end) {
    size_t groups = dl_min((DL_N - filled) / GROUP, (size_t)(end - bytes) / UNIFORM_BYTES);
    int32_t *to = out->c + filled;
    for (; groups; groups--, bytes += UNIFORM_BYTES, to += GROUP) {
      vector v[4];
      load_candidates(v, bytes);
      if (any_reaches(vmaxq_s32(vmaxq_s32(v[0], v[1]), vmaxq_s32(v[2], v[3])), DL_Q)) {
        break;
      }
      store_four(to, v);
    }
    const size_t taken = dl_min(UNIFORM_BYTES, (size_t)(end - bytes));
    filled = dl_portable_sampling.uniform_vartime(out, (unsigned)(to - out->c), bytes, taken);
    bytes += taken;
  }
  return filled;
}

// For each mask of four bits, a shuffle that puts the bytes of its set bits at the top of words.
enum { A = 0 << 24, B = 1 << 24, C = 2 << 24, D = 3 << 24 };
static const int32_t COMPACTIONS[16][LANES] = {
    {0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
    {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D}};

// Writes up to GROUP words, and returns how many of them count.
DL_INLINE size_t keep_bounded(int32_t *to, const uint8_t bytes[BOUNDED_BYTES], uint8x16_t values,
                              uint8x16_t limit) {
  const uint8x8_t packed = vld1_u8(bytes);
  const uint8x16_t twice = vcombine_u8(packed, packed);
  const uint8x16_t nibbles = vandq_u8(vzip1q_u8(twice, vshrq_n_u8(twice, 4)), vdupq_n_u8(15));
  const uint8x16_t bits = vandq_u8(vcltq_u8(nibbles, limit), as_bytes(splat(0x08040201)));
  const uint8x16_t pairs = vpaddq_u8(bits, vcntq_u8(bits));
  // Byte i is the mask of quarter i, and byte 4 + i its weight.
  uint64_t kept = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(pairs, pairs)), 0);
  DL_DECLASSIFY(&kept, sizeof kept); // A skipped candidate says nothing about the kept ones.
  uint8x16_t mapped = vqtbl1q_u8(values, nibbles);
  size_t count = 0;
  DL_UNROLL for (size_t i = 0; i < 4; i++) {
    const uint8x16_t order = as_bytes(load(COMPACTIONS[kept >> 8 * i & 15]));
    store(to + count, vshrq_n_s32(from_bytes(vqtbl1q_u8(mapped, order)), 24));
    count += kept >> 8 * (4 + i) & 0xff;
    mapped = vextq_u8(mapped, mapped, 4);
  }
  return count;
}

static unsigned bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                        unsigned eta) {
  const uint8x16_t values = vreinterpretq_u8_s8(vld1q_s8(dl_bounded_values(eta)));
  const uint8x16_t limit = vdupq_n_u8((uint8_t)dl_bounded_limit(eta));
  const uint8_t *const end = bytes + length;
  size_t count = filled;
  for (; count <= DL_N - GROUP && bytes < end; bytes += BOUNDED_BYTES) {
    count += keep_bounded(out->c + count, bytes, values, limit);
  }
  for (; count < DL_N && bytes < end; bytes += BOUNDED_BYTES) {
    int32_t found[GROUP];
    const size_t taken = dl_min(keep_bounded(found, bytes, values, limit), DL_N - count);
    memcpy(out->c + count, found, taken * sizeof *found);
    count += taken;
  }
  return (unsigned)count;
}

const dl_sampling_kernels dl_neon_sampling = {uniform_vartime, bounded};
