// Under --wrap=getauxval, reports DIT as Linux does. qemu 7 does not.
#include <asm/hwcap.h>

unsigned long __wrap_getauxval(unsigned long type) {
  (void)type;
  return HWCAP_ASIMD | HWCAP_DIT;
}
