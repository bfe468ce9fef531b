"""Keys and signatures as bytes (FIPS 204, sections 7.1 and 7.2)."""

from io import BytesIO
from typing import NamedTuple

from .params import D, N, Named, Params, Q, resolve
from .ring import Poly, Vector
from .rounding import power2round


class PrivateParts(NamedTuple):
    """A private key, decoded.

    Attributes:
        rho: The seed of the matrix.
        key: The standard's K.
        tr: The hash of the public key.
        s1: The first secret vector.
        s2: The second secret vector.
        t0: The low bits of t.
    """

    rho: bytes
    key: bytes
    tr: bytes
    s1: Vector
    s2: Vector
    t0: Vector


def _t1_max(d: int) -> int:
    """The standard's 2^(bitlen(q - 1) - d) - 1, until a d of 15 or more rounds q - 1 up to 2^23."""
    return power2round(Q - 1, d)[0]


def _t0_range(d: int) -> tuple[int, int]:
    return 2 ** (d - 1) - 1, 2 ** (d - 1)


def _count_size(params: Params) -> int:
    """The bytes of a running count of hints: one, unless a custom omega is over 255."""
    return 1 if params.omega < 256 else 2


def simple_bit_pack(w: Poly, b: int) -> bytes:
    """Algorithm 16, SimpleBitPack.

    Args:
        w: A polynomial.
        b: Its greatest allowed coefficient. The least is 0.

    Returns:
        Its encoding.

    Raises:
        ValueError: If a coefficient does not fit the bits of `b`.
    """
    bits = b.bit_length()
    if not all(0 <= x < 2**bits for x in w):
        raise ValueError(f"a coefficient does not fit {bits} bits")
    return sum(x * 2 ** (bits * i) for i, x in enumerate(w)).to_bytes(N * bits // 8, "little")


def bit_pack(w: Poly, a: int, b: int) -> bytes:
    """Algorithm 17, BitPack.

    Args:
        w: A polynomial.
        a: Minus the least allowed coefficient.
        b: The greatest allowed coefficient.

    Returns:
        Its encoding.

    Raises:
        ValueError: If a coefficient does not fit the bits of `a + b`.
    """
    return simple_bit_pack([(b - x) % Q for x in w], a + b)


def simple_bit_unpack(v: bytes, b: int) -> Poly:
    """Algorithm 18, SimpleBitUnpack.

    Args:
        v: An encoded polynomial.
        b: The greatest allowed coefficient.

    Returns:
        The polynomial.
    """
    number, w = int.from_bytes(v, "little"), []
    for _ in range(N):
        number, x = divmod(number, 2 ** b.bit_length())
        w.append(x)
    return w


def bit_unpack(v: bytes, a: int, b: int) -> Poly:
    """Algorithm 19, BitUnpack.

    Args:
        v: An encoded polynomial.
        a: Minus the least allowed coefficient.
        b: The greatest allowed coefficient.

    Returns:
        The polynomial.
    """
    return [b - x for x in simple_bit_unpack(v, a + b)]


def hint_bit_pack(params: Named, h: Vector) -> bytes:
    """Algorithm 20, HintBitPack.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        h: The hint, as ones and zeros.

    Returns:
        Its encoding.

    Raises:
        ValueError: If it has more than ω ones.
    """
    params = resolve(params)
    indices: list[int] = []
    counts = []
    for poly in h:
        indices += [j for j in range(N) if poly[j]]
        counts.append(len(indices).to_bytes(_count_size(params), "little"))
    if len(indices) > params.omega:
        raise ValueError(f"the hint has {len(indices)} ones, and omega is {params.omega}")
    return bytes(indices).ljust(params.omega, b"\0") + b"".join(counts)


def hint_bit_unpack(params: Named, y: bytes) -> Vector | None:
    """Algorithm 21, HintBitUnpack.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        y: An encoded hint.

    Returns:
        The hint, or `None` if it is malformed.

    Raises:
        ValueError: If `y` is too short.
    """
    params = resolve(params)
    h = [[0] * N for _ in range(params.k)]
    index, counts = 0, _Reader(y[params.omega :])
    for i in range(params.k):
        end = int.from_bytes(counts.exactly(_count_size(params)), "little")
        if not index <= end <= params.omega:
            return None
        first = index
        while index < end:
            if index > first and y[index - 1] >= y[index]:
                return None
            h[i][y[index]] = 1
            index += 1
    return None if any(y[index : params.omega]) else h


class _Reader(BytesIO):
    def exactly(self, size: int) -> bytes:
        data = self.read(size)
        if len(data) < size:
            raise ValueError(f"{len(self.getvalue())} bytes are too few for this parameter set")
        return data

    def vector(self, count: int, a: int, b: int) -> Vector:
        size = N * (a + b).bit_length() // 8
        return [bit_unpack(self.exactly(size), a, b) for _ in range(count)]

    def end(self) -> None:
        if self.read():
            raise ValueError(f"{len(self.getvalue())} bytes are too many for this parameter set")


def pk_encode(rho: bytes, t1: Vector, d: int = D) -> bytes:
    """Algorithm 22, pkEncode.

    Args:
        rho: The seed of the matrix.
        t1: The high bits of t.
        d: How many low bits are dropped.

    Returns:
        The public key.
    """
    return rho + b"".join(simple_bit_pack(poly, _t1_max(d)) for poly in t1)


def pk_decode(params: Named, pk: bytes) -> tuple[bytes, Vector]:
    """Algorithm 23, pkDecode.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        pk: The encoded public key.

    Returns:
        rho and t1.

    Raises:
        ValueError: If the key has the wrong length.
    """
    params = resolve(params)
    reader = _Reader(pk)
    rho = reader.exactly(32)
    size = N * _t1_max(params.d).bit_length() // 8
    t1 = [simple_bit_unpack(reader.exactly(size), _t1_max(params.d)) for _ in range(params.k)]
    reader.end()
    return rho, t1


def sk_encode(params: Named, parts: PrivateParts) -> bytes:
    """Algorithm 24, skEncode.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        parts: The decoded private key.

    Returns:
        The encoded private key.
    """
    params = resolve(params)
    secrets = [bit_pack(poly, params.eta, params.eta) for poly in parts.s1 + parts.s2]
    t0 = [bit_pack(poly, *_t0_range(params.d)) for poly in parts.t0]
    return b"".join([parts.rho, parts.key, parts.tr, *secrets, *t0])


def sk_decode(params: Named, sk: bytes) -> PrivateParts:
    """Algorithm 25, skDecode.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        sk: The encoded private key.

    Returns:
        Its parts.

    Raises:
        ValueError: If the key has the wrong length.
    """
    params = resolve(params)
    reader = _Reader(sk)
    parts = PrivateParts(
        rho=reader.exactly(32),
        key=reader.exactly(32),
        tr=reader.exactly(params.tr_size),
        s1=reader.vector(params.l, params.eta, params.eta),
        s2=reader.vector(params.k, params.eta, params.eta),
        t0=reader.vector(params.k, *_t0_range(params.d)),
    )
    reader.end()
    return parts


def sig_encode(params: Named, c_tilde: bytes, z: Vector, h: Vector) -> bytes:
    """Algorithm 26, sigEncode.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        c_tilde: The commitment hash.
        z: The response.
        h: The hint, as ones and zeros.

    Returns:
        The signature.

    Raises:
        ValueError: If z or the hint does not fit.
    """
    params = resolve(params)
    packed_z = b"".join(bit_pack(poly, params.gamma1 - 1, params.gamma1) for poly in z)
    return c_tilde + packed_z + hint_bit_pack(params, h)


def sig_decode(params: Named, signature: bytes) -> tuple[bytes, Vector, Vector | None]:
    """Algorithm 27, sigDecode.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        signature: The encoded signature.

    Returns:
        The commitment hash, z, and the hint or `None` if that is malformed.

    Raises:
        ValueError: If the signature has the wrong length.
    """
    params = resolve(params)
    reader = _Reader(signature)
    c_tilde = reader.exactly(params.c_tilde_size)
    z = reader.vector(params.l, params.gamma1 - 1, params.gamma1)
    h = hint_bit_unpack(params, reader.exactly(params.omega + params.k * _count_size(params)))
    reader.end()
    return c_tilde, z, h


def w1_encode(params: Named, w1: Vector) -> bytes:
    """Algorithm 28, w1Encode.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        w1: The high bits of the commitment.

    Returns:
        Their encoding.
    """
    params = resolve(params)
    return b"".join(simple_bit_pack(poly, (Q - 1) // (2 * params.gamma2) - 1) for poly in w1)
