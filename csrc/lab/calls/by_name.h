// The byte-level entry point through which tests and benchmarks reach each kernel and operation.
// The other files in this folder give each call's format.
#ifndef DL_LAB_CALLS_BY_NAME_H
#define DL_LAB_CALLS_BY_NAME_H

#include "pydilithium.h"

enum { DL_CALL_WORKSPACE_BYTES = 512 * 1024 };

// Runs the call `repeats` times. Returns the length of the reply, or -1 for an unknown name, a
// malformed request or too little room.
ptrdiff_t dl_call_by_name(const dl_suite *suite, const char *name, const uint8_t *request,
                          size_t request_length, uint8_t *reply, size_t reply_room, size_t repeats,
                          void *workspace);

#endif
