// Runs code under the trap flag, on x86-64 Linux, and records what each instruction shows.
#define _GNU_SOURCE
#include <alloca.h>
#include <cpuid.h>
#include <immintrin.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "kernels/backend.h"

enum { GENERAL = 16, MASKS = 8, ARGUMENTS = 9, KNOWN = 1 << 18 };

typedef struct {
  uint64_t instruction; // Its address.
  uint64_t operands;    // A hash of the registers that say which memory it touches.
} step;

// A bit for each such register: the general ones as they are encoded, and then the masks.
typedef uint32_t decoder(uint64_t instruction);

static const int SAVED_AT[GENERAL] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                      REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                      REG_R12, REG_R13, REG_R14, REG_R15};

static decoder *decode;
static step *steps;
static size_t taken, capacity;
static unsigned masks_offset;

// The trap is synchronous and the traced code takes no lock, so the handler may call the decoder.
static uint32_t registers_of(uint64_t instruction) {
  static struct {
    uint64_t instruction;
    uint32_t registers;
  } known[KNOWN];
  const size_t slot = instruction % KNOWN;
  if (known[slot].instruction != instruction) {
    known[slot].registers = decode(instruction);
    known[slot].instruction = instruction;
  }
  return known[slot].registers;
}

// XSAVE leaves the masks out while they are all zero.
static uint64_t saved_mask(const uint8_t *area, unsigned number) {
  enum { PARTS_PRESENT_AT = 512, MASKS_PRESENT = 1 << 5 };
  uint64_t mask = 0;
  if (area[PARTS_PRESENT_AT] & MASKS_PRESENT) {
    memcpy(&mask, area + masks_offset + sizeof mask * number, sizeof mask);
  }
  return mask;
}

// The C library fills and copies by `rep stosb` and `rep movsb`, which trap after every byte. This
// does all bytes but the last, and returns their count. Such an instruction shows it, too.
static uint64_t hasten_repeats(greg_t saved[]) {
  enum { REP = 0xf3, STOSB = 0xaa, MOVSB = 0xa4 };
  const uint8_t *code = (const uint8_t *)saved[REG_RIP];
  if (code[0] != REP || (code[1] != STOSB && code[1] != MOVSB) || saved[REG_RCX] < 2) {
    return 0;
  }
  const greg_t count = saved[REG_RCX] - 1;
  if (code[1] == STOSB) {
    memset((void *)saved[REG_RDI], (uint8_t)saved[REG_RAX], (size_t)count);
  } else {
    memmove((void *)saved[REG_RDI], (const void *)saved[REG_RSI], (size_t)count);
    saved[REG_RSI] += count;
  }
  saved[REG_RDI] += count;
  saved[REG_RCX] = 1;
  return (uint64_t)count;
}

static void record(int signal, siginfo_t *info, void *context) {
  (void)signal, (void)info;
  mcontext_t *saved = &((ucontext_t *)context)->uc_mcontext;
  step next = {.instruction = (uint64_t)saved->gregs[REG_RIP]};
  for (uint32_t rest = registers_of(next.instruction); rest; rest &= rest - 1) {
    const unsigned r = (unsigned)__builtin_ctz(rest);
    const uint64_t value = r < GENERAL ? (uint64_t)saved->gregs[SAVED_AT[r]]
                                       : saved_mask((const uint8_t *)saved->fpregs, r - GENERAL);
    next.operands = (next.operands + value) * 0x9e3779b97f4a7c15;
  }
  next.operands += hasten_repeats(saved->gregs);
  if (taken < capacity) {
    steps[taken] = next;
  }
  taken++;
}

// Its own frame keeps the flags out of the caller's red zone.
__attribute__((noinline)) static void flip_trap_flag(void) {
  __asm__ volatile("pushfq; xorq $0x100, (%%rsp); popfq" : : : "cc", "memory");
}

typedef uint64_t word;
typedef word traced(word, word, word, word, word, word, word, word, word);

