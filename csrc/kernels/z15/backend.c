// The backend for IBM Z, after section 4 of Bradbury and Hess, "Fast Quantum-Safe Cryptography on
// IBM Z". Each feature serves without the others.
#include "kernels/backend.h"
#include "cpu/cpu.h"
#include "kernels/z15/z15.h"

static void install_z15(dl_backend *backend, uint32_t features) {
  if (features >> DL_CPU_VX & 1) {
    backend->transform = &dl_z15_transform;
    backend->challenge = &dl_z15_challenge;
    backend->sampling = &dl_z15_sampling;
    backend->rounding = &dl_z15_rounding;
    backend->packing = &dl_z15_packing;
  }
  if (features >> DL_CPU_SHAKE & 1) {
    backend->keccak = &dl_z15_keccak;
  }
  if (features >> DL_CPU_KMA & 1) {
    backend->aes = &dl_z15_aes;
  }
}

const dl_backend_recipe dl_z15_recipes[] = {
    {"z15", 1 << DL_CPU_ANY, install_z15},
    {NULL, 0, NULL},
};
