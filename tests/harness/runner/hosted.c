// The runner as an ordinary program, on standard input and output.
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "serve.h"

void runner_read(void *bytes, size_t length) {
  if (fread(bytes, 1, length, stdin) != length) {
    exit(EXIT_FAILURE);
  }
}

void runner_write(const void *bytes, size_t length) {
  if (fwrite(bytes, 1, length, stdout) != length || fflush(stdout) != 0) {
    exit(EXIT_FAILURE);
  }
}

uint32_t runner_instructions(void) { return 0; }

int main(void) {
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  serve();
  return EXIT_SUCCESS;
}
