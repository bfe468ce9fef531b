#include "board.h"

#include <string.h>

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT_EXTENDED = 0x20 };
enum { OPEN_TO_READ = 1, OPEN_TO_WRITE = 5, APPLICATION_EXIT = 0x20026 };

typedef volatile struct {
  uint32_t enabled, value, reload;
} timer;
#define TIMER ((timer *)0x40000000)

typedef volatile struct {
  uint32_t control, region, base, attributes;
} protection_unit;
#define MPU ((protection_unit *)0xe000ed94)

int main(void);
extern uint8_t board_zeros_start[], board_zeros_end[];
static uintptr_t input, output;

static uintptr_t semihost(uintptr_t operation, uintptr_t a, uintptr_t b, uintptr_t c) {
  const uintptr_t arguments[] = {a, b, c};
  register uintptr_t result __asm__("r0") = operation;
  register const uintptr_t *block __asm__("r1") = arguments;
  __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
  return result;
}

static void stop(int status) { semihost(SYS_EXIT_EXTENDED, APPLICATION_EXIT, status, 0); }

// Both operations return how many bytes they left over.
static void transfer(uintptr_t operation, uintptr_t file, uintptr_t address, size_t length) {
  while (length) {
    const size_t left = semihost(operation, file, address, length);
    if (left >= length) {
      stop(BOARD_FAULT);
    }
    address += length - left;
    length = left;
  }
}

void board_read(void *bytes, size_t length) { transfer(SYS_READ, input, (uintptr_t)bytes, length); }

void board_write(const void *bytes, size_t length) {
  transfer(SYS_WRITE, output, (uintptr_t)bytes, length);
}

// The timer counts down every 40 ns, and an instruction takes 128 ns.
uint32_t board_instructions(void) {
  static uint64_t ticks;
  ticks += (uint32_t)(~TIMER->value - (uint32_t)ticks);
  return (uint32_t)(ticks * 5 / 16);
}

// Forbids the 64 KiB below the stack, where the board would silently drop writes.
static void guard_the_stack(void) {
  enum { GUARD_BITS = 16, ENABLED = 1, DEFAULT_MAP_ELSEWHERE = 4 };
  MPU->region = 0;
  MPU->base = (uintptr_t)board_stack_start - (1 << GUARD_BITS);
  MPU->attributes = (GUARD_BITS - 1) << 1 | ENABLED;
  MPU->control = DEFAULT_MAP_ELSEWHERE | ENABLED;
  __asm__ volatile("dsb\n\tisb" : : : "memory");
}

__attribute__((used)) static void stop_after_fault(void) { stop(BOARD_FAULT); }

// The stack may have overflowed, so start it again.
__attribute__((naked)) static void fault(void) {
  __asm__("ldr r0, =board_stack_end\n\tmov sp, r0\n\tb stop_after_fault\n\t.ltorg");
}

void board_reset(void) {
  memset(board_zeros_start, 0, board_zeros_end - board_zeros_start);
  guard_the_stack();
  input = semihost(SYS_OPEN, (uintptr_t)":tt", OPEN_TO_READ, 3);
  output = semihost(SYS_OPEN, (uintptr_t)":tt", OPEN_TO_WRITE, 3);
  TIMER->reload = TIMER->value = UINT32_MAX;
  TIMER->enabled = 1;
  stop(main());
}

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t *stack;
  void (*reset)(void), (*non_maskable)(void), (*hard_fault)(void);
} VECTORS = {board_stack_end, board_reset, fault, fault};
