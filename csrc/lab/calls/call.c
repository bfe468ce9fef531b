#include "lab/calls/call.h"

#include "support/bytes.h"

const uint8_t *dl_read_bytes(dl_call *call, size_t length) {
  call->failed |= length > call->request.length;
  if (call->failed) {
    return NULL;
  }
  call->request.bytes += length;
  call->request.length -= length;
  return call->request.bytes - length;
}

int32_t dl_read_int(dl_call *call, int32_t low, int32_t high) {
  const uint8_t *bytes = dl_read_bytes(call, 4);
  const int32_t value = bytes ? (int32_t)dl_load32(bytes) : low;
  call->failed |= value < low || value > high;
  return call->failed ? low : value;
}

dl_span dl_read_blob(dl_call *call) {
  const size_t length = (size_t)dl_read_int(call, 0, INT32_MAX);
  const uint8_t *bytes = dl_read_bytes(call, length);
  return (dl_span){bytes, bytes ? length : 0};
}

void *dl_read_polys(dl_call *call, size_t count) {
  const uint8_t *bytes = dl_read_bytes(call, count * sizeof(dl_poly));
  int32_t *values = dl_scratch(call, count * sizeof(dl_poly));
  for (size_t i = 0; values && i < count * DL_N; i++) {
    values[i] = (int32_t)dl_load32(bytes + 4 * i);
  }
  return values;
}

dl_challenge dl_read_challenge(dl_call *call) {
  dl_challenge c = {.tau = call->params->tau};
  for (unsigned t = 0; t < c.tau; t++) {
    c.terms[t] = (uint16_t)dl_read_int(call, 0, 2 * DL_N - 1);
  }
  return c;
}

void *dl_scratch(dl_call *call, size_t length) {
  call->failed |= dl_arena_bytes(&call->arena) + length + DL_ALIGNMENT > DL_CALL_WORKSPACE_BYTES;
  return call->failed ? NULL : dl_arena_take(&call->arena, length);
}

uint8_t *dl_reserve(dl_call *call, size_t length) {
  call->failed |= length > call->reply_room - call->reply_length;
  if (call->failed) {
    return NULL;
  }
  call->reply_length += length;
  return call->reply + call->reply_length - length;
}

bool dl_ready(dl_call *call) {
  call->failed |= call->request.length > 0;
  return !call->failed;
}

void dl_write_ints(dl_call *call, const int32_t *values, size_t count) {
  uint8_t *to = dl_reserve(call, 4 * count);
  for (size_t i = 0; to && i < count; i++) {
    dl_store32(to + 4 * i, (uint32_t)values[i]);
  }
}

void dl_write_int(dl_call *call, int32_t value) { dl_write_ints(call, &value, 1); }

void dl_write_bytes(dl_call *call, const void *bytes, size_t length) {
  uint8_t *to = dl_reserve(call, length);
  if (to) {
    memcpy(to, bytes, length);
  }
}

void dl_write_text(dl_call *call, const char *text) {
  for (; *text; text++) {
    dl_write_bytes(call, text, 1);
  }
}

void dl_call_run(dl_call *call, const dl_suite *suite, const char *name) {
  const dl_named_call *const lists[] = {
      dl_kernel_calls,        dl_sweep_calls,  dl_sponge_calls, dl_scheme_calls,
#ifndef DL_FIXED_BACKEND // The firmware library has no methods.
      dl_method_kernel_calls, dl_method_calls,
#endif
  };
  call->suite = suite;
  call->params = &suite->params;
  call->kernels = &suite->backend;
  for (size_t i = 0; i < DL_COUNT(lists); i++) {
    for (const dl_named_call *entry = lists[i]; entry->name; entry++) {
      if (dl_same_text(entry->name, name)) {
        entry->run(call);
        return;
      }
    }
  }
  call->failed = true;
}

ptrdiff_t dl_call_by_name(const dl_suite *suite, const char *name, const uint8_t *request,
                          size_t request_length, uint8_t *reply, size_t reply_room, size_t repeats,
                          void *workspace) {
  dl_call call = {.repeats = repeats,
                  .request = {request, request_length},
                  .reply = reply,
                  .reply_room = reply_room,
                  .arena = dl_arena_over(workspace),
                  .failed = repeats == 0};
  dl_call_run(&call, suite, name);
  dl_arena_wipe(&call.arena);
  return call.failed ? -1 : (ptrdiff_t)call.reply_length;
}
