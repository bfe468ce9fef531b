/* A flat image that starts with its entry point. The command line sets its address. */
SECTIONS {
  .text : { *(.text.entry) *(.text*) }
  .data : { *(.rodata*) *(.data*) }
  .bss : { *(.bss*) }
  /DISCARD/ : { *(.eh_frame*) *(.note*) *(.comment) }
}
