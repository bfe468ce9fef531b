// Candidates are tested four to a vector, and a permutation closes up the kept ones.
#include "kernels/portable/portable.h"
#include "kernels/tables.h"
#include "kernels/z15/vector.h"
#include "support/bytes.h"
#include "support/secrets.h"

enum { GROUP_BYTES = 3 * LANES };

// The bytes of each lane.
enum { A = 0x00010203, B = 0x04050607, C = 0x08090a0b, D = 0x0c0d0e0f };

// For each mask of four bits, the lanes whose bit is set, and how many those are.
static const u32x4 COMPACTIONS[16] = {
    {0}, {A},    {B},    {A, B},    {C},    {A, C},    {B, C},    {A, B, C},
    {D}, {A, D}, {B, D}, {A, B, D}, {C, D}, {A, C, D}, {B, C, D}, {A, B, C, D},
};
static const uint8_t KEPT_COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

// Takes count < DL_N. Nothing is written past the polynomial, but the new count may be past it.
DL_INLINE size_t append(int32_t *poly, size_t count, i32x4 candidates, size_t kept) {
  const i32x4 closed_up = vec_perm(candidates, candidates, (u8x16)COMPACTIONS[kept]);
  store_part(poly + count, (u8x16)closed_up, (DL_N - count) * sizeof *poly);
  return count + KEPT_COUNTS[kept];
}

// Four candidates, from the 12 bytes at `start`.
DL_INLINE i32x4 candidates_in(u8x16 bytes, uint8_t start) {
  const u8x16 order = {0, 2, 1, 0, 0, 5, 4, 3, 0, 8, 7, 6, 0, 11, 10, 9};
  return (i32x4)vec_perm(bytes, bytes, order + vec_splats(start)) & splat(0x7fffff);
}

DL_INLINE size_t append_below_q(int32_t *poly, size_t count, i32x4 candidates) {
  const u32x4 below = (u32x4)(splat(DL_Q) > candidates);
  return append(poly, count, candidates, sum_of_lanes(below & (u32x4){1, 2, 4, 8}));
}

static unsigned uniform_vartime(dl_ntt_poly *out, unsigned filled, const uint8_t *bytes,
                                size_t length) {
  enum { VECTORS = 8, RUN = VECTORS * LANES, RUN_BYTES = VECTORS * GROUP_BYTES };
  const uint8_t *const end = bytes + length;
  size_t count = filled;
  // One candidate in a thousand is skipped, so whole runs are tested and nearly always kept.
  for (; count <= DL_N - RUN && end - bytes >= RUN_BYTES; bytes += RUN_BYTES) {
    i32x4 candidates[VECTORS], largest = {0};
    DL_UNROLL for (size_t i = 0; i < VECTORS; i++) {
      const uint8_t early = i ? VECTOR_BYTES - GROUP_BYTES : 0; // No load passes the run's end.
      candidates[i] = candidates_in(load_bytes(bytes + i * GROUP_BYTES - early), early);
      store(out->c + count + i * LANES, candidates[i]);
      largest = vec_max(largest, candidates[i]);
    }
    if (vec_all_lt(largest, splat(DL_Q))) {
      count += RUN;
      continue;
    }
    DL_UNROLL for (size_t i = 0; i < VECTORS; i++) {
      count = append_below_q(out->c, count, candidates[i]);
    }
  }
  for (; count < DL_N && end - bytes >= GROUP_BYTES; bytes += GROUP_BYTES) {
    count = append_below_q(out->c, count, candidates_in(load_part(bytes, GROUP_BYTES), 0));
  }
  if (count >= DL_N) {
    return DL_N;
  }
  return dl_portable_sampling.uniform_vartime(out, (unsigned)count, bytes, (size_t)(end - bytes));
}

static unsigned bounded(dl_poly *out, unsigned filled, const uint8_t *bytes, size_t length,
                        unsigned eta) {
  const u8x16 largest = vec_splats((uint8_t)eta), modulus = largest + largest + 1;
  const u8x16 limit = vec_splats((uint8_t)dl_bounded_limit(eta));
  const u8x16 lane_bits = (u8x16)vec_splats(0x01020408u);
  size_t count = filled;
  for (size_t i = 0; i < length && count < DL_N; i += 8) {
    const u8x16 packed = load_part(bytes + i, 8);
    const u8x16 nibbles = vec_mergeh(packed & 15, packed >> 4);
    u32x4 kept = vec_sum4((u8x16)(limit > nibbles) & lane_bits, (u8x16){0});
    DL_DECLASSIFY(&kept, sizeof kept); // A skipped candidate says nothing about the kept ones.
    // Arithmetic rather than a permutation, whose indices memcheck would report.
    u8x16 reduced = vec_min(nibbles, nibbles - modulus);
    reduced = vec_min(reduced, reduced - modulus);
    i32x4 candidates[4];
    widen_bytes(candidates, (i8x16)(largest - reduced));
    DL_UNROLL for (size_t j = 0; j < 4; j++) {
      if (count < DL_N) {
        count = append(out->c, count, candidates[j], kept[j]);
      }
    }
  }
  return (unsigned)dl_min(count, DL_N);
}

const dl_sampling_kernels dl_z15_sampling = {uniform_vartime, bounded};
