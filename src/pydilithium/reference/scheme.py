"""Key generation, signing and verification (FIPS 204, sections 5 and 6)."""

from collections.abc import Iterator
from dataclasses import dataclass

from . import encoding, ring, sampling
from .encoding import PrivateParts
from .params import Named, Params, resolve
from .ring import Poly, Vector
from .rounding import high_bits, low_bits, make_hint, power2round, use_hint
from .xof import h

# In the order of their OIDs, 2.16.840.1.101.3.4.2.1 to .12.
_DIGEST_SIZES = {
    "sha256": 32,
    "sha384": 48,
    "sha512": 64,
    "sha224": 28,
    "sha512_224": 28,
    "sha512_256": 32,
    "sha3_224": 28,
    "sha3_256": 32,
    "sha3_384": 48,
    "sha3_512": 64,
    "shake_128": 32,
    "shake_256": 64,
}


def _require_size(what: str, data: bytes, size: int) -> None:
    if len(data) != size:
        raise ValueError(f"{what} must be {size} bytes, not {len(data)}")


def keygen(params: Named, seed: bytes) -> tuple[bytes, bytes]:
    """Algorithm 6, ML-DSA.KeyGen_internal.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        seed: 32 bytes.

    Returns:
        The encoded public key and private key.

    Raises:
        ValueError: If the seed has the wrong length.
    """
    params = resolve(params)
    _require_size("seed", seed, 32)
    seeds = h(seed if params.round3 else seed + bytes([params.k, params.l]), 128)
    rho, rho_prime, key = seeds[:32], seeds[32:96], seeds[96:]
    s1, s2 = sampling.expand_s(params, rho_prime)
    t = map(ring.add, ring.matrix_product(sampling.expand_a(params, rho), s1), s2)
    rounded = [[power2round(x, params.d) for x in poly] for poly in t]
    t1 = [[high for high, _ in poly] for poly in rounded]
    t0 = [[low for _, low in poly] for poly in rounded]
    pk = encoding.pk_encode(rho, t1, params.d)
    tr = h(pk, params.tr_size)
    return pk, encoding.sk_encode(params, PrivateParts(rho, key, tr, s1, s2, t0))


@dataclass(frozen=True)
class Attempt:
    """One pass through the signing loop, up to its challenge (Algorithm 7, lines 11 to 16).

    Attributes:
        y: The mask.
        w: The commitment, A·y.
        c_tilde: The commitment hash.
        c: The challenge.
    """

    y: Vector
    w: Vector
    c_tilde: bytes
    c: Poly


def _w1(params: Params, w: Vector) -> Vector:
    return [[high_bits(x, params.gamma2) for x in poly] for poly in w]


def _challenged(params: Params, mu: bytes, y: Vector, w: Vector) -> Attempt:
    """Algorithm 7, lines 13 to 16."""
    c_tilde = h(mu + encoding.w1_encode(params, _w1(params, w)), params.c_tilde_size)
    return Attempt(y, w, c_tilde, sampling.challenge(params, c_tilde))


def attempts(params: Named, sk: bytes, mu: bytes, rnd: bytes | None = None) -> Iterator[Attempt]:
    """Runs the signing loop without its checks.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        sk: The encoded private key.
        mu: The message representative, of 64 bytes.
        rnd: 32 random bytes. Without them, signing is deterministic.

    Yields:
        Every attempt in turn, accepted or not.

    Raises:
        ValueError: If `sk`, `mu` or `rnd` has the wrong length.
    """
    params = resolve(params)
    parts = encoding.sk_decode(params, sk)
    a_hat = sampling.expand_a(params, parts.rho)
    _require_size("mu", mu, 64)
    if rnd is None:
        rnd = b"" if params.round3 else bytes(32)
    else:
        _require_size("rnd", rnd, 32)
    mask_seed = h(parts.key + rnd + mu, 64)
    for kappa in range(0, 2**16 - params.l + 1, params.l):
        y = sampling.expand_mask(params, mask_seed, kappa)
        w = ring.matrix_product(a_hat, y)
        yield _challenged(params, mu, y, w)


def _respond(params: Params, parts: PrivateParts, attempt: Attempt) -> bytes | None:
    """Algorithm 7, lines 17 to 33."""
    gamma2 = params.gamma2
    z = list(map(ring.add, attempt.y, ring.scale(attempt.c, parts.s1)))
    r = list(map(ring.subtract, attempt.w, ring.scale(attempt.c, parts.s2)))
    r0 = [[low_bits(x, gamma2) for x in poly] for poly in r]
    if ring.norm(*z) >= params.gamma1 - params.beta or ring.norm(*r0) >= gamma2 - params.beta:
        return None
    # With a custom beta below tau * eta, c·s2 may jump the margin, so Round 2 checks the high bits.
    if params.beta < params.tau * params.eta and _w1(params, r) != _w1(params, attempt.w):
        return None
    ct0 = ring.scale(attempt.c, parts.t0)
    hint = [
        [make_hint(-x, y + x, gamma2) for x, y in zip(ct0[i], r[i], strict=True)]
        for i in range(params.k)
    ]
    if ring.norm(*ct0) >= gamma2 or sum(map(sum, hint)) > params.omega:
        return None
    return encoding.sig_encode(params, attempt.c_tilde, z, hint)


