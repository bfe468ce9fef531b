// Three instructions of CPACF, the cryptographic unit beside each core.
//
// Register 0 holds the function code and flags, and register 1 points to the parameter block. An
// operand is an even register and the next: its address and its length. The CPU may stop early with
// condition code 3, having advanced those registers; the instruction is then issued again.
// They are spelled as opcodes because a baseline assembler does not know KMA.
#ifndef DL_Z15_CPACF_H
#define DL_Z15_CPACF_H

#include <stddef.h>
#include <stdint.h>

#include "support/compiler.h"

enum {
  CPACF_QUERY = 0, // Fills 16 bytes with a bit for each function code, and ignores the operands.
  KMA_AES_256 = 20,
  SHAKE_128 = 36,
  SHAKE_256 = 37,

  KLMD_PADDED = 0x100, // The input has ended. KLMD sets this itself once it has padded.
  KMA_LAST_ASSOCIATED_DATA = 0x200,
  KMA_SUBKEY_SUPPLIED = 0x400
};

// Compute Intermediate Message Digest.
DL_INLINE void kimd(uint64_t function, void *parameters, const uint8_t *in, size_t length) {
  register uint64_t r0 __asm__("r0") = function;
  register void *r1 __asm__("r1") = parameters;
  register const uint8_t *r2 __asm__("r2") = in;
  register size_t r3 __asm__("r3") = length;
  __asm__ volatile("0: .insn rre,0xb93e0000,0,%0\n\tjo 0b"
                   : "+a"(r2), "+d"(r3)
                   : "d"(r0), "a"(r1)
                   : "cc", "memory");
}

// Compute Last Message Digest.
DL_INLINE void klmd(uint64_t function, void *parameters, const uint8_t *in, size_t length,
                    uint8_t *out, size_t out_length) {
  register uint64_t r0 __asm__("r0") = function;
  register void *r1 __asm__("r1") = parameters;
  register uint8_t *r2 __asm__("r2") = out;
  register size_t r3 __asm__("r3") = out_length;
  register const uint8_t *r4 __asm__("r4") = in;
  register size_t r5 __asm__("r5") = length;
  __asm__ volatile("0: .insn rre,0xb93f0000,%1,%3\n\tjo 0b"
                   : "+d"(r0), "+a"(r2), "+d"(r3), "+a"(r4), "+d"(r5)
                   : "a"(r1)
                   : "cc", "memory");
}

// Cipher Message with Authentication, in place and with no associated data.
DL_INLINE void kma(uint64_t function, void *parameters, uint8_t *text, size_t length) {
  register uint64_t r0 __asm__("r0") = function;
  register void *r1 __asm__("r1") = parameters;
  register uint8_t *r2 __asm__("r2") = text;
  register const uint8_t *r4 __asm__("r4") = text;
  register size_t r5 __asm__("r5") = length;
  register const uint8_t *r6 __asm__("r6") = NULL;
  register size_t r7 __asm__("r7") = 0;
  __asm__ volatile("0: .insn rrf,0xb9290000,%1,%2,%4,0\n\tjo 0b"
                   : "+d"(r0), "+a"(r2), "+a"(r4), "+d"(r5), "+a"(r6), "+d"(r7)
                   : "a"(r1)
                   : "cc", "memory");
}

#endif
