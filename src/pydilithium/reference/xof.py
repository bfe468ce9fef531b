"""Byte streams: SHAKE from hashlib, and AES-256-CTR (FIPS 197) for Round 3's variants."""

import hashlib
from collections.abc import Iterator
from functools import reduce
from itertools import count
from operator import xor


def h(data: bytes, length: int) -> bytes:
    """The standard's H, which is SHAKE256.

    Args:
        data: The input.
        length: The bytes of output.

    Returns:
        The output.
    """
    return hashlib.shake_256(data).digest(length)


def shake_stream(bits: int, seed: bytes) -> Iterator[int]:
    """SHAKE as a stream.

    Args:
        bits: 128 or 256.
        seed: The input.

    Yields:
        The output, a byte at a time.
    """
    shake = {128: hashlib.shake_128, 256: hashlib.shake_256}[bits](seed)
    for start in count(0, 1024):
        yield from shake.digest(start + 1024)[start:]


def _double(x: int) -> int:
    """Times 2 in GF(2^8)."""
    return 2 * x ^ (0x11B if x >= 0x80 else 0)


def _s_box() -> list[int]:
    powers = [1]  # Of 3, which generates the multiplicative group.
    for _ in range(254):
        powers.append(powers[-1] ^ _double(powers[-1]))
    inverse = {0: 0} | {x: powers[-i] for i, x in enumerate(powers)}

    def rotated(x: int, n: int) -> int:
        return (x << n | x >> (8 - n)) % 256

    return [reduce(xor, (rotated(inverse[x], n) for n in range(5)), 0x63) for x in range(256)]


_S_BOX = _s_box()


def _round_keys(key: bytes) -> list[list[int]]:
    w = list(key)
    while len(w) < 15 * 16:
        word = w[-4:]
        if len(w) % 32 == 0:
            word = [_S_BOX[x] for x in word[1:] + word[:1]]
            word[0] ^= 2 ** (len(w) // 32 - 1)
        elif len(w) % 32 == 16:
            word = [_S_BOX[x] for x in word]
        w += list(map(xor, word, w[-32:-28]))
    return [w[i : i + 16] for i in range(0, len(w), 16)]


def _mix_column(a: list[int]) -> list[int]:
    return [_double(a[r] ^ a[r - 3]) ^ a[r - 3] ^ a[r - 2] ^ a[r - 1] for r in range(4)]


def _encrypt(round_keys: list[list[int]], block: bytes) -> list[int]:
    state = list(map(xor, block, round_keys[0]))
    for number, round_key in enumerate(round_keys[1:], 1):
        columns = [[_S_BOX[state[4 * ((c + r) % 4) + r]] for r in range(4)] for c in range(4)]
        if number < 14:
            columns = [_mix_column(column) for column in columns]
        state = list(map(xor, (x for column in columns for x in column), round_key))
    return state


def aes_stream(key: bytes, nonce: int, first_block: int = 0) -> Iterator[int]:
    """AES-256-CTR as Round 3.1 uses it.

    Args:
        key: 32 bytes.
        nonce: The number at the start of each counter block.
        first_block: Where the counter starts.

    Yields:
        The keystream, a byte at a time.
    """
    round_keys = _round_keys(key)
    for block in count(first_block):
        yield from _encrypt(round_keys, nonce.to_bytes(12, "little") + block.to_bytes(4, "big"))
