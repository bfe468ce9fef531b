#include "kernels/avx512/avx512.h"

void dl_avx2_install(dl_backend *backend, uint32_t features) {
  backend->keccak = &dl_avx2_keccak;
  backend->transform = &dl_avx2_transform;
  backend->challenge = &dl_avx2_challenge;
  backend->sampling = &dl_avx2_sampling;
  backend->rounding = &dl_avx2_rounding;
  backend->packing = &dl_avx2_packing;
  if (features >> DL_CPU_AES & 1) {
    backend->aes = &dl_avx2_aes;
  }
}

// A CPU that has AVX-512VL but cannot run the avx512 backend still gets its rotations and ternary
// logic. Where that backend runs, this one stays pure AVX2, so that the two can be compared.
static void install(dl_backend *backend, uint32_t features) {
  dl_avx2_install(backend, features);
  if (!(DL_AVX512VL_NEEDS & ~features) && DL_AVX512_NEEDS & ~features) {
    backend->keccak = &dl_avx512vl_keccak;
  }
}

const dl_backend_recipe dl_avx2_recipes[] = {{"avx2", DL_AVX2_NEEDS, install}, {NULL, 0, NULL}};
