// keccak_permute on plain 64-bit integers, with whatever instructions the including file may use.
#ifndef DL_KECCAK_SCALAR_H
#define DL_KECCAK_SCALAR_H

#include "support/compiler.h"

typedef uint64_t keccak_word;

DL_INLINE uint64_t rotate_left(uint64_t word, unsigned count) {
  return word << count | word >> (64 - count);
}

#define KECCAK_XOR(a, b) ((a) ^ (b))
#define KECCAK_ROTATE(a, count) rotate_left(a, count)
#define KECCAK_CHI(a, b, c) ((a) ^ (~(b) & (c)))
#define KECCAK_SPLAT(constant) (constant)
#include "kernels/keccak_rounds.h"

#endif
