// A runner whose calls have a known cost: each repeat adds 3 instructions, one of which traps.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>

static void skipping_handler(int signal, siginfo_t *info, void *context) {
  ((ucontext_t *)context)->uc_mcontext.pc += 4;
  puts("trapped");
}

__attribute__((noipa)) void dl_call_by_name(long repeats) {
  __asm__ volatile("0: udf 0; subs %0, %0, 1; b.ne 0b" : "+r"(repeats) : : "cc");
}

__attribute__((noipa)) void serve(void) {
  for (int repeats; (repeats = getchar()) != EOF; puts("done"), fflush(stdout)) {
    dl_call_by_name(repeats);
  }
}

int main(void) {
  sigaction(SIGILL, &(struct sigaction){.sa_sigaction = skipping_handler, .sa_flags = SA_SIGINFO},
            NULL);
  serve();
}
