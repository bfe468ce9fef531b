// Probing and the backend on IBM Z.
#include "cpu/cpu.h"

#if defined(DL_S390X)

#include <sys/auxv.h>

#include "kernels/z15/cpacf.h"
#include "kernels/z15/z15.h"

// Each of the first three serves without the others, so the backend needs only ANY of them.
enum { VX, SHAKE, KMA, ANY, FEATURE_COUNT };

const char *const dl_feature_names[] = {
    [VX] = "vx", [SHAKE] = "shake", [KMA] = "kma", [ANY] = "vx|shake|kma", [FEATURE_COUNT] = NULL};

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
  return (uint32_t)(vx << VX | shake << SHAKE | aes << KMA | (vx || shake || aes) << ANY);
}

static void install_z15(dl_backend *backend, uint32_t features) {
  if (features >> VX & 1) {
    backend->transform = &dl_z15_transform;
    backend->challenge = &dl_z15_challenge;
    backend->sampling = &dl_z15_sampling;
    backend->rounding = &dl_z15_rounding;
    backend->packing = &dl_z15_packing;
  }
  if (features >> SHAKE & 1) {
    backend->keccak = &dl_z15_keccak;
  }
  if (features >> KMA & 1) {
    backend->aes = &dl_z15_aes;
  }
}

const dl_backend_recipe dl_backend_recipes[] = {
    {"z15", 1 << ANY, install_z15},
    {NULL, 0, NULL},
};

#endif
