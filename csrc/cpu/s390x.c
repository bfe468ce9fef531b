// Probing on IBM Z.
#include "cpu/cpu.h"

#if defined(DL_S390X)

#include <sys/auxv.h>

#include "cpu/cpacf.h"

const char *const dl_feature_names[] = {[DL_CPU_VX] = "vx",
                                        [DL_CPU_SHAKE] = "shake",
                                        [DL_CPU_KMA] = "kma",
                                        [DL_CPU_ANY] = "vx|shake|kma",
                                        [DL_CPU_FEATURES] = NULL};

// Facility bits. The message-security assist brings KIMD and KLMD, and its extension 8 brings KMA.
enum { MSA_FACILITY = 17, VECTOR_FACILITY = 129, MSA8_FACILITY = 146 };

// Facilities or function codes, numbered from the most significant bit.
typedef struct {
  uint64_t words[3];
} bit_list;

static bool has(const bit_list *list, unsigned bit) {
  return list->words[bit / 64] >> (63 - bit % 64) & 1;
}

// Store Facility List Extended.
static bit_list installed_facilities(void) {
  bit_list list = {{0}};
  register uint64_t last_word __asm__("r0") = DL_COUNT(list.words) - 1;
  __asm__ volatile(".insn s,0xb2b00000,%0" : "+Q"(list), "+d"(last_word) : : "cc");
  return list;
}

static bool has_shake(void) {
  bit_list intermediate = {{0}}, last = {{0}};
  kimd(CPACF_QUERY, &intermediate, NULL, 0);
  klmd(CPACF_QUERY, &last, NULL, 0, NULL, 0);
  return has(&intermediate, SHAKE_128) && has(&intermediate, SHAKE_256) && has(&last, SHAKE_128) &&
         has(&last, SHAKE_256);
}

static bool has_kma_aes_256(void) {
  bit_list functions = {{0}};
  kma(CPACF_QUERY, &functions, NULL, 0);
  return has(&functions, KMA_AES_256);
}

uint32_t dl_cpu_features(void) {
  enum { KERNEL_SAVES_VECTORS = 1 << 11 }; // HWCAP_S390_VX
  const bit_list facilities = installed_facilities();
  const bool vx = has(&facilities, VECTOR_FACILITY) && getauxval(AT_HWCAP) & KERNEL_SAVES_VECTORS;
  // A query faults without its instruction's facility.
  const bool shake = has(&facilities, MSA_FACILITY) && has_shake();
  const bool aes = has(&facilities, MSA8_FACILITY) && has_kma_aes_256();
  return (uint32_t)(vx << DL_CPU_VX | shake << DL_CPU_SHAKE | aes << DL_CPU_KMA |
                    (vx || shake || aes) << DL_CPU_ANY);
}

#endif
