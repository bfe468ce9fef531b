#include "kernels/avx2/avx2.h"
#include "kernels/avx512/avx512.h"

enum {
  NEEDS = DL_AVX2_NEEDS | 1 << DL_CPU_AVX512_F | 1 << DL_CPU_AVX512_BW | 1 << DL_CPU_AVX512_DQ |
          1 << DL_CPU_AVX512_VL | 1 << DL_CPU_AVX512_VBMI | 1 << DL_CPU_AVX512_VBMI2 |
          1 << DL_CPU_AVX512_IFMA
};

static void install(dl_backend *backend, uint32_t features) {
  dl_avx2_install(backend, features);
  backend->keccak = &dl_avx512_keccak;
  backend->transform = &dl_avx512_transform;
  backend->challenge = &dl_avx512_challenge;
  backend->sampling = &dl_avx512_sampling;
  backend->rounding = &dl_avx512_rounding;
  backend->packing = &dl_avx512_packing;
}

// The other tailored reduction and the other lone Keccak.
static void install_alternatives(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->keccak = &dl_avx512_keccak_by_words;
  backend->transform = &dl_avx512_transform_without_ifma;
}

const dl_backend_recipe dl_avx512_recipes[] = {
    {"avx512", NEEDS, install},
    {"avx512/alternatives", NEEDS, install_alternatives},
    {NULL, 0, NULL},
};
