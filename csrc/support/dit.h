// Arm promises that an instruction's time does not depend on its data only while the thread has
// PSTATE.DIT set. Each call that handles a secret sets it first, and restores it last.
#ifndef DL_DIT_H
#define DL_DIT_H

#include "pydilithium.h"
#include "support/compiler.h"

#if defined(DL_AARCH64) && (defined(__GNUC__) || defined(__clang__))
// The register goes by its number, since assemblers for Armv8.0 do not know its name.
#define DL_DIT_REGISTER "s3_3_c4_c2_5"
enum { DL_DIT_BIT = 1 << 24 };

// Returns whether it changed the bit, for dl_restore_dit.
DL_INLINE bool dl_set_dit(const dl_suite *suite) {
  uint64_t before = DL_DIT_BIT;
  if (suite->backend.has_dit) {
    __asm__ volatile("mrs %0, " DL_DIT_REGISTER : "=r"(before));
  }
  if (before & DL_DIT_BIT) {
    return false;
  }
  // Apple asks for the barrier, so that nothing after it runs ahead with the bit clear.
  __asm__ volatile("msr " DL_DIT_REGISTER ", %0\ndsb nsh\nisb"
                   :
                   : "r"((uint64_t)DL_DIT_BIT)
                   : "memory");
  return true;
}

DL_INLINE void dl_restore_dit(bool changed) {
  if (changed) {
    __asm__ volatile("msr " DL_DIT_REGISTER ", xzr" : : : "memory");
  }
}
#else
DL_INLINE bool dl_set_dit(const dl_suite *suite) {
  (void)suite;
  return false;
}

DL_INLINE void dl_restore_dit(bool changed) { (void)changed; }
#endif

#endif
