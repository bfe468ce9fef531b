/* A flat image that starts with its entry point. The command line sets its address. */
SECTIONS {
  .text : { *(.text.entry) *(.text*) }
  .data : { *(.rodata*) *(.data*) }
  .bss : { zeroed_start = .; *(.bss*) zeroed_end = .; }
  /DISCARD/ : { *(.eh_frame*) *(.note*) *(.comment) }
}
