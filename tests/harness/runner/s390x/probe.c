// Prints what the probe finds on an imagined machine. The arguments are four lists of numbers: its
// facilities, and the function codes of its KIMD, KLMD and KMA.
//
// qemu answers STFLE and the queries itself, so the test has changed the first byte of each in the
// probe's object file to one that is no opcode. They trap, and are answered here.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "pydilithium.h"

// The second byte of each opcode.
enum { STFLE = 0xb0, KIMD = 0x3e, KLMD = 0x3f, KMA = 0x29 };

static uint8_t facilities[32], kimd[16], klmd[16], kma[16];

static void set_bits(uint8_t *bits, char *numbers) {
  while (*numbers) {
    const unsigned long bit = strtoul(numbers, &numbers, 10);
    bits[bit / 8] |= 0x80 >> bit % 8;
  }
}

static void answer(int number, siginfo_t *signal_info, void *context) {
  (void)number;
  mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
  unsigned long *registers = machine->gregs;
  const uint8_t *code = signal_info->si_addr;
  machine->psw.addr = (uintptr_t)(code + 4);
  machine->psw.mask &= ~(3ul << 44); // Condition code 0.
  if (code[1] == STFLE) {
    const unsigned long address = registers[code[2] >> 4] + ((code[2] & 15) << 8 | code[3]);
    memcpy((void *)address, facilities, 8 * (registers[0] + 1));
    registers[0] = sizeof facilities / 8 - 1;
    return;
  }
  const unsigned needed = code[1] == KMA ? 146 : 17;
  if (registers[0] != 0 || !(facilities[needed / 8] & 0x80 >> needed % 8)) {
    abort();
  }
  memcpy((void *)registers[1], code[1] == KIMD ? kimd : code[1] == KLMD ? klmd : kma, 16);
}

int main(int count, char **arguments) {
  uint8_t *const lists[] = {facilities, kimd, klmd, kma};
  for (int i = 1; i < count; i++) {
    set_bits(lists[i - 1], arguments[i]);
  }
  sigaction(SIGILL, &(struct sigaction){.sa_sigaction = answer, .sa_flags = SA_SIGINFO}, NULL);
  const uint32_t features = dl_cpu_features();
  for (unsigned bit = 0; dl_feature_name(bit); bit++) {
    if (features >> bit & 1) {
      puts(dl_feature_name(bit));
    }
  }
}
