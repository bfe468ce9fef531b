// AES-256-CTR (FIPS 197), bitsliced, so that no address depends on the key.
#include "kernels/portable/portable.h"
#include "support/bytes.h"

enum { ROUNDS = 14, BATCH_BLOCKS = 4, BATCH_BYTES = BATCH_BLOCKS * DL_AES_BLOCK };

// Bit i of plane[b] is bit b of byte i, of four blocks. A nibble is thus a column.
typedef struct {
  uint64_t plane[8];
} sliced;

static const uint64_t EACH_COLUMN = 0x1111111111111111, EACH_BLOCK = 0x0001000100010001;

// Transposes a word as 8 by 8 bits.
static uint64_t transpose_bits(uint64_t x) {
  static const uint64_t masks[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
  for (unsigned level = 0; level < 3; level++) {
    const uint64_t swapped = (x ^ x >> (7 << level)) & masks[level];
    x ^= swapped ^ swapped << (7 << level);
  }
  return x;
}

static sliced slice(const uint8_t *bytes, size_t words) {
  sliced s = {{0}};
  for (size_t w = 0; w < words; w++) {
    const uint64_t by_bit = transpose_bits(dl_load64(bytes + 8 * w));
    for (unsigned b = 0; b < 8; b++) {
      s.plane[b] |= (by_bit >> 8 * b & 0xff) << 8 * w;
    }
  }
  return s;
}

static void unslice(uint8_t *bytes, size_t words, const sliced *s) {
  for (size_t w = 0; w < words; w++) {
    uint64_t by_bit = 0;
    for (unsigned b = 0; b < 8; b++) {
      by_bit |= (s->plane[b] >> 8 * w & 0xff) << 8 * b;
    }
    dl_store64(bytes + 8 * w, transpose_bits(by_bit));
  }
}

// Modulo x^8 + x^4 + x^3 + x + 1.
DL_INLINE sliced reduce(uint64_t wide[15]) {
  DL_UNROLL for (int i = 14; i >= 8; i--) {
    wide[i - 4] ^= wide[i], wide[i - 5] ^= wide[i], wide[i - 7] ^= wide[i], wide[i - 8] ^= wide[i];
  }
  return (sliced){{wide[0], wide[1], wide[2], wide[3], wide[4], wide[5], wide[6], wide[7]}};
}

static sliced multiply(const sliced *a, const sliced *b) {
  uint64_t wide[15] = {0};
  DL_UNROLL for (int i = 0; i < 8; i++) {
    DL_UNROLL for (int j = 0; j < 8; j++) { wide[i + j] ^= a->plane[i] & b->plane[j]; }
  }
  return reduce(wide);
}

DL_INLINE sliced square(sliced a) {
  uint64_t wide[15] = {0};
  DL_UNROLL for (int i = 0; i < 8; i++) { wide[2 * i] = a.plane[i]; }
  return reduce(wide);
}

// The inverse in GF(2^8), as x^254, and then the affine map.
static void sub_bytes(sliced *x) {
  const sliced x2 = square(*x), x3 = multiply(&x2, x), x12 = square(square(x3));
  const sliced x15 = multiply(&x12, &x3), x240 = square(square(square(square(x15))));
  const sliced x252 = multiply(&x240, &x12), inverse = multiply(&x252, &x2);
  const uint64_t *p = inverse.plane;
  DL_UNROLL for (unsigned b = 0; b < 8; b++) {
    const uint64_t constant = 0 - (uint64_t)(0x63 >> b & 1);
    x->plane[b] =
        p[b] ^ p[(b + 4) % 8] ^ p[(b + 5) % 8] ^ p[(b + 6) % 8] ^ p[(b + 7) % 8] ^ constant;
  }
}

// Rotates each group of `size` bits to the right; `groups` has the lowest bit of each set.
DL_INLINE uint64_t rotate_groups(uint64_t x, uint64_t groups, unsigned size, unsigned count) {
  const uint64_t staying = groups * ((1u << (size - count)) - 1);
  return (x >> count & staying) | (x << (size - count) & ~staying);
}

static void shift_rows(sliced *s) {
  for (unsigned b = 0; b < 8; b++) {
    uint64_t shifted = s->plane[b] & EACH_COLUMN;
    DL_UNROLL for (unsigned row = 1; row < 4; row++) {
      shifted |= rotate_groups(s->plane[b] & EACH_COLUMN << row, EACH_BLOCK, 16, 4 * row);
    }
    s->plane[b] = shifted;
  }
}

// Row r becomes 2 * (a[r] + a[r + 1]) + a[r + 1] + (a[r + 2] + a[r + 3]).
static void mix_columns(sliced *s) {
  uint64_t wide[15] = {0};
  DL_UNROLL for (unsigned b = 0; b < 8; b++) {
    const uint64_t next = rotate_groups(s->plane[b], EACH_COLUMN, 4, 1), pair = s->plane[b] ^ next;
    wide[b] ^= next ^ rotate_groups(pair, EACH_COLUMN, 4, 2);
    wide[b + 1] ^= pair;
  }
  *s = reduce(wide);
}

static uint32_t sub_word(uint32_t word) {
  uint8_t bytes[8];
  dl_store64(bytes, word);
  sliced s = slice(bytes, 1);
  sub_bytes(&s);
  unslice(bytes, 1, &s);
  return dl_load32(bytes);
}

static void expand_key(sliced round_keys[ROUNDS + 1], const uint8_t key[DL_AES_KEY_BYTES]) {
  uint8_t schedule[(ROUNDS + 1) * DL_AES_BLOCK];
  memcpy(schedule, key, DL_AES_KEY_BYTES);
  for (size_t i = DL_AES_KEY_BYTES; i < sizeof schedule; i += 4) {
    uint32_t word = dl_load32(schedule + i - 4);
    if (i % DL_AES_KEY_BYTES == 0) {
      word = sub_word(word >> 8 | word << 24) ^ 1u << (i / DL_AES_KEY_BYTES - 1);
    } else if (i % DL_AES_BLOCK == 0) {
      word = sub_word(word);
    }
    dl_store32(schedule + i, word ^ dl_load32(schedule + i - DL_AES_KEY_BYTES));
  }
  for (unsigned round = 0; round <= ROUNDS; round++) {
    round_keys[round] = slice(schedule + round * DL_AES_BLOCK, DL_AES_BLOCK / 8);
    for (unsigned b = 0; b < 8; b++) {
      round_keys[round].plane[b] |= round_keys[round].plane[b] << 16;
      round_keys[round].plane[b] |= round_keys[round].plane[b] << 32;
    }
  }
}

static void encrypt(sliced *s, const sliced round_keys[ROUNDS + 1]) {
  for (unsigned round = 0; round <= ROUNDS; round++) {
    if (round > 0) {
      sub_bytes(s);
      shift_rows(s);
    }
    if (round > 0 && round < ROUNDS) {
      mix_columns(s);
    }
    for (unsigned b = 0; b < 8; b++) {
      s->plane[b] ^= round_keys[round].plane[b];
    }
  }
}

static void keystream(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                      uint16_t nonce, uint32_t first_block) {
  sliced round_keys[ROUNDS + 1];
  expand_key(round_keys, key);
  for (size_t done = 0; done < blocks; done += BATCH_BLOCKS) {
    uint8_t counters[BATCH_BYTES] = {0};
    for (unsigned i = 0; i < BATCH_BLOCKS; i++) {
      uint8_t *counter = counters + i * DL_AES_BLOCK;
      dl_store32(counter, nonce);
      for (unsigned byte = 0; byte < 4; byte++) {
        counter[DL_AES_BLOCK - 1 - byte] = (uint8_t)((first_block + done + i) >> 8 * byte);
      }
    }
    sliced s = slice(counters, BATCH_BYTES / 8);
    encrypt(&s, round_keys);
    unslice(out + done * DL_AES_BLOCK, dl_min(blocks - done, BATCH_BLOCKS) * DL_AES_BLOCK / 8, &s);
  }
}

const dl_aes_kernels dl_portable_aes = {keystream};
