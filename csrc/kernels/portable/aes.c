// AES-256-CTR (FIPS 197), bitsliced, so that no address depends on the key.
//
// Four blocks are encrypted at once. A byte is at bit 16 * row + 4 * column + block of each plane.
//
// ShiftRows is left out, as in Adomnicai and Peyrin's fixslicing. In round n the state is therefore
// skewed: the byte of row r and column c is still in column c + n * r, modulo 4.
#include "kernels/portable/aes_sbox.h"
#include "kernels/portable/portable.h"
#include "support/bytes.h"

enum { ROUNDS = 14, BATCH_BLOCKS = 4, BATCH_BYTES = BATCH_BLOCKS * DL_AES_BLOCK };

// Exchanges one bit of the index of a word with one of the index within a word.
DL_INLINE void exchange(sliced *s, unsigned word_bit, unsigned inner_bit) {
  static const uint64_t LOWER[] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f,
                                   0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
  const unsigned apart = 1u << word_bit, shift = 1u << inner_bit;
  DL_UNROLL for (unsigned w = 0; w < 8; w++) {
    if (!(w & apart)) {
      const uint64_t change = (s->plane[w] >> shift ^ s->plane[w + apart]) & LOWER[inner_bit];
      s->plane[w] ^= change << shift;
      s->plane[w + apart] ^= change;
    }
  }
}

// Where word 4 * half + block lies in four blocks.
DL_INLINE size_t word_offset(unsigned w) { return w % 4 * DL_AES_BLOCK + w / 4 * 8; }

// The index of the half, which is the column's high bit, displaces the row's bits, then the
// column's low bit, and then the top bit of the plane's index.
static void slice(sliced *s, const uint8_t bytes[BATCH_BYTES]) {
  DL_UNROLL for (unsigned w = 0; w < 8; w++) { s->plane[w] = dl_load64(bytes + word_offset(w)); }
  exchange(s, 2, 3), exchange(s, 2, 4), exchange(s, 2, 5), exchange(s, 2, 2);
  exchange(s, 1, 1), exchange(s, 0, 0);
}

static void unslice(uint8_t bytes[BATCH_BYTES], sliced *s) {
  exchange(s, 0, 0), exchange(s, 1, 1);
  exchange(s, 2, 2), exchange(s, 2, 5), exchange(s, 2, 4), exchange(s, 2, 3);
  DL_UNROLL for (unsigned w = 0; w < 8; w++) { dl_store64(bytes + word_offset(w), s->plane[w]); }
}

DL_INLINE uint64_t rotate_right(uint64_t x, unsigned count) {
  return x >> count % 64 | x << (64 - count) % 64;
}

// Each place takes the bit that is so many rows and columns further on, with both wrapping round.
DL_INLINE uint64_t look_ahead(uint64_t x, unsigned rows, unsigned columns) {
  static const uint64_t UNWRAPPED[] = {0xffffffffffffffff, 0x0fff0fff0fff0fff, 0x00ff00ff00ff00ff,
                                       0x000f000f000f000f};
  const unsigned count = 16 * rows + 4 * columns;
  return (rotate_right(x, count) & UNWRAPPED[columns]) |
         (rotate_right(x, count - 16) & ~UNWRAPPED[columns]);
}

// Row r becomes 2 * (a[r] + a[r + 1]) + a[r + 1] + (a[r + 2] + a[r + 3]), plus the key.
DL_INLINE void mix_columns_and_add(sliced *s, unsigned skew, const sliced *key) {
  const uint64_t carry = s->plane[7] ^ look_ahead(s->plane[7], 1, skew);
  uint64_t below = 0;
  DL_UNROLL for (unsigned b = 0; b < 8; b++) {
    const uint64_t next = look_ahead(s->plane[b], 1, skew), pair = s->plane[b] ^ next;
    const uint64_t doubled = 0x1b >> b & 1 ? below ^ carry : below;
    s->plane[b] = doubled ^ next ^ look_ahead(pair, 2, 2 * skew % 4) ^ key->plane[b];
    below = pair;
  }
}

DL_INLINE void add_key(sliced *s, const sliced *key) {
  DL_UNROLL for (unsigned b = 0; b < 8; b++) { s->plane[b] ^= key->plane[b]; }
}

// The last round's skew is 2: the halves of rows 1 and 3 change places.
DL_INLINE void remove_skew(sliced *s) {
  DL_UNROLL for (unsigned b = 0; b < 8; b++) {
    const uint64_t change = (s->plane[b] >> 8 ^ s->plane[b]) & 0x00ff000000ff0000;
    s->plane[b] ^= change | change << 8;
  }
}

