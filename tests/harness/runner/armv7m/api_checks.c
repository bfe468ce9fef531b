// The library's own API, as firmware calls it. Prints the first check that fails, or else the
// number of parameter sets.
#include <string.h>

#include "firmware/example/board.h"
#include "firmware/pydilithium_firmware.h"

#define CHECK(condition)                                                                           \
  if (!(condition)) {                                                                              \
    board_write(#condition, sizeof #condition - 1);                                                \
    return false;                                                                                  \
  }

#define WITH_ROUND3 (dl_params_at(3) != NULL)

enum { ROOM = 96 * 1024, UNTOUCHED = 0x5a };

static uint8_t public_key[2592], private_key[4896], signature[DL_MAX_SIGNATURE_BYTES];
static const uint8_t SEED[DL_SEED_BYTES], MU[DL_MU_BYTES];

// Memory of exactly the size asked for, where aligning inside it wastes the most.
typedef struct {
  _Alignas(64) uint8_t bytes[ROOM];
  size_t size;
} fenced;

static fenced workspace, expansion;

static void *fence(fenced *memory, size_t size) {
  memset(memory->bytes, UNTOUCHED, ROOM);
  memory->size = size;
  return memory->bytes + 1;
}

static bool fence_held(const fenced *memory) {
  size_t end = ROOM;
  while (end > 0 && memory->bytes[end - 1] == UNTOUCHED) {
    end--;
  }
  return memory->bytes[0] == UNTOUCHED && 0 < end && end <= 1 + memory->size;
}

static bool bad_suites_are_refused(void) {
  dl_suite suite = {.params.k = 99};
  CHECK(dl_firmware_suite(&suite, NULL, DL_LOW_MEMORY) == DL_BAD_ARGUMENT)
  CHECK(dl_firmware_suite(&suite, "ML-DSA-4", DL_LOW_MEMORY) == DL_BAD_ARGUMENT)
  CHECK(dl_firmware_suite(&suite, "ML-DSA-44", DL_LOW_MEMORY + 1) == DL_BAD_ARGUMENT)
  CHECK(WITH_ROUND3 || dl_firmware_suite(&suite, "Dilithium2", DL_LOW_MEMORY) == DL_BAD_ARGUMENT)
  CHECK(suite.params.k == 99)
  return true;
}

static bool verifies(const dl_suite *suite, const uint8_t *key, void *held) {
  void *memory = fence(&workspace, dl_workspace_bytes(suite, DL_VERIFY));
  return dl_verify(suite, key, held, signature, NULL, 0, MU, sizeof MU, memory) == DL_OK &&
         fence_held(&workspace);
}

static bool operations_keep_to_their_memory(const char *name, dl_memory_mode mode) {
  dl_suite suite;
  CHECK(dl_firmware_suite(&suite, name, mode) == DL_OK)

  void *memory = fence(&workspace, dl_workspace_bytes(&suite, DL_KEYS));
  void *held = fence(&expansion, dl_private_expansion_bytes(&suite));
  dl_generate(&suite, public_key, private_key, SEED, memory);
  dl_expand_private(&suite, held, private_key, memory);
  CHECK(fence_held(&workspace) && fence_held(&expansion))

  memory = fence(&workspace, dl_workspace_bytes(&suite, DL_SIGN));
  CHECK(dl_sign(&suite, held, signature, NULL, 0, MU, sizeof MU, NULL, memory) == DL_OK)
  CHECK(fence_held(&workspace) && fence_held(&expansion))
  CHECK(mode != DL_LOW_MEMORY || workspace.size + expansion.size <= 80 * 1024)

  held = fence(&expansion, dl_public_expansion_bytes(&suite));
  CHECK(verifies(&suite, public_key, NULL))
  CHECK(verifies(&suite, public_key, held) && fence_held(&expansion))
  CHECK(verifies(&suite, NULL, held))
  return true;
}

int main(void) {
  bool passed = bad_suites_are_refused();
  size_t count = 0;
  for (; passed && dl_params_at(count); count++) {
    passed = operations_keep_to_their_memory(dl_params_at(count)->name, DL_STORED_MATRIX) &&
             operations_keep_to_their_memory(dl_params_at(count)->name, DL_LOW_MEMORY);
  }
  if (passed) {
    board_write(&(char){'0' + count}, 1);
  }
  return 0;
}
