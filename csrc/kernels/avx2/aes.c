// AES-256-CTR with AES-NI.
#include "kernels/avx2/vector.h"

// Streams ask for multiples of three blocks; six cover the latency of aesenc.
enum { ROUNDS = 14, BATCH = 6 };

static void expand_key(__m128i round_keys[ROUNDS + 1], const uint8_t key[DL_AES_KEY_BYTES]) {
  round_keys[0] = _mm_loadu_si128((const void *)key);
  round_keys[1] = _mm_loadu_si128((const void *)(key + DL_AES_BLOCK));
  DL_UNROLL for (int i = 2; i <= ROUNDS; i++) {
    // With the last word in every column, ShiftRows does nothing and aesenclast is SubWord.
    const __m128i order = _mm_set1_epi32(i % 2 ? 0x0f0e0d0c : 0x0c0f0e0d);
    const __m128i constant = _mm_set1_epi32(i % 2 ? 0 : 1 << (i / 2 - 1));
    const __m128i word = _mm_aesenclast_si128(_mm_shuffle_epi8(round_keys[i - 1], order), constant);
    __m128i sums = _mm_xor_si128(round_keys[i - 2], _mm_slli_si128(round_keys[i - 2], 4));
    sums = _mm_xor_si128(sums, _mm_slli_si128(sums, 8));
    round_keys[i] = _mm_xor_si128(sums, word);
  }
}

static void keystream(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                      uint16_t nonce, uint32_t first_block) {
  __m128i round_keys[ROUNDS + 1];
  expand_key(round_keys, key);
  const __m128i count_big_endian = _mm_setr_epi32(0x03020100, 0x07060504, 0x0b0a0908, 0x0c0d0e0f);
  __m128i counter = _mm_setr_epi32(nonce, 0, 0, (int32_t)first_block);

  for (size_t done = 0; done < blocks; done += BATCH) {
    __m128i state[BATCH];
    DL_UNROLL for (size_t i = 0; i < BATCH; i++) {
      state[i] = _mm_xor_si128(_mm_shuffle_epi8(counter, count_big_endian), round_keys[0]);
      counter = _mm_add_epi32(counter, _mm_setr_epi32(0, 0, 0, 1));
    }
    DL_UNROLL for (int round = 1; round < ROUNDS; round++) {
      DL_UNROLL for (size_t i = 0; i < BATCH; i++) {
        state[i] = _mm_aesenc_si128(state[i], round_keys[round]);
      }
    }
    DL_UNROLL for (size_t i = 0; i < BATCH; i++) {
      if (done + i < blocks) {
        _mm_storeu_si128((void *)(out + (done + i) * DL_AES_BLOCK),
                         _mm_aesenclast_si128(state[i], round_keys[ROUNDS]));
      }
    }
  }
}

const dl_aes_kernels dl_avx2_aes = {keystream};
