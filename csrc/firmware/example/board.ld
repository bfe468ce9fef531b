/* Arm's MPS2 boards. A program may set RAM_BYTES and STACK_BYTES with --defsym, before -T. */
ENTRY(board_reset)
RAM_BYTES = DEFINED(RAM_BYTES) ? RAM_BYTES : 12K;
STACK_BYTES = DEFINED(STACK_BYTES) ? STACK_BYTES : 1280;

board_image_start = 0x200000;
board_image_end = 0x400000;

SECTIONS {
  .text 0 : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
  .bss 0x20000000 (NOLOAD) : {
    board_stack_start = .;
    . += STACK_BYTES;
    board_stack_end = .;
    board_zeros_start = .;
    *(.bss*)
    board_zeros_end = .;
  }
  .data : { *(.data*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}

ASSERT(SIZEOF(.bss) <= RAM_BYTES, "the program needs more RAM than RAM_BYTES")
ASSERT(SIZEOF(.data) == 0, "board_reset does not initialise variables, except to zero")