DL_INLINE void encrypt(sliced *s, const sliced round_keys[ROUNDS + 1]) {
  add_key(s, &round_keys[0]);
  // Each skew has its own code, so that masks and rotations are constants.
  DL_NO_UNROLL for (unsigned round = 1; round <= ROUNDS; round++) {
    sub_bytes(s);
    if (round == ROUNDS) {
      add_key(s, &round_keys[round]);
    } else if (round % 4 == 0) {
      mix_columns_and_add(s, 0, &round_keys[round]);
    } else if (round % 4 == 1) {
      mix_columns_and_add(s, 1, &round_keys[round]);
    } else if (round % 4 == 2) {
      mix_columns_and_add(s, 2, &round_keys[round]);
    } else {
      mix_columns_and_add(s, 3, &round_keys[round]);
    }
  }
  remove_skew(s);
}

// The lowest bit of each byte is a place in the planes.
static uint32_t sub_word(uint32_t word) {
  sliced s;
  DL_UNROLL for (unsigned b = 0; b < 8; b++) { s.plane[b] = word >> b; }
  sub_bytes(&s);
  word = 0;
  DL_UNROLL for (unsigned b = 0; b < 8; b++) { word |= ((uint32_t)s.plane[b] & 0x01010101) << b; }
  return word;
}

// Slices four round keys as if they were blocks, and then copies each to every block's place.
static void slice_keys(sliced *keys, const uint32_t *words, size_t count) {
  uint8_t bytes[BATCH_BYTES] = {0};
  for (unsigned skew = 0; skew < count; skew++, words += 4) {
    DL_UNROLL for (unsigned c = 0; c < 4; c++) {
      uint32_t skewed = 0;
      DL_UNROLL for (unsigned r = 0; r < 4; r++) {
        skewed |= words[(c - skew * r) % 4] & (uint32_t)0xff << 8 * r;
      }
      dl_store32(bytes + skew * DL_AES_BLOCK + 4 * c, skewed);
    }
  }
  sliced all;
  slice(&all, bytes);
  for (unsigned block = 0; block < count; block++) {
    for (unsigned b = 0; b < 8; b++) {
      uint64_t bits = all.plane[b] >> block & 0x1111111111111111;
      bits |= bits << 1;
      keys[block].plane[b] = bits | bits << 2;
    }
  }
}

static void expand_key(sliced round_keys[ROUNDS + 1], const uint8_t key[DL_AES_KEY_BYTES]) {
  enum { KEY_WORDS = DL_AES_KEY_BYTES / 4 };
  uint32_t words[4 * (ROUNDS + 1)];
  for (unsigned i = 0; i < KEY_WORDS; i++) {
    words[i] = dl_load32(key + 4 * i);
  }
  for (unsigned i = KEY_WORDS; i < DL_COUNT(words); i++) {
    uint32_t word = words[i - 1];
    if (i % KEY_WORDS == 0) {
      word = sub_word(word >> 8 | word << 24) ^ 1u << (i / KEY_WORDS - 1);
    } else if (i % 4 == 0) {
      word = sub_word(word);
    }
    words[i] = word ^ words[i - KEY_WORDS];
  }
  for (unsigned round = 0; round <= ROUNDS; round += BATCH_BLOCKS) {
    slice_keys(round_keys + round, words + 4 * round, dl_min(ROUNDS + 1 - round, BATCH_BLOCKS));
  }
}

static void keystream(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                      uint16_t nonce, uint32_t first_block) {
  sliced round_keys[ROUNDS + 1];
  expand_key(round_keys, key);
  for (size_t done = 0; done < blocks; done += BATCH_BLOCKS) {
    uint8_t batch[BATCH_BYTES] = {0};
    for (unsigned i = 0; i < BATCH_BLOCKS; i++) {
      uint8_t *counter = batch + i * DL_AES_BLOCK;
      dl_store32(counter, nonce);
      DL_UNROLL for (unsigned byte = 0; byte < 4; byte++) {
        counter[DL_AES_BLOCK - 1 - byte] = (uint8_t)((first_block + done + i) >> 8 * byte);
      }
    }
    sliced s;
    slice(&s, batch);
    encrypt(&s, round_keys);
    unslice(batch, &s);
    memcpy(out + done * DL_AES_BLOCK, batch, dl_min(blocks - done, BATCH_BLOCKS) * DL_AES_BLOCK);
  }
}

const dl_aes_kernels dl_portable_aes = {keystream};
