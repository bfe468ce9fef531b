// What the core asks of a compiler beyond C11.
#ifndef DL_COMPILER_H
#define DL_COMPILER_H

#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
#define DL_INLINE static inline __attribute__((always_inline))
#define DL_NOINLINE __attribute__((noinline))
// Unrolls the next loop, whose count is a constant, so that arrays it indexes become registers.
#if defined(__clang__)
#define DL_UNROLL _Pragma("clang loop unroll(full)")
#define DL_NO_UNROLL _Pragma("clang loop unroll(disable)")
#else
#define DL_UNROLL _Pragma("GCC unroll 32")
#define DL_NO_UNROLL _Pragma("GCC unroll 1")
#endif
// The compiler must assume that the memory behind the pointer is read and written here.
#define DL_TOUCH(pointer) __asm__ volatile("" : : "r"(pointer) : "memory")
// The compiler forgets what it knows about an integer or a pointer.
#define DL_OPAQUE(value) __asm__("" : "+r"(value))
// For a variable on which DL_OPAQUE is more than a hint.
#define DL_MUST_BE_OPAQUE
#define DL_PREFETCH(pointer) __builtin_prefetch(pointer)
#else
#include <intrin.h>
#define DL_INLINE static __forceinline
#define DL_NOINLINE __declspec(noinline)
#define DL_UNROLL
#define DL_NO_UNROLL
#define DL_TOUCH(pointer) _ReadWriteBarrier()
#define DL_OPAQUE(value) ((void)0)
#define DL_MUST_BE_OPAQUE volatile
#define DL_PREFETCH(pointer) ((void)(pointer))
#endif

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define DL_X86_64 1
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define DL_AARCH64 1
#elif defined(__s390x__) && defined(__linux__)
#define DL_S390X 1
#elif defined(__ARM_ARCH_7M__) || defined(__ARM_ARCH_7EM__)
#define DL_ARMV7M 1
#endif

// For test builds.
#ifdef DL_WITH_ASSERTIONS
#define DL_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())
#else
#define DL_ASSERT(condition) ((void)sizeof(condition))
#endif

#define DL_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// The index of the lowest set bit; word is not zero.
DL_INLINE unsigned dl_lowest_bit(uint64_t word) {
#if defined(__GNUC__) || defined(__clang__)
  return (unsigned)__builtin_ctzll(word);
#else
  unsigned long index; // The 64-bit scan is missing on 32-bit Windows.
  if (_BitScanForward(&index, (unsigned long)word)) {
    return index;
  }
  _BitScanForward(&index, (unsigned long)(word >> 32));
  return 32 + index;
#endif
}

#endif
