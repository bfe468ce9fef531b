// The runner on bare metal under Bochs. Calls come from the disk. Replies leave in hex through
// the debug port, between <<< and >>>, because Bochs prints its own text there too.
#include <emmintrin.h>
#include <string.h>

#include "serve.h"

enum { DEBUG_PORT = 0xe9, SHUTDOWN_PORT = 0x8900 };

// The primary ATA channel.
enum { DATA = 0x1f0, SECTOR_COUNT = 0x1f2, ADDRESS = 0x1f3, COMMAND = 0x1f7, STATUS = COMMAND };
enum { READ_SECTORS = 0x20, BUSY = 0x80, HAS_DATA = 0x08, BY_NUMBER = 0xe0, SECTOR_BYTES = 512 };

static void send(uint16_t port, const char *text, size_t length) {
  __asm__ volatile("rep outsb" : "+S"(text), "+c"(length) : "d"(port) : "memory");
}

static void put(uint16_t port, uint8_t byte) { send(port, (const char *)&byte, 1); }

static void read_sector(uint8_t *to, uint32_t number) {
  put(ADDRESS + 3, BY_NUMBER);
  put(SECTOR_COUNT, 1);
  for (unsigned i = 0; i < 3; i++) {
    put(ADDRESS + i, (uint8_t)(number >> 8 * i));
  }
  put(COMMAND, READ_SECTORS);
  for (uint8_t status = BUSY; (status & (BUSY | HAS_DATA)) != HAS_DATA;) {
    __asm__ volatile("inb %1, %0" : "=a"(status) : "d"((uint16_t)STATUS));
  }
  size_t words = SECTOR_BYTES / 4;
  __asm__ volatile("rep insl" : "+D"(to), "+c"(words) : "d"((uint16_t)DATA) : "memory");
}

void runner_read(void *bytes, size_t length) {
  static uint8_t sector[SECTOR_BYTES];
  static size_t position;
  for (uint8_t *to = bytes; length;) {
    const size_t offset = position % SECTOR_BYTES;
    const size_t taken = length < SECTOR_BYTES - offset ? length : SECTOR_BYTES - offset;
    if (offset == 0) {
      read_sector(sector, (uint32_t)(position / SECTOR_BYTES));
    }
    memcpy(to, sector + offset, taken);
    to += taken, position += taken, length -= taken;
  }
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
  extern uint8_t zeroed_start[], zeroed_end[];
  memset(zeroed_start, 0, (size_t)(zeroed_end - zeroed_start));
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
