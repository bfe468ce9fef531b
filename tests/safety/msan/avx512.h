// Included before an AVX-512 kernel, this gives its intrinsics bodies that MemorySanitizer follows.
//
// SIMDe supplies the rest: the instruction where the build allows it, and otherwise portable code.
// The bodies here replace those that SIMDe lacks, that MemorySanitizer would report although they
// take constant time, or through which it would lose a secret. Only a masked load, a masked store
// or a compress branches on its mask, so a secret mask there is reported.
#include <immintrin.h>
#include <stdbool.h>
#include <string.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

// This takes the Keccak kernel's intrinsics in place of its assembly, which cannot be followed.
#undef __GNUC__
#undef __clang__

#pragma clang system_header // Lets the names be defined again.

#define BODY static __attribute__((noinline, unused))
#define VECTOR_OF(type) type __attribute__((vector_size(64)))
#define EACH_LANE(bits) for (unsigned i = 0; i < 512 / (bits); i++)

// MemorySanitizer follows no carry from bit to bit. So whole() makes a lane secret throughout if
// any of its bits is, and changes no value.
#define LANES_OF(bits)                                                                             \
  typedef VECTOR_OF(int##bits##_t) i##bits;                                                        \
  typedef VECTOR_OF(uint##bits##_t) u##bits;                                                       \
  BODY __m512i whole##bits(u##bits a) {                                                            \
    const volatile u##bits copy = a;                                                               \
    return a ^ (a != copy);                                                                        \
  }                                                                                                \
  BODY uint64_t signs##bits(u##bits a) {                                                           \
    uint64_t mask = 0;                                                                             \
    EACH_LANE(bits) { mask |= (uint64_t)(a[i] >> (bits - 1)) << i; }                               \
    return mask;                                                                                   \
  }                                                                                                \
  BODY __m512i blend##bits(u##bits kept, uint64_t mask, u##bits chosen) {                          \
    u##bits spread;                                                                                \
    EACH_LANE(bits) { spread[i] = mask >> i & 1; }                                                 \
    return kept ^ ((kept ^ chosen) & (u##bits)whole##bits(-spread));                               \
  }                                                                                                \
  /* An index into a register is no address, so it may be secret. */                               \
  BODY __m512i look_up##bits(u##bits table, u##bits index) {                                       \
    const u##bits wanted = whole##bits(index & (512 / bits - 1));                                  \
    u##bits found = {0};                                                                           \
    EACH_LANE(bits) { found |= (u##bits)(wanted == (uint##bits##_t)i) & table[i]; }                \
    return found ^ (wanted ^ (u##bits)whole##bits(wanted)); /* Secret if the index is. */          \
  }                                                                                                \
  BODY __m512i look_up_two##bits(u##bits low, u##bits index, u##bits high) {                       \
    return blend##bits(look_up##bits(low, index), signs##bits((index & 512 / bits) != 0),          \
                       look_up##bits(high, index));                                                \
  }                                                                                                \
  BODY __m512i compress##bits(u##bits rest, uint64_t mask, u##bits a) {                            \
    unsigned count = 0;                                                                            \
    EACH_LANE(bits) {                                                                              \
      if (mask >> i & 1) {                                                                         \
        rest[count++] = a[i];                                                                      \
      }                                                                                            \
    }                                                                                              \
    return rest;                                                                                   \
  }                                                                                                \
  BODY void copy_some##bits(void *to, uint64_t mask, const void *from) {                           \
    EACH_LANE(bits) {                                                                              \
      if (mask >> i & 1) {                                                                         \
        memcpy((char *)to + i * bits / 8, (const char *)from + i * bits / 8, bits / 8);            \
      }                                                                                            \
    }                                                                                              \
  }
LANES_OF(8)
LANES_OF(16)
LANES_OF(32)
LANES_OF(64)

// Arithmetic.
#define _mm512_add_epi8(a, b) whole8((u8)(a) + (u8)(b))
#define _mm512_sub_epi8(a, b) whole8((u8)(a) - (u8)(b))
#define _mm512_add_epi32(a, b) whole32((u32)(a) + (u32)(b))
#define _mm512_sub_epi32(a, b) whole32((u32)(a) - (u32)(b))
#define _mm512_add_epi64(a, b) whole64((u64)(a) + (u64)(b))
#define _mm512_sub_epi64(a, b) whole64((u64)(a) - (u64)(b))
#define _mm512_mullo_epi32(a, b) whole32((u32)(a) * (u32)(b))
#define _mm512_mul_epi32(a, b) whole64(((i64)(a) << 32 >> 32) * ((i64)(b) << 32 >> 32))
#define _mm512_madd52lo_epu64(sum, a, b) whole64((u64)(sum) + ((u64)(a) * (u64)(b) << 12 >> 12))
#define _mm512_dpwssd_epi32(sum, a, b) _mm512_add_epi32(sum, _mm512_madd_epi16(a, b))
#define _mm512_slli_epi16(a, count) ((__m512i)((u16)(a) << (count)))
#define _mm512_srli_epi16(a, count) ((__m512i)((u16)(a) >> (count)))
#define _mm512_srai_epi32(a, count) ((__m512i)((i32)(a) >> (count)))

// These do the same to each half, and MemorySanitizer knows their AVX2 forms.
#define BY_HALVES(name, a, b)                                                                      \
  ({                                                                                               \
    const __m512i a_ = a, b_ = b;                                                                  \
    __builtin_shufflevector(_mm256_##name(HALF(a_, 0), HALF(b_, 0)),                               \
                            _mm256_##name(HALF(a_, 4), HALF(b_, 4)), 0, 1, 2, 3, 4, 5, 6, 7);      \
  })
#define HALF(a, first) __builtin_shufflevector(a, a, first, first + 1, first + 2, first + 3)
#define _mm512_madd_epi16(a, b) BY_HALVES(madd_epi16, a, b)
#define _mm512_maddubs_epi16(a, b) BY_HALVES(maddubs_epi16, a, b)
#define _mm512_mulhi_epu16(a, b) whole16(BY_HALVES(mulhi_epu16, a, b))
#define _mm512_packs_epi16(a, b) BY_HALVES(packs_epi16, a, b)
#define _mm512_packs_epi32(a, b) BY_HALVES(packs_epi32, a, b)

#define TERNARY_LOGIC(a, b, c, table)                                                              \
  ({                                                                                               \
    const __auto_type a_ = a;                                                                      \
    __typeof__(a_ | a_) b_ = b, c_ = c, result_ = {0};                                             \
    _Pragma("unroll") for (unsigned row_ = 0; row_ < 8; row_++) {                                  \
      if ((table) >> row_ & 1) {                                                                   \
        result_ |= (row_ & 4 ? a_ : ~a_) & (row_ & 2 ? b_ : ~b_) & (row_ & 1 ? c_ : ~c_);          \
      }                                                                                            \
    }                                                                                              \
    result_;                                                                                       \
  })
#define _mm256_ternarylogic_epi64 TERNARY_LOGIC
#define _mm512_ternarylogic_epi32 TERNARY_LOGIC
#define _mm512_ternarylogic_epi64 TERNARY_LOGIC

// Comparisons and masks.
#define COMPARE(type, bits, a, is, b) signs##bits((type)whole##bits(a) is(type) whole##bits(b))
#define _mm512_cmplt_epi8_mask(a, b) COMPARE(i8, 8, a, <, b)
#define _mm512_cmplt_epi32_mask(a, b) COMPARE(i32, 32, a, <, b)
#define _mm512_cmpgt_epi32_mask(a, b) COMPARE(i32, 32, a, >, b)
#define _mm512_cmpge_epu32_mask(a, b) COMPARE(u32, 32, a, >=, b)
#define _mm512_cmpeq_epi32_mask(a, b) COMPARE(u32, 32, a, ==, b)
#define _mm512_test_epi32_mask(a, b) signs32((u32)((a) & (b)) != 0)
#define _mm512_movepi32_mask signs32
#define _mm512_kortestz(a, b) (((a) | (b)) == 0)
#define _mm512_mask_mov_epi32 blend32
#define _mm512_maskz_mov_epi32(mask, a) blend32((u32){0}, mask, a)
#define _mm512_mask_sub_epi32(kept, mask, a, b) blend32(kept, mask, _mm512_sub_epi32(a, b))
#define _mm512_mask_xor_epi64(kept, mask, a, b) blend64(kept, mask, (a) ^ (b))

// Moving lanes.
BODY __m512i shuffle_bytes(u8 table, u8 index) {
  u8 in_quarter = index & 15;
  EACH_LANE(8) { in_quarter[i] |= i & 48; }
  return (u8)look_up8(table, in_quarter) & ((i8)index >= 0);
}

BODY __m512i shuffle_words(u32 a, unsigned order) {
  u32 result;
  EACH_LANE(32) { result[i] = a[i / 4 * 4 + (order >> i % 4 * 2 & 3)]; }
  return result;
}

#define _mm512_shuffle_epi8 shuffle_bytes
#define _mm512_shuffle_epi32 shuffle_words
#define _mm512_mask_shuffle_epi32(kept, mask, a, order) blend32(kept, mask, shuffle_words(a, order))
#define _mm512_movehdup_ps(a) ((__m512)shuffle_words((u32)(a), _MM_PERM_DDBB))
#define _mm512_permutexvar_epi8(index, a) look_up8(a, index)
#define _mm512_permutexvar_epi16(index, a) look_up16(a, index)
#define _mm512_permutexvar_epi32(index, a) look_up32(a, index)
#define _mm512_permutexvar_epi64(index, a) look_up64(a, index)
#define _mm512_mask_permutexvar_epi32(kept, mask, index, a) blend32(kept, mask, look_up32(a, index))
#define _mm512_mask_permutexvar_epi64(kept, mask, index, a) blend64(kept, mask, look_up64(a, index))
#define _mm512_permutex2var_epi16 look_up_two16
#define _mm512_permutex2var_epi32 look_up_two32
#define _mm512_permutex2var_epi64 look_up_two64
#define _mm512_mask_compress_epi8 compress8
#define _mm512_mask_compress_epi32 compress32

#define WIDEN(from, bytes, to, a)                                                                  \
  ((__m512i) __builtin_convertvector((from __attribute__((vector_size(bytes))))(a), to))
#define _mm512_cvtepi8_epi32(a) WIDEN(int8_t, 16, i32, a)
#define _mm512_cvtepu8_epi16(a) WIDEN(uint8_t, 32, u16, a)
#define _mm512_cvtepi32_epi64(a) WIDEN(int32_t, 32, i64, a)

// Masked loads and stores.
#define LOAD_SOME(bits, rest, mask, from)                                                          \
  ({                                                                                               \
    __auto_type loaded_ = rest;                                                                    \
    copy_some##bits(&loaded_, mask, from);                                                         \
    loaded_;                                                                                       \
  })
#define _mm256_mask_loadu_epi8(rest, mask, from) LOAD_SOME(8, rest, mask, from)
#define _mm512_mask_loadu_epi8(rest, mask, from) LOAD_SOME(8, rest, mask, from)
#define _mm512_maskz_loadu_epi8(mask, from) LOAD_SOME(8, (__m512i){0}, mask, from)
#define _mm512_maskz_loadu_epi64(mask, from) LOAD_SOME(64, (__m512i){0}, mask, from)
#define _mm512_mask_storeu_epi8(to, mask, a) copy_some8(to, mask, (__m512i[]){a})
#define _mm512_mask_storeu_epi32(to, mask, a) copy_some32(to, mask, (__m512i[]){a})
#define _mm512_mask_storeu_epi64(to, mask, a) copy_some64(to, mask, (__m512i[]){a})
