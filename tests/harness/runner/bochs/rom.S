// A 64 KiB ROM in place of the BIOS. From reset it enters long mode, turns on every vector
// register that the CPU has, and calls the program, which Bochs has already put in memory.

#define ROM 0xf0000
#define TOP_TABLE 0x1000
#define GIGABYTE_TABLE 0x2000
#define PRESENT_WRITABLE 3
#define LARGE_PAGE 0x80
#define CR4_PAE_SSE_XSAVE (1 << 5 | 1 << 9 | 1 << 10 | 1 << 18)
#define CR0_PROTECTED_PAGED (1 << 0 | 1 << 1 | 1 << 31)
#define EFER 0xc0000080
#define EFER_LONG_MODE 8

  .code16
start:
  // The first gigabyte maps to itself, as one page.
  movl $GIGABYTE_TABLE | PRESENT_WRITABLE, TOP_TABLE
  movl $0, TOP_TABLE + 4
  movl $LARGE_PAGE | PRESENT_WRITABLE, GIGABYTE_TABLE
  movl $0, GIGABYTE_TABLE + 4
  mov $TOP_TABLE, %ebx
  mov %ebx, %cr3
  mov $CR4_PAE_SSE_XSAVE, %ebx
  mov %ebx, %cr4

  mov $EFER, %ecx
  rdmsr
  bts $EFER_LONG_MODE, %eax
  wrmsr
  lgdtl %cs:(descriptors_pointer - start)
  mov $CR0_PROTECTED_PAGED, %ebx
  mov %ebx, %cr0
  ljmpl $(code_descriptor - descriptors), $(ROM + long_mode - start)

  .code64
long_mode:
  mov $SAVED_REGISTERS, %eax
  mov $0, %edx
  mov $0, %ecx
  xsetbv
  mov $PROGRAM, %eax
  mov %eax, %esp // The stack grows down from the program.
  call *%rax

  .balign 8
descriptors:
  .quad 0
code_descriptor:
  .quad 0x00af9b000000ffff
descriptors_pointer:
  .word descriptors_pointer - descriptors - 1
  .long ROM + descriptors - start

  .org 0xfff0 // Where the CPU starts.
  .code16
  ljmp $ROM >> 4, $0
  .org 0x10000
