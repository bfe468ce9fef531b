// Rho and pi (FIPS 202, Algorithms 2 and 3) as a table: for each plane of a round's output, the
// words of its input and their rotations. T(i) is word i after theta, and R(i, count) is that,
// rotated.
#ifndef DL_KECCAK_PLANES_H
#define DL_KECCAK_PLANES_H

#define KECCAK_EACH_PLANE(PLANE, T, R)                                                             \
  PLANE(0, T(0), R(6, 44), R(12, 43), R(18, 21), R(24, 14));                                       \
  PLANE(1, R(3, 28), R(9, 20), R(10, 3), R(16, 45), R(22, 61));                                    \
  PLANE(2, R(1, 1), R(7, 6), R(13, 25), R(19, 8), R(20, 18));                                      \
  PLANE(3, R(4, 27), R(5, 36), R(11, 10), R(17, 15), R(23, 56));                                   \
  PLANE(4, R(2, 62), R(8, 55), R(14, 39), R(15, 41), R(21, 2))

#endif
