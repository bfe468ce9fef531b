// The runner on the example's board, behind qemu's standard input and output.
#include "firmware/example/board.h"
#include "serve.h"

void runner_read(void *bytes, size_t length) { board_read(bytes, length); }
void runner_write(const void *bytes, size_t length) { board_write(bytes, length); }
uint32_t runner_instructions(void) { return board_instructions(); }

int main(void) {
  serve();
  return 0;
}
