// The guest of firmware.py: measures the library as firmware calls it.
//
// Reads a parameter set's index, a memory mode and a count. Writes the instructions of each
// permutation, then for each operation: mean instructions, bytes of stack, bytes of workspace. Last
// comes the number of signing attempts.
#include <string.h>

#include "firmware/example/board.h"
#include "firmware/pydilithium_firmware.h"

#define PAINT 0xa5c3e187u

void dl_armv7m_permute(uint32_t state[50]), dl_armv7m_permute_every_round(uint32_t state[50]);

static dl_suite suite;
static uint8_t public_key[2592], private_key[4896], signature[DL_MAX_SIGNATURE_BYTES];
static uint8_t seed[DL_SEED_BYTES], message[59], workspace[64 * 1024], expansion[96 * 1024];
static const uint8_t PREFIX[] = {0, 0};
static uint32_t state[50];
static bool failed;

// The linker's --wrap sends the sampling of each mask through here. An attempt has l of them.
static uint32_t masks;
void __real_dl_sample_mask(void *lanes, const dl_suite *of, void *mask, const uint8_t *mask_seed,
                           unsigned nonce, int priority);
void __wrap_dl_sample_mask(void *lanes, const dl_suite *of, void *mask, const uint8_t *mask_seed,
                           unsigned nonce, int priority) {
  masks++;
  __real_dl_sample_mask(lanes, of, mask, mask_seed, nonce, priority);
}

static void nothing(void) {}
static void three_rounds(void) { dl_armv7m_permute(state); }
static void every_round(void) { dl_armv7m_permute_every_round(state); }
static void generate(void) { dl_generate(&suite, public_key, private_key, seed, workspace); }

static void sign(void) {
  dl_expand_private(&suite, expansion, private_key, workspace);
  failed |= dl_sign(&suite, expansion, signature, PREFIX, sizeof PREFIX, message, sizeof message,
                    NULL, workspace) != DL_OK;
}

static void verify(void) {
  failed |= dl_verify(&suite, public_key, NULL, signature, PREFIX, sizeof PREFIX, message,
                      sizeof message, workspace) != DL_OK;
}

typedef struct {
  uint64_t instructions;
  uint32_t stack;
} tally;

__attribute__((noipa)) static void measure(void (*operation)(void), tally *into) {
  volatile uint32_t *top, *word;
  __asm__ volatile("mov %0, sp" : "=r"(top));
  for (word = board_stack_start; word < top; word++) {
    *word = PAINT;
  }
  const uint32_t before = board_instructions();
  operation();
  into->instructions += board_instructions() - before;
  for (word = board_stack_start; word < top && *word == PAINT;) {
    word++;
  }
  const uint32_t used = (uint32_t)(top - word) * sizeof *word;
  into->stack = used > into->stack ? used : into->stack;
}

static void write_int(uint32_t value) { board_write(&value, sizeof value); }

static void write_instructions(void (*operation)(void)) {
  tally idle = {0}, busy = {0};
  measure(nothing, &idle);
  measure(operation, &busy);
  write_int((uint32_t)(busy.instructions - idle.instructions));
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

int main(void) {
  struct {
    uint32_t index, mode, count;
  } request;
  board_read(&request, sizeof request);
  if (dl_firmware_suite(&suite, dl_params_at(request.index)->name, request.mode) != DL_OK) {
    return 1;
  }
  write_instructions(three_rounds);
  write_instructions(every_round);

  void (*const operations[])(void) = {generate, sign, verify};
  tally tallies[3] = {0};
  for (uint32_t n = 0; n < request.count; n++) {
    memcpy(seed, &n, sizeof n);
    for (size_t i = 0; i < 3; i++) {
      measure(operations[i], &tallies[i]);
    }
  }
  const size_t keys = dl_workspace_bytes(&suite, DL_KEYS);
  const size_t memory[] = {
      keys, dl_private_expansion_bytes(&suite) + larger(keys, dl_workspace_bytes(&suite, DL_SIGN)),
      dl_workspace_bytes(&suite, DL_VERIFY)};
  for (size_t i = 0; i < 3; i++) {
    write_int((uint32_t)(tallies[i].instructions / request.count));
    write_int(tallies[i].stack);
    write_int(memory[i]);
  }
  write_int(masks / suite.params.l);
  return failed;
}
