#include "kernels/avx512/avx512.h"

// The kernels that need no VBMI, with AVX2's for the rest.
static void install_skylake_x(dl_backend *backend, uint32_t features) {
  dl_avx2_install(backend, features);
  // AMD's cores are slow at shuffles across a register, and have integer units to spare. On
  // Intel's, a plane to a register does better than a word when the core is shared with other work.
  backend->keccak =
      features >> DL_CPU_AMD & 1 ? &dl_avx512_keccak_scalar : &dl_avx512_keccak_planes;
  backend->transform =
      features >> DL_CPU_AVX512_VNNI & 1 ? &dl_avx512_transform_vnni : &dl_avx512_transform;
  backend->challenge = &dl_avx512_challenge;
  backend->rounding = &dl_avx512_rounding;
}

static void install(dl_backend *backend, uint32_t features) {
  install_skylake_x(backend, features);
  backend->sampling = &dl_avx512_sampling;
  backend->packing = &dl_avx512_packing;
  if (features >> DL_CPU_WIDE_ZEN & 1) {
    backend->keccak = &dl_avx512_keccak_zen5;
  }
}

// For checking Zen 5's Keccak on other CPUs, and for timing it there.
static void install_zen5(dl_backend *backend, uint32_t features) {
  install(backend, features | 1 << DL_CPU_WIDE_ZEN);
}

// For timing what other CPUs get: the lone Keccak of avx2 on Skylake-X, and the transforms without
// VNNI.
static void install_alternatives(dl_backend *backend, uint32_t features) {
  install(backend, features);
  backend->keccak = &dl_avx512_keccak_words;
  backend->transform = &dl_avx512_transform;
}

const dl_backend_recipe dl_avx512_recipes[] = {
    {"avx512", DL_AVX512_NEEDS, install},
    {"avx512/zen5", DL_AVX512_NEEDS, install_zen5},
    {"avx512/alternatives", DL_AVX512_NEEDS, install_alternatives},
    {NULL, 0, NULL},
};

// Listed after avx2: 512-bit work lowers these CPUs' clock, for the rest of the program too.
const dl_backend_recipe dl_skylake_x_recipes[] = {
    {"avx512/skylake-x", DL_AVX512VL_NEEDS, install_skylake_x},
    {NULL, 0, NULL},
};
