// Words that threads share. C11's own atomics are missing from MSVC.
#ifndef DL_ATOMIC_H
#define DL_ATOMIC_H

#include <stdbool.h>

#include "support/compiler.h"

#if defined(__GNUC__) || defined(__clang__)
typedef uint32_t dl_atomic;

DL_INLINE uint32_t dl_atomic_load(dl_atomic *word) {
  return __atomic_load_n(word, __ATOMIC_ACQUIRE);
}

DL_INLINE void dl_atomic_store(dl_atomic *word, uint32_t value) {
  __atomic_store_n(word, value, __ATOMIC_RELEASE);
}

DL_INLINE void dl_atomic_add(dl_atomic *word, uint32_t value) {
  __atomic_fetch_add(word, value, __ATOMIC_ACQ_REL);
}

// Sets the word to `to` if it is `from`, and returns whether it was.
DL_INLINE bool dl_atomic_change(dl_atomic *word, uint32_t from, uint32_t to) {
  return __atomic_compare_exchange_n(word, &from, to, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
#else
typedef volatile long dl_atomic;

DL_INLINE uint32_t dl_atomic_load(dl_atomic *word) { return (uint32_t)_InterlockedOr(word, 0); }

DL_INLINE void dl_atomic_store(dl_atomic *word, uint32_t value) {
  _InterlockedExchange(word, (long)value);
}

DL_INLINE void dl_atomic_add(dl_atomic *word, uint32_t value) {
  _InterlockedExchangeAdd(word, (long)value);
}

DL_INLINE bool dl_atomic_change(dl_atomic *word, uint32_t from, uint32_t to) {
  return _InterlockedCompareExchange(word, (long)to, (long)from) == (long)from;
}
#endif

#endif
