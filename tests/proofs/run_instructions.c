// Reads records, runs on each the function that its first two bytes name, and writes it back.
#include <stddef.h>
#include <stdint.h>

enum { HEADER = 64, SLOTS = 6, SLOT = 256 };

extern void (*const functions[])(uint8_t *slots);

#ifdef __arm__
// The Cortex-M compiler has no C library for Linux, so these are the system calls themselves.
static long system_call(long number, long first, void *second, size_t third) {
  register long r0 __asm__("r0") = first, r7 __asm__("r7") = number;
  register void *r1 __asm__("r1") = second;
  register size_t r2 __asm__("r2") = third;
  __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r7) : "memory");
  return r0;
}

#define read(...) system_call(3, __VA_ARGS__)
#define write(...) system_call(4, __VA_ARGS__)

int main(void);
void _start(void) { system_call(1, main(), NULL, 0); }
#else
#include <unistd.h>
#endif

int main(void) {
  static _Alignas(64) uint8_t record[HEADER + SLOTS * SLOT];
  while (read(0, record, sizeof record) == sizeof record) {
    functions[record[0] | record[1] << 8](record + HEADER);
    if (write(1, record, sizeof record) != sizeof record) {
      return 1;
    }
  }
  return 0;
}
