// Runs the kernels that work on bytes with each buffer against an unmapped page, first at its end
// and then at its start. A vector that strays past either ends the program.
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "kernels/neon/neon.h"

static bool at_end;

static void *fenced(size_t length) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  uint8_t *start = (uint8_t *)mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED || mprotect(start += page, page, PROT_READ | PROT_WRITE) != 0) {
    abort();
  }
  for (size_t i = 0; i < page; i++) {
    start[i] = (uint8_t)rand();
  }
  return at_end ? start + page - length : start;
}

static void run_kernels(void) {
  static const unsigned widths[] = {3, 4, 10, 13, 18, 20};
  void *poly = fenced(sizeof(dl_poly));
  for (const unsigned *bits = widths; bits < widths + DL_COUNT(widths); bits++) {
    dl_neon_packing.unpack(poly, fenced(32 * *bits), *bits, 0);
    dl_neon_packing.pack(fenced(32 * *bits), poly, *bits, 0);
  }
  for (unsigned bits = 4; bits <= 6; bits += 2) {
    dl_neon_packing.pack_w1(fenced(32 * bits), fenced(DL_N), bits);
  }
  for (size_t units = 0; units <= 40; units++) {
    const uint8_t *triples = fenced(3 * units), *words = fenced(8 * units);
    for (unsigned filled = 0; filled <= DL_N; filled++) {
      dl_neon_sampling.uniform_vartime(poly, filled, triples, 3 * units);
      dl_neon_sampling.bounded(poly, filled, words, 8 * units, 2);
    }
    dl_neon_aes.keystream(fenced(DL_AES_BLOCK * units), units, fenced(DL_AES_KEY_BYTES), 0, 0);
  }
  const dl_keccak_kernels *const groups[] = {&dl_neon_keccak, &dl_neon_keccak_wide_sha3};
  for (size_t i = 0; i < 2 * DL_COUNT(groups); i++) {
    const size_t rate = i % 2 ? DL_SHAKE128_RATE : DL_SHAKE256_RATE, width = groups[i / 2]->width;
    uint8_t *const out[] = {fenced(rate), fenced(rate), fenced(rate)};
    groups[i / 2]->read_lanes(out, fenced(8 * DL_KECCAK_WORDS * width), (unsigned)width, rate);
  }
}

int main(void) {
  run_kernels();
  at_end = true;
  run_kernels();
  puts("inside");
}
