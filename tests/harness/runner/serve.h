// A program that answers calls by name, on a platform that supplies the three functions below.
//
// A call: int repeats (0 ends the program), int features to force on, int features to force off,
// and the blobs backend, parameter set, name and request.
// A reply: int length (-1 if refused, -2 if the backend cannot run), int instructions, the bytes.
#ifndef SERVE_H
#define SERVE_H

#include <stddef.h>
#include <stdint.h>

void serve(void);

void runner_read(void *bytes, size_t length);
void runner_write(const void *bytes, size_t length);
// Instructions executed so far, modulo 2^32, or 0 if that is unknown.
uint32_t runner_instructions(void);

#endif
