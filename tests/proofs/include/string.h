// All of the C library that the core uses, for every target. The comments are for Frama-C.
#ifndef PROOFS_STRING_H
#define PROOFS_STRING_H

#include <stddef.h>

// clang-format off
/*@ requires readable: \valid_read((char *)from + (0 .. length - 1));
    requires writable: \valid((char *)to + (0 .. length - 1));
    requires apart: \separated((char *)to + (0 .. length - 1), (char *)from + (0 .. length - 1));
    assigns ((char *)to)[0 .. length - 1] \from ((char *)from)[0 .. length - 1];
    assigns \result \from to; */
void *memcpy(void *to, const void *from, size_t length);

/*@ requires writable: \valid((char *)to + (0 .. length - 1));
    assigns ((char *)to)[0 .. length - 1] \from byte;
    assigns \result \from to; */
void *memset(void *to, int byte, size_t length);

/*@ requires readable: \valid_read((char *)a + (0 .. length - 1));
    requires readable: \valid_read((char *)b + (0 .. length - 1));
    requires written: \initialized((char *)a + (0 .. length - 1));
    requires written: \initialized((char *)b + (0 .. length - 1));
    assigns \result \from ((char *)a)[0 .. length - 1], ((char *)b)[0 .. length - 1]; */
int memcmp(const void *a, const void *b, size_t length);
// clang-format on

#endif