static word run_stepped(traced *function, const word given[ARGUMENTS]) {
  static word a[ARGUMENTS]; // The first steps read these, so they too need one address.
  memcpy(a, given, sizeof a);
  flip_trap_flag();
  const word result = function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
  flip_trap_flag();
  return result;
}

// Calls a function, under the trap flag if `whole`. Its result replaces the first argument. Returns
// how many steps were taken, which may be more than were stored.
size_t trace(traced *function, word a[ARGUMENTS], bool whole, decoder *decoding, step *out,
             size_t length) {
  // The depth of Python's stack varies, so every call starts from one address below it.
  static uintptr_t start;
  const uintptr_t here = (uintptr_t)__builtin_frame_address(0);
  start = start ? start : here - 256 * 1024;
  DL_TOUCH(alloca(here - start));

  unsigned unused;
  __get_cpuid_count(13, 5, &unused, &masks_offset, &unused, &unused);
  decode = decoding, steps = out, taken = 0, capacity = length;
  struct sigaction ours = {.sa_sigaction = record, .sa_flags = SA_SIGINFO}, theirs;
  if (sigaction(SIGTRAP, &ours, &theirs) != 0) {
    abort();
  }
  a[0] = whole ? run_stepped(function, a)
               : function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
  sigaction(SIGTRAP, &theirs, NULL);
  return taken;
}

// A trap costs as much as many thousand instructions. So a suite may have wrappers that step
// through its kernels alone. One that another calls, as multiply_t0 calls a transform, is left out
// there.
#define EACH_KERNEL(DO)                                                                            \
  DO(keccak, permute)                                                                              \
  DO(keccak, permute_lanes)                                                                        \
  DO(keccak, read_lanes)                                                                           \
  DO(aes, keystream)                                                                               \
  DO(transform, ntt)                                                                               \
  DO(transform, inverse_ntt_of_dot)                                                                \
  DO(challenge, prepare_secret)                                                                    \
  DO(challenge, prepare_for_secrets)                                                               \
  DO(challenge, add_product_exceeds)                                                               \
  DO(challenge, prepare_t0)                                                                        \
  DO(challenge, prepare_for_t0)                                                                    \
  DO(challenge, multiply_t0)                                                                       \
  DO(sampling, uniform_vartime)                                                                    \
  DO(sampling, bounded)                                                                            \
  DO(rounding, power2round_sum)                                                                    \
  DO(rounding, decompose)                                                                          \
  DO(rounding, make_hint)                                                                          \
  DO(rounding, exceeds)                                                                            \
  DO(packing, pack)                                                                                \
  DO(packing, unpack)                                                                              \
  DO(packing, pack_w1)

static dl_backend wrapped;

#define DEFINE_WRAPPER(group, kernel)                                                              \
  static word step_##kernel(word a, word b, word c, word d, word e, word f) {                      \
    return run_stepped((traced *)(void *)wrapped.group->kernel,                                    \
                       (word[ARGUMENTS]){a, b, c, d, e, f});                                       \
  }
EACH_KERNEL(DEFINE_WRAPPER)

// It serves one suite at a time.
void wrap_kernels(dl_suite *suite) {
  static dl_keccak_kernels keccak;
  static dl_aes_kernels aes;
  static dl_transform_kernels transform;
  static dl_challenge_kernels challenge;
  static dl_sampling_kernels sampling;
  static dl_rounding_kernels rounding;
  static dl_packing_kernels packing;
  wrapped = suite->backend;
  keccak = *wrapped.keccak; // For its widths.
#define INSTALL_WRAPPER(group, kernel)                                                             \
  group.kernel = (void *)step_##kernel, suite->backend.group = &group;
  EACH_KERNEL(INSTALL_WRAPPER)
}

// The planted leaks, each of a secret byte.

static volatile uint8_t table[256];

void leak_by_branch(word secret) {
  if (secret & 1) {
    table[0] = 1;
  }
}

void leak_by_address(word secret) { table[secret] = 1; }

__attribute__((target("avx512f"))) void leak_by_mask(word secret) {
  _mm512_mask_storeu_epi32((void *)table, (__mmask16)secret, _mm512_set1_epi32(1));
}
