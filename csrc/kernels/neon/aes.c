// AES-256-CTR with the AES instructions. aese adds its round key first, not last.
#include "kernels/neon/vector.h"

// Streams ask for multiples of three blocks; six cover the latency of a round.
enum { ROUNDS = 14, BATCH = 6 };

static void expand_key(uint8x16_t round_keys[ROUNDS + 1], const uint8_t key[DL_AES_KEY_BYTES]) {
  const uint8x16_t zero = vdupq_n_u8(0);
  round_keys[0] = vld1q_u8(key);
  round_keys[1] = vld1q_u8(key + DL_AES_BLOCK);
  DL_UNROLL for (int i = 2; i <= ROUNDS; i++) {
    // With the last word in every column, ShiftRows does nothing and aese is SubWord.
    const uint8x16_t order = as_bytes(splat(i % 2 ? 0x0f0e0d0c : 0x0c0f0e0d));
    const uint8x16_t constant = as_bytes(splat(i % 2 ? 0 : 1 << (i / 2 - 1)));
    const uint8x16_t word = vaeseq_u8(vqtbl1q_u8(round_keys[i - 1], order), zero);
    uint8x16_t sums = veorq_u8(round_keys[i - 2], vextq_u8(zero, round_keys[i - 2], 12));
    sums = veorq_u8(sums, vextq_u8(zero, sums, 8));
    round_keys[i] = veorq_u8(veorq_u8(sums, constant), word);
  }
}

static void keystream(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                      uint16_t nonce, uint32_t first_block) {
  uint8x16_t round_keys[ROUNDS + 1];
  expand_key(round_keys, key);
  // Each word is held with its bytes reversed, so that the big-endian count can be added to.
  const uint32_t start[4] = {(uint32_t)nonce << 24 | (uint32_t)(nonce >> 8) << 16, 0, 0,
                             first_block};
  const uint32x4_t one = vsetq_lane_u32(1, vdupq_n_u32(0), 3);
  uint32x4_t counter = vld1q_u32(start);

  for (size_t done = 0; done < blocks; done += BATCH) {
    uint8x16_t state[BATCH];
    DL_UNROLL for (size_t i = 0; i < BATCH; i++) {
      state[i] = vrev32q_u8(vreinterpretq_u8_u32(counter));
      counter = vaddq_u32(counter, one);
    }
    DL_UNROLL for (int round = 0; round < ROUNDS - 1; round++) {
      DL_UNROLL for (size_t i = 0; i < BATCH; i++) {
        state[i] = vaesmcq_u8(vaeseq_u8(state[i], round_keys[round]));
      }
    }
    DL_UNROLL for (size_t i = 0; i < BATCH; i++) {
      if (done + i < blocks) {
        vst1q_u8(out + (done + i) * DL_AES_BLOCK,
                 veorq_u8(vaeseq_u8(state[i], round_keys[ROUNDS - 1]), round_keys[ROUNDS]));
      }
    }
  }
}

const dl_aes_kernels dl_neon_aes = {keystream};
