// AES-256-CTR by KMA, which is AES-GCM: the keystream is the encryption of zeros, without the tag.
#include <string.h>

#include "cpu/cpacf.h"
#include "kernels/z15/z15.h"

typedef struct {
  uint8_t reserved[12];
  uint32_t counter; // Incremented before each block.
  uint8_t tag[DL_AES_BLOCK], hash_subkey[DL_AES_BLOCK];
  uint64_t associated_bits, text_bits;
  uint8_t initial_block[DL_AES_BLOCK]; // Its first 12 bytes precede the counter.
  uint8_t key[DL_AES_KEY_BYTES];
} gcm_parameters;

_Static_assert(sizeof(gcm_parameters) == 112, "KMA's parameter block for AES-256");

static void keystream_by_kma(uint8_t *out, size_t blocks, const uint8_t key[DL_AES_KEY_BYTES],
                             uint16_t nonce, uint32_t first_block) {
  gcm_parameters parameters = {.counter = first_block - 1,
                               .initial_block = {(uint8_t)nonce, (uint8_t)(nonce >> 8)}};
  memcpy(parameters.key, key, DL_AES_KEY_BYTES);
  memset(out, 0, blocks * DL_AES_BLOCK);
  // Supplying a subkey, of zeros, saves the encryption that would derive it.
  kma(KMA_AES_256 | KMA_LAST_ASSOCIATED_DATA | KMA_SUBKEY_SUPPLIED, &parameters, out,
      blocks * DL_AES_BLOCK);
}

const dl_aes_kernels dl_z15_aes = {keystream_by_kma};
