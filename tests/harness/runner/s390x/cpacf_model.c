// For tests only: the SHAKE functions of KIMD and KLMD and the AES-256 function of KMA, which qemu
// lacks, carried out from SIGILL. The shipped instruction is decoded, so a wrong register, flag or
// length fails here as it would on hardware. Whatever is not modelled kills the process.
//
// The environment configures it:
//   CPACF_FUNCTIONS      holds "shake", "kma", both or neither.
//   CPACF_UNINTERRUPTED  if set, every instruction runs to its end. Otherwise they stop with
//                        condition code 3 after 1, 2, ... 7 steps in turn.
//   CPACF_LOG            a file that gains a letter for each issue: I for KIMD, L for KLMD, A for
//                        KMA, or a dot if it stopped early.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unistd.h>

#include "kernels/portable/portable.h"
#include "support/bytes.h"

enum { KIMD = 0xb93e, KLMD = 0xb93f, KMA = 0xb929, INSTRUCTION_BYTES = 4 };
enum { CONDITION_CODE_SHIFT = 44, PARTIAL_COMPLETION = 3, LONGEST_RUN = 7 };

// An even register and the next.
typedef struct {
  uint8_t *address;
  uint64_t length;
} __attribute__((may_alias)) operand;

typedef struct {
  unsigned long *function;
  uint8_t *parameters;
  operand *first, *second, *third;
} instruction;

// Does a block's work, and returns whether that was the last.
typedef bool step(const instruction *);

static bool has_shake, has_kma, uninterrupted;
static int log_file = -1;

static void require(bool condition) {
  if (!condition) {
    signal(SIGILL, SIG_DFL);
    raise(SIGILL);
  }
}

static void advance(operand *of, size_t length) { of->address += length, of->length -= length; }

static void permute(uint8_t *state) {
  uint64_t words[DL_KECCAK_WORDS];
  for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    words[i] = dl_load64(state + 8 * i);
  }
  dl_portable_keccak.permute(words);
  for (size_t i = 0; i < DL_KECCAK_WORDS; i++) {
    dl_store64(state + 8 * i, words[i]);
  }
}

static size_t rate_of(unsigned long function) {
  require(has_shake && (function == 36 || function == 37));
  return function == 36 ? DL_SHAKE128_RATE : DL_SHAKE256_RATE;
}

static void add_input(const instruction *i, size_t length) {
  for (size_t n = 0; n < length; n++) {
    i->parameters[n] ^= i->second->address[n];
  }
  advance(i->second, length);
}

static bool kimd_step(const instruction *i) {
  const size_t rate = rate_of(*i->function);
  require(i->second && i->second->length % rate == 0);
  if (i->second->length) {
    add_input(i, rate);
    permute(i->parameters);
  }
  return i->second->length == 0;
}

static bool klmd_step(const instruction *i) {
  const unsigned long padded = 0x100;
  const size_t rate = rate_of(*i->function & ~padded);
  // Descriptions disagree on what an empty output does.
  require(i->first && i->second && i->first->length);
  if (*i->function & padded) {
    require(i->second->length == 0);
    const size_t length = dl_min(rate, i->first->length);
    permute(i->parameters);
    memcpy(i->first->address, i->parameters, length);
    advance(i->first, length);
  } else if (i->second->length >= rate) {
    add_input(i, rate);
    permute(i->parameters);
  } else {
    i->parameters[i->second->length] ^= 0x1f;
    i->parameters[rate - 1] ^= 0x80;
    add_input(i, i->second->length);
    *i->function |= padded;
  }
  return i->first->length == 0;
}

// Counter mode alone, on whole blocks, with a nonce of two bytes. No tag is computed.
static bool kma_step(const instruction *i) {
  enum { AES_256_WITHOUT_ASSOCIATED_DATA = 0x600 | 20, COUNTER = 12, NONCE = 64, KEY = 80 };
  static const uint8_t zeros[10];
  const uint8_t *nonce = i->parameters + NONCE;
  require(has_kma && *i->function == AES_256_WITHOUT_ASSOCIATED_DATA);
  require(i->first && i->second && i->third && i->third != i->first && i->third != i->second);
  require(i->third->length == 0 && i->second->length % DL_AES_BLOCK == 0);
  require(memcmp(nonce + 2, zeros, sizeof zeros) == 0);

  // Several blocks to a step, since each call expands the key.
  uint8_t stream[4 * DL_AES_BLOCK];
  const size_t length = dl_min(sizeof stream, i->second->length);
  uint32_t counter;
  memcpy(&counter, i->parameters + COUNTER, sizeof counter);
  dl_portable_aes.keystream(stream, length / DL_AES_BLOCK, i->parameters + KEY,
                            (uint16_t)(nonce[0] | nonce[1] << 8), counter + 1);
  counter += (uint32_t)(length / DL_AES_BLOCK);
  memcpy(i->parameters + COUNTER, &counter, sizeof counter);
  for (size_t n = 0; n < length; n++) {
    i->first->address[n] = i->second->address[n] ^ stream[n];
  }
  if (i->first != i->second) {
    i->first->address += length;
  }
  advance(i->second, length);
  return i->second->length == 0;
}

static operand *register_pair(mcontext_t *machine, unsigned number) {
  return number && number % 2 == 0 ? (operand *)&machine->gregs[number] : NULL;
}

static void cpacf_handler(int number, siginfo_t *signal_info, void *context) {
  (void)number;
  static _Atomic unsigned issues;
  mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
  const uint8_t *code = signal_info->si_addr;
  const unsigned opcode = code[0] << 8 | code[1];
  require(opcode == KIMD || opcode == KLMD || opcode == KMA);
  const instruction decoded = {.function = &machine->gregs[0],
                               .parameters = (uint8_t *)machine->gregs[1],
                               .first = register_pair(machine, code[3] >> 4),
                               .second = register_pair(machine, code[3] & 15),
                               .third = register_pair(machine, code[2] >> 4)};
  step *const next = opcode == KIMD ? kimd_step : opcode == KLMD ? klmd_step : kma_step;

  bool complete = false;
  for (size_t steps = uninterrupted ? SIZE_MAX : 1 + issues++ % LONGEST_RUN; steps && !complete;
       steps--) {
    complete = next(&decoded);
  }
  if (log_file >= 0) {
    const char letter = !complete ? '.' : opcode == KIMD ? 'I' : opcode == KLMD ? 'L' : 'A';
    require(write(log_file, &letter, 1) == 1);
  }
  machine->psw.mask &= ~(3ul << CONDITION_CODE_SHIFT);
  machine->psw.mask |= (complete ? 0ul : PARTIAL_COMPLETION) << CONDITION_CODE_SHIFT;
  machine->psw.addr = (uintptr_t)(code + INSTRUCTION_BYTES);
}

__attribute__((constructor)) static void install(void) {
  const char *functions = getenv("CPACF_FUNCTIONS"), *log_name = getenv("CPACF_LOG");
  has_shake = functions && strstr(functions, "shake");
  has_kma = functions && strstr(functions, "kma");
  uninterrupted = getenv("CPACF_UNINTERRUPTED");
  if (log_name) {
    log_file = open(log_name, O_WRONLY | O_CREAT | O_APPEND, 0600);
    require(log_file >= 0);
  }
  const struct sigaction action = {.sa_sigaction = cpacf_handler,
                                   .sa_flags = SA_SIGINFO | SA_NODEFER};
  require(sigaction(SIGILL, &action, NULL) == 0);
}
