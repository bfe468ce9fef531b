// Reading a request and writing its reply, for the calls that dl_call_by_name offers.
//
// An int is four bytes, little-endian and signed. A poly is 256 ints. A blob is an int, then that
// many bytes. A call reads its whole request, asks dl_ready, and only then runs anything.
#ifndef DL_CALL_H
#define DL_CALL_H

#include "lab/calls/by_name.h"
#include "scheme/sample.h"

typedef struct {
  const dl_suite *suite;
  const dl_params *params;
  const dl_backend *kernels;
  size_t repeats;
  dl_span request;
  uint8_t *reply;
  size_t reply_length, reply_room;
  dl_arena arena;
  bool failed;
} dl_call;

typedef struct {
  const char *name;
  void (*run)(dl_call *call);
} dl_named_call;

// Each list ends with a NULL name.
extern const dl_named_call dl_kernel_calls[], dl_sweep_calls[], dl_sponge_calls[],
    dl_scheme_calls[], dl_method_kernel_calls[], dl_method_calls[];

// Runs the named call with a suite, on what is left of the request. An unknown name fails.
void dl_call_run(dl_call *call, const dl_suite *suite, const char *name);

#define DL_REPEAT(call) for (size_t repeat = 0; repeat < (call)->repeats; repeat++)

// Once a call has failed, these return `low`, NULL or an empty span.
int32_t dl_read_int(dl_call *call, int32_t low, int32_t high);
const uint8_t *dl_read_bytes(dl_call *call, size_t length);
dl_span dl_read_blob(dl_call *call);
void *dl_read_polys(dl_call *call, size_t count);
// tau ints, each a term.
dl_challenge dl_read_challenge(dl_call *call);
// Aligned memory for the length of the call.
void *dl_scratch(dl_call *call, size_t length);
// Room in the reply.
uint8_t *dl_reserve(dl_call *call, size_t length);

// Whether the request was used up and everything so far succeeded.
bool dl_ready(dl_call *call);

void dl_write_int(dl_call *call, int32_t value);
void dl_write_ints(dl_call *call, const int32_t *values, size_t count);
void dl_write_bytes(dl_call *call, const void *bytes, size_t length);
void dl_write_text(dl_call *call, const char *text);

#endif
