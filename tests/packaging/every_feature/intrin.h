// In place of MSVC's header: a CPU that has every feature, and a system that saves every register.
#define __forceinline inline
#define _BitScanForward(index, word) (*(index) = 0)
#define __cpuidex(r, leaf, subleaf) ((r)[0] = (r)[1] = (r)[2] = (r)[3] = -1)
#define _xgetbv(index) (-1)
