// What the calls by name cannot reach. Each buffer touches an inaccessible page, at its end or,
// with an argument, at its start, so that a stray load or store kills the program.
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "kernels/portable/portable.h"
#include "kernels/z15/z15.h"
#include "xof/sponge.h"

enum { PAGE = 4096, BUFFERS = 3 };

static uint8_t *pages;
static bool at_start;

static void *buffer(unsigned index, size_t length) {
  return pages + (2 * index + 1) * PAGE + (at_start ? 0 : PAGE - length);
}

static void scramble(void) {
  static uint32_t state = 1;
  for (unsigned index = 0; index < BUFFERS; index++) {
    uint8_t *bytes = buffer(index, PAGE);
    assert(mprotect(bytes, PAGE, PROT_READ | PROT_WRITE) == 0);
    for (size_t i = 0; i < PAGE; i++) {
      bytes[i] = (uint8_t)((state = state * 69069 + 1) >> 24);
    }
  }
}

static void pack_and_unpack(unsigned bits) {
  uint8_t *in = buffer(0, 32 * bits), *out = buffer(1, 32 * bits);
  dl_poly *poly = buffer(2, sizeof *poly);
  dl_z15_packing.unpack(poly, in, bits, 1);
  dl_z15_packing.pack(out, poly, bits, 1);
  assert(memcmp(in, out, 32 * bits) == 0);
}

static void sample(unsigned filled, size_t units) {
  void *out = buffer(1, sizeof(dl_poly)), *spare = buffer(2, sizeof(dl_poly));
  const uint8_t *triples = buffer(0, 3 * units), *words = buffer(0, 8 * units);
  assert(dl_z15_sampling.uniform_vartime(out, filled, triples, 3 * units) ==
         dl_portable_sampling.uniform_vartime(spare, filled, triples, 3 * units));
  assert(dl_z15_sampling.bounded(out, filled, words, 8 * units, 4) ==
         dl_portable_sampling.bounded(spare, filled, words, 8 * units, 4));
}

// The scheduler never runs an open sponge on a backend of width 1, but dl_sponge_run allows it.
static void hash(uint8_t *out, const dl_keccak_kernels *keccak, size_t head, size_t tail,
                 size_t early) {
  uint64_t state[DL_KECCAK_WORDS] = {0};
  dl_sponge sponge = dl_shake256(out, DL_SHAKE256_RATE, (dl_span){buffer(0, head), head},
                                 (dl_span){buffer(1, tail), early});
  sponge.phase = DL_ABSORBING;
  sponge.open = true;
  if (early) {
    dl_sponge_run(&sponge, state, keccak);
    assert(dl_sponge_starved(&sponge));
  }
  sponge.input[1].length += tail - early;
  sponge.open = false;
  dl_sponge_run(&sponge, state, keccak);
  assert(sponge.phase == DL_FINISHED);
}

static void compare_hashes(size_t head, size_t tail, size_t early) {
  uint8_t expected[DL_SHAKE256_RATE], *found = buffer(2, sizeof expected);
  hash(expected, &dl_portable_keccak, head, tail, 0);
  hash(found, &dl_z15_keccak, head, tail, early);
  assert(memcmp(found, expected, sizeof expected) == 0);
}

int main(int count, char **arguments) {
  (void)arguments;
  at_start = count > 1;
  pages = mmap(NULL, (2 * BUFFERS + 1) * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  scramble();
  for (const char *bits = (const char[]){3, 4, 10, 13, 18, 20, 0}; *bits; bits++) {
    pack_and_unpack(*bits);
  }
  dl_z15_packing.pack_w1(buffer(1, 32 * 4), buffer(0, DL_N), 4);
  dl_z15_packing.pack_w1(buffer(1, 32 * 6), buffer(0, DL_N), 6);
  dl_z15_aes.keystream(buffer(1, 3 * DL_AES_BLOCK), 3, buffer(0, DL_AES_KEY_BYTES), 0, 0);
  for (unsigned filled = 0; filled <= DL_N; filled++) {
    for (size_t units = 0; units <= 40; units++) {
      sample(filled, units);
    }
  }
  scramble();
  // Each side of the longest input that is gathered.
  for (size_t head = 0; head <= 300; head += 60) {
    for (size_t total = 1087; total <= 1089; total++) {
      compare_hashes(head, total - head, 0);
      compare_hashes(head, total - head, 400);
    }
  }
  puts("passed");
}
