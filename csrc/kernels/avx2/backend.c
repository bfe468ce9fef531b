#include "kernels/avx2/avx2.h"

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

const dl_backend_recipe dl_avx2_recipes[] = {{"avx2", DL_AVX2_NEEDS, dl_avx2_install},
                                             {NULL, 0, NULL}};
