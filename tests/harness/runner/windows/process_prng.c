// Extensions written in Rust, such as cryptography's, import this function, which wine 8 lacks.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *out, SIZE_T length) {
  return RtlGenRandom(out, (ULONG)length);
}
