// Arm's MPS2 boards under qemu. The board calls main, whose result is qemu's exit status.
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

enum { BOARD_FAULT = 99 }; // The exit status after a fault, or at the end of the input.

// qemu's standard input and output.
void board_read(void *bytes, size_t length);
void board_write(const void *bytes, size_t length);

// Instructions executed so far, modulo 2^32, if qemu runs with -icount shift=7. It must be called
// at least once in every 10^9 of them.
uint32_t board_instructions(void);

// From board.ld. The stack is at the start of RAM, and an overflow faults.
extern uint32_t board_stack_start[], board_stack_end[];
extern const uint8_t board_image_start[], board_image_end[];

#endif