def sign_mu(params: Named, sk: bytes, mu: bytes, rnd: bytes | None = None) -> bytes:
    """Algorithm 7, ML-DSA.Sign_internal, from line 7 on.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        sk: The encoded private key.
        mu: The message representative, of 64 bytes.
        rnd: 32 random bytes. Without them, signing is deterministic.

    Returns:
        The signature.

    Raises:
        ValueError: If `sk`, `mu` or `rnd` has the wrong length.
        RuntimeError: If the mask counter runs out.
    """
    params = resolve(params)
    parts = encoding.sk_decode(params, sk)
    for attempt in attempts(params, sk, mu, rnd):
        if signature := _respond(params, parts, attempt):
            return signature
    raise RuntimeError("no attempt was accepted before the mask counter ran out")


def verify_mu(params: Named, pk: bytes, signature: bytes, mu: bytes) -> bool:
    """Algorithm 8, ML-DSA.Verify_internal, given mu.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        pk: The encoded public key.
        signature: The encoded signature.
        mu: The message representative, of 64 bytes.

    Returns:
        Whether the signature is valid.

    Raises:
        ValueError: If `pk` or `mu` has the wrong length.
    """
    params = resolve(params)
    _require_size("mu", mu, 64)
    rho, t1 = encoding.pk_decode(params, pk)
    try:
        c_tilde, z, hint = encoding.sig_decode(params, signature)
    except ValueError:
        return False
    if hint is None:
        return False
    az = ring.matrix_product(sampling.expand_a(params, rho), z)
    c = sampling.challenge(params, c_tilde)
    ct1 = ring.scale(c, [[x * 2**params.d for x in poly] for poly in t1])
    w_approx = map(ring.subtract, az, ct1)
    w1 = [
        [use_hint(bit, x, params.gamma2) for bit, x in zip(bits, poly, strict=True)]
        for bits, poly in zip(hint, w_approx, strict=True)
    ]
    expected = h(mu + encoding.w1_encode(params, w1), params.c_tilde_size)
    return ring.norm(*z) < params.gamma1 - params.beta and c_tilde == expected


def format_message(params: Named, message: bytes, context: bytes = b"") -> bytes:
    """Formats a message as Algorithms 2 and 3 do.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        message: The message.
        context: At most 255 bytes. Round 3 takes none.

    Returns:
        The standard's M'.

    Raises:
        ValueError: If the context is too long.
    """
    params = resolve(params)
    if len(context) > (0 if params.round3 else 255):
        raise ValueError(f"{params.name} takes no context of {len(context)} bytes")
    return message if params.round3 else bytes([0, len(context)]) + context + message


def format_prehashed(params: Named, digest: bytes, hash_name: str, context: bytes = b"") -> bytes:
    """Formats a digest as Algorithms 4 and 5 do.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        digest: The hash of the message.
        hash_name: hashlib's name for that hash.
        context: At most 255 bytes. Round 3 takes none.

    Returns:
        The standard's M'.

    Raises:
        ValueError: If the set or the hash has no such mode, or the digest or the context has the
            wrong length.
    """
    params = resolve(params)
    if params.round3 or hash_name not in _DIGEST_SIZES:
        raise ValueError(f"{params.name} has no pre-hash mode with {hash_name}")
    _require_size(f"a {hash_name} digest", digest, _DIGEST_SIZES[hash_name])
    oid = bytes([6, 9, 96, 134, 72, 1, 101, 3, 4, 2, 1 + list(_DIGEST_SIZES).index(hash_name)])
    return b"\1" + format_message(params, oid + digest, context)[1:]


def message_representative(params: Named, pk: bytes, formatted: bytes) -> bytes:
    """Hashes a formatted message with a public key.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        pk: The encoded public key.
        formatted: The standard's M'.

    Returns:
        mu.
    """
    params = resolve(params)
    return h(h(pk, params.tr_size) + formatted, 64)


def sign(
    params: Named, sk: bytes, message: bytes, context: bytes = b"", rnd: bytes | None = None
) -> bytes:
    """Algorithm 2, ML-DSA.Sign.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        sk: The encoded private key.
        message: The message.
        context: At most 255 bytes. Round 3 takes none.
        rnd: 32 random bytes. Without them, signing is deterministic.

    Returns:
        The signature.

    Raises:
        ValueError: If `sk`, `rnd` or the context has the wrong length.
    """
    params = resolve(params)
    mu = h(encoding.sk_decode(params, sk).tr + format_message(params, message, context), 64)
    return sign_mu(params, sk, mu, rnd)


def verify(
    params: Named, pk: bytes, signature: bytes, message: bytes, context: bytes = b""
) -> bool:
    """Algorithm 3, ML-DSA.Verify.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        pk: The encoded public key.
        signature: The encoded signature.
        message: The message.
        context: At most 255 bytes. Round 3 takes none.

    Returns:
        Whether the signature is valid.

    Raises:
        ValueError: If `pk` or the context has the wrong length.
    """
    params = resolve(params)
    mu = message_representative(params, pk, format_message(params, message, context))
    return verify_mu(params, pk, signature, mu)
