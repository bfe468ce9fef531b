#include "serve.h"

#include "kernels/names.h"
#include "lab/calls/by_name.h"
#include "support/bytes.h"

enum { NAME_ROOM = 32, BUFFER_BYTES = 256 * 1024, CANNOT_RUN = -2 };

static uint8_t request[BUFFER_BYTES], reply[BUFFER_BYTES], workspace[DL_CALL_WORKSPACE_BYTES];

static uint32_t read_int(void) {
  uint8_t bytes[4];
  runner_read(bytes, sizeof bytes);
  return dl_load32(bytes);
}

static size_t read_blob(void *to, size_t room) {
  const size_t length = read_int();
  if (length > room) {
    __builtin_trap();
  }
  runner_read(to, length);
  return length;
}

static void read_name(char name[NAME_ROOM]) { name[read_blob(name, NAME_ROOM - 1)] = 0; }

static bool choose(dl_suite *suite, const char *backend, const char *params, uint32_t features) {
  size_t i = 0;
  while (strcmp(dl_params_at(i)->name, params) != 0) {
    i++;
  }
  suite->params = *dl_params_at(i);
  for (i = 0; dl_backend_name(i); i++) {
    const bool wanted = !*backend || strcmp(dl_backend_name(i), backend) == 0;
    if (wanted && dl_backend_init(&suite->backend, i, features) == 0) {
      return true;
    }
  }
  return false;
}

// The one call that the lab cannot make, since it does not link the kernels.
static ptrdiff_t kernel_names(const dl_backend *backend) {
  ptrdiff_t length = 0;
  for (size_t group = 0; dl_group_name(group); group++) {
    for (const char *letter = dl_kernel_name(backend, group); *letter; letter++) {
      reply[length++] = (uint8_t)*letter;
    }
    reply[length++] = ' ';
  }
  return length;
}

void serve(void) {
  const uint32_t probed = dl_cpu_features();
  for (uint32_t repeats; (repeats = read_int()) != 0;) {
    const uint32_t on = read_int(), off = read_int();
    char backend[NAME_ROOM], params[NAME_ROOM], name[NAME_ROOM];
    read_name(backend);
    read_name(params);
    read_name(name);
    const size_t request_length = read_blob(request, sizeof request);

    dl_suite suite;
    const bool runnable = choose(&suite, backend, params, (probed | on) & ~off);
    const uint32_t before = runner_instructions();
    ptrdiff_t length = CANNOT_RUN;
    if (runnable && strcmp(name, "kernel_names") == 0) {
      length = kernel_names(&suite.backend);
    } else if (runnable) {
      length = dl_call_by_name(&suite, name, request, request_length, reply, sizeof reply, repeats,
                               workspace);
    }
    uint8_t header[8];
    dl_store32(header + 4, runner_instructions() - before);
    dl_store32(header, (uint32_t)length);
    runner_write(header, sizeof header);
    runner_write(reply, length > 0 ? (size_t)length : 0);
  }
}
