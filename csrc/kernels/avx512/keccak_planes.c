// One Keccak state in five registers: register y holds plane y, with word x in lane x.
#include "kernels/avx512/vector.h"
#include "kernels/tables.h"

enum { PLANE = 0x1f };

DL_INLINE vector five(int a, int b, int c, int d, int e) {
  return _mm512_setr_epi64(a, b, c, d, e, 0, 0, 0);
}

// Pi sends word x of plane y to word y of plane 2x + 3y. So register y becomes a column, and its
// lane Y comes from lane 3Y + y.
DL_INLINE vector pi_order(int y) {
  return five(y, (3 + y) % 5, (6 + y) % 5, (9 + y) % 5, (12 + y) % 5);
}

DL_INLINE void columns_to_planes(vector plane[5], const vector column[5]) {
  // Lanes 0, 2 and 4 of two columns side by side; then lanes 1 and 3.
  const vector pairs[2][2] = {
      {_mm512_unpacklo_epi64(column[0], column[1]), _mm512_unpacklo_epi64(column[2], column[3])},
      {_mm512_unpackhi_epi64(column[0], column[1]), _mm512_unpackhi_epi64(column[2], column[3])}};
  DL_UNROLL for (int y = 0; y < 5; y++) {
    const int at = y / 2 * 2;
    const vector order = five(at, at + 1, 8 + at, 9 + at, y);
    const vector four = _mm512_permutex2var_epi64(pairs[y % 2][0], order, pairs[y % 2][1]);
    plane[y] = _mm512_mask_permutexvar_epi64(four, 1 << 4, order, column[4]);
  }
}

void dl_avx512_permute_planes(uint64_t state[DL_KECCAK_WORDS]) {
  const vector rho[5] = {five(0, 1, 62, 28, 27), five(36, 44, 6, 55, 20), five(3, 10, 43, 25, 39),
                         five(41, 45, 15, 21, 8), five(18, 2, 61, 56, 14)};
  vector plane[5], b[5], column[5];
  DL_UNROLL for (int y = 0; y < 5; y++) {
    plane[y] = _mm512_maskz_loadu_epi64(PLANE, state + 5 * y);
  }

  DL_NO_UNROLL for (size_t round = 0; round < DL_COUNT(dl_keccak_constants); round++) {
    const vector three = _mm512_ternarylogic_epi64(plane[0], plane[1], plane[2], XOR3);
    const vector parity = _mm512_ternarylogic_epi64(three, plane[3], plane[4], XOR3);
    const vector left = _mm512_permutexvar_epi64(five(4, 0, 1, 2, 3), parity);
    const vector right = _mm512_permutexvar_epi64(five(1, 2, 3, 4, 0), _mm512_rol_epi64(parity, 1));
    DL_UNROLL for (int y = 0; y < 5; y++) {
      const vector mixed = _mm512_ternarylogic_epi64(plane[y], left, right, XOR3);
      b[y] = _mm512_permutexvar_epi64(pi_order(y), _mm512_rolv_epi64(mixed, rho[y]));
    }
    DL_UNROLL for (int x = 0; x < 5; x++) {
      column[x] = _mm512_ternarylogic_epi64(b[x], b[(x + 1) % 5], b[(x + 2) % 5], CHI);
    }
    const vector constant = _mm512_set1_epi64((int64_t)dl_keccak_constants[round]);
    column[0] = _mm512_mask_xor_epi64(column[0], 1, column[0], constant);
    columns_to_planes(plane, column);
  }
  DL_UNROLL for (int y = 0; y < 5; y++) {
    _mm512_mask_storeu_epi64(state + 5 * y, PLANE, plane[y]);
  }
}
