// The runner on bare metal under Bochs. Calls lie in memory at CALLS. Replies leave in hex through
// the debug port, between <<< and >>>, because Bochs prints its own text there too.
#include <emmintrin.h>
#include <string.h>

#include "serve.h"

enum { DEBUG_PORT = 0xe9, SHUTDOWN_PORT = 0x8900 };

static const uint8_t *unread = (const uint8_t *)CALLS;

static void send(uint16_t port, const char *text, size_t length) {
  __asm__ volatile("rep outsb" : "+S"(text), "+c"(length) : "d"(port) : "memory");
}

void runner_read(void *bytes, size_t length) {
  memcpy(bytes, unread, length);
  unread += length;
}

void runner_write(const void *bytes, size_t length) {
  for (const uint8_t *byte = bytes; length--; byte++) {
    const char digits[] = {"0123456789abcdef"[*byte >> 4], "0123456789abcdef"[*byte & 15]};
    send(DEBUG_PORT, digits, sizeof digits);
  }
}

// Under Bochs the time-stamp counter ticks once for each instruction.
uint32_t runner_instructions(void) { return (uint32_t)__builtin_ia32_rdtsc(); }

__attribute__((section(".text.entry"))) void entry(void) {
  send(DEBUG_PORT, "\n<<<", 4);
  serve();
  send(DEBUG_PORT, ">>>\n", 4);
  send(SHUTDOWN_PORT, "Shutdown", 8);
  __builtin_trap();
}

// What the core needs of a C library. Long runs go 64 bytes a pass, on baseline SSE2, so that they
// do not swamp the instruction counts.

void *memcpy(void *restrict to, const void *restrict from, size_t length) {
  uint8_t *out = to;
  const uint8_t *in = from;
  for (; length >= 64; out += 64, in += 64, length -= 64) {
    _Pragma("GCC unroll 4") for (size_t i = 0; i < 64; i += 16) {
      _mm_storeu_si128((void *)(out + i), _mm_loadu_si128((const void *)(in + i)));
    }
  }
  __asm__ volatile("rep movsb" : "+D"(out), "+S"(in), "+c"(length) : : "memory");
  return to;
}

void *memset(void *to, int byte, size_t length) {
  uint8_t *out = to;
  for (; length >= 64; out += 64, length -= 64) {
    _Pragma("GCC unroll 4") for (size_t i = 0; i < 64; i += 16) {
      _mm_storeu_si128((void *)(out + i), _mm_set1_epi8((char)byte));
    }
  }
  __asm__ volatile("rep stosb" : "+D"(out), "+c"(length) : "a"(byte) : "memory");
  return to;
}

int memcmp(const void *a, const void *b, size_t length) {
  for (const uint8_t *x = a, *y = b; length--; x++, y++) {
    if (*x != *y) {
      return *x - *y;
    }
  }
  return 0;
}

int strcmp(const char *a, const char *b) {
  for (; *a && *a == *b; a++) {
    b++;
  }
  return (uint8_t)*a - (uint8_t)*b;
}
