"""Arithmetic in R_q and T_q (FIPS 204, sections 2.3, 7.5 and 7.6)."""

from .params import ZETA, N, Q

Poly = list[int]
Vector = list[Poly]

ZETAS = [pow(ZETA, int(f"{m:08b}"[::-1], 2), Q) for m in range(N)]


def centred(value: int, modulus: int = Q) -> int:
    """The standard's mod±.

    Args:
        value: Any integer.
        modulus: The modulus.

    Returns:
        The representative in (-modulus / 2, modulus / 2].
    """
    value %= modulus
    return value - modulus if value > modulus // 2 else value


def norm(*polys: Poly) -> int:
    """The infinity norm.

    Args:
        *polys: One polynomial or more.

    Returns:
        The greatest magnitude of a centred coefficient.
    """
    return max(abs(centred(x)) for poly in polys for x in poly)


def add(a: Poly, b: Poly) -> Poly:
    """Adds in R_q or T_q.

    Args:
        a: A polynomial or a transform.
        b: Another.

    Returns:
        a + b, in [0, q).
    """
    return [(x + y) % Q for x, y in zip(a, b, strict=True)]


def subtract(a: Poly, b: Poly) -> Poly:
    """Subtracts in R_q or T_q.

    Args:
        a: A polynomial or a transform.
        b: Another.

    Returns:
        a - b, in [0, q).
    """
    return [(x - y) % Q for x, y in zip(a, b, strict=True)]


def ntt(w: Poly) -> Poly:
    """Algorithm 41, NTT.

    Args:
        w: A polynomial.

    Returns:
        Its transform, in [0, q).
    """
    w = list(w)
    m = 0
    for length in (128, 64, 32, 16, 8, 4, 2, 1):
        for start in range(0, N, 2 * length):
            m += 1
            for j in range(start, start + length):
                t = ZETAS[m] * w[j + length]
                w[j], w[j + length] = (w[j] + t) % Q, (w[j] - t) % Q
    return w


def inverse_ntt(w_hat: Poly) -> Poly:
    """Algorithm 42, NTT⁻¹.

    Args:
        w_hat: A transform.

    Returns:
        Its polynomial, in [0, q).
    """
    w = list(w_hat)
    m = N
    for length in (1, 2, 4, 8, 16, 32, 64, 128):
        for start in range(0, N, 2 * length):
            m -= 1
            for j in range(start, start + length):
                a, b = w[j], w[j + length]
                w[j], w[j + length] = (a + b) % Q, -ZETAS[m] * (a - b) % Q
    f = pow(N, -1, Q)
    return [f * x % Q for x in w]


def multiply_ntt(a_hat: Poly, b_hat: Poly) -> Poly:
    """Algorithm 45, MultiplyNTT.

    Args:
        a_hat: A transform.
        b_hat: Another.

    Returns:
        The transform of the product.
    """
    return [x * y % Q for x, y in zip(a_hat, b_hat, strict=True)]


def dot_ntt(a_hat: Vector, b_hat: Vector) -> Poly:
    """One row of Algorithm 48, MatrixVectorNTT.

    Args:
        a_hat: A vector of transforms.
        b_hat: Another, of the same length.

    Returns:
        The sum of their products.
    """
    products = [multiply_ntt(a, b) for a, b in zip(a_hat, b_hat, strict=True)]
    return [sum(column) % Q for column in zip(*products, strict=True)]


def matrix_product(a_hat: list[Vector], v: Vector) -> Vector:
    """Multiplies a matrix by a vector.

    Args:
        a_hat: The rows of the matrix, as transforms.
        v: A vector.

    Returns:
        NTT⁻¹(Â ∘ NTT(v)).
    """
    v_hat = [ntt(poly) for poly in v]
    return [inverse_ntt(dot_ntt(row, v_hat)) for row in a_hat]


def scale(c: Poly, v: Vector) -> Vector:
    """Multiplies each polynomial of a vector by another.

    Args:
        c: A polynomial.
        v: A vector.

    Returns:
        NTT⁻¹(NTT(c) ∘ NTT(v)).
    """
    c_hat = ntt(c)
    return [inverse_ntt(multiply_ntt(c_hat, ntt(poly))) for poly in v]
