// The runner as an ordinary program, on standard input and output.
#include <stdio.h>
#include <stdlib.h>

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
  serve();
  return EXIT_SUCCESS;
}
