"""From what the caller signs to the standard's M' and mu: contexts, pre-hashes and streams."""

from __future__ import annotations

from collections.abc import Iterator

from ._native import MU_SIZE, PARAMETERS, VerifyingKey, byte_view, copy_bytes, exact_bytes
from ._quoting import quoted
from ._types import Any, Buffer, Source
from .errors import WeakHashWarning
from .parameters import ParameterSet

NO_CONTEXT = b""
_MAX_CONTEXT_SIZE = 255
_READ_SIZE = 2**18
_ROUND3 = frozenset(name for name, native in PARAMETERS.items() if native.round3)

# hashlib's name: the last arc of the OID 2.16.840.1.101.3.4.2, and the digest's size.
HASHES = {
    "sha224": (4, 28),
    "sha256": (1, 32),
    "sha384": (2, 48),
    "sha512": (3, 64),
    "sha512_224": (5, 28),
    "sha512_256": (6, 32),
    "sha3_224": (7, 28),
    "sha3_256": (8, 32),
    "sha3_384": (9, 48),
    "sha3_512": (10, 64),
    "shake_128": (11, 32),
    "shake_256": (12, 64),
}
_HASH_OID_START = bytes.fromhex("06096086480165030402")


def is_round3(params: ParameterSet) -> bool:
    return params.name in _ROUND3


def context_bytes(context: Buffer | None) -> bytes:
    return NO_CONTEXT if context is None else copy_bytes(context, "context")


def prefix_for(params: ParameterSet, context: Buffer | None, *, prehashed: bool = False) -> bytes:
    """What comes before the message in M'."""
    context = context_bytes(context)
    if is_round3(params):
        if context or prehashed:
            feature = "pre-hash mode" if prehashed else "context string"
            raise ValueError(f"{params} has no {feature}; only ML-DSA does")
        return b""
    if len(context) > _MAX_CONTEXT_SIZE:
        raise ValueError(f"context must be at most {_MAX_CONTEXT_SIZE} bytes, not {len(context)}")
    return bytes((prehashed, len(context))) + context


def labelled_digest(digest: Buffer, hash_name: str) -> bytes:
    """What HashML-DSA signs in place of the message: the hash's OID, then the digest."""
    if not isinstance(hash_name, str):
        raise TypeError(f"hash_name must be str, not {type(hash_name).__name__}")
    if hash_name.lower() not in HASHES:
        raise ValueError(f"unknown hash {quoted(hash_name)}; choose from {', '.join(HASHES)}")
    arc, size = HASHES[hash_name.lower()]
    return _HASH_OID_START + bytes((arc,)) + exact_bytes(digest, size, f"a {hash_name} digest")


def warn_if_weak(params: ParameterSet, hash_name: str) -> None:
    strength = 4 * HASHES[hash_name.lower()][1]
    if strength < params.collision_strength:
        import warnings

        warnings.warn(
            f"{hash_name} gives {strength} bits of collision strength, and {params} is meant to "
            f"give {params.collision_strength}",
            WeakHashWarning,
            stacklevel=3,
        )


class MuHasher:
    """Computes μ for `sign_mu` and `verify_mu` in pieces, in the manner of hashlib.

    μ is the 64-byte digest of a public key, a context and a message that ML-DSA really signs.
    `PublicKey.mu_hasher` makes a `MuHasher`; calling the class is a `TypeError`.
    """

    __slots__ = ("_shake",)
    _shake: Any

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("use PublicKey.mu_hasher to make a MuHasher")

    def update(self, data: Buffer) -> None:
        """Adds the next piece of the message.

        Args:
            data: Any buffer of bytes.

        Raises:
            TypeError: `data` is text, or a buffer of objects or pointers.
        """
        self._shake.update(byte_view(data, "data"))

    def copy(self) -> MuHasher:
        """Copies the state, so that messages with a common start hash it once.

        Returns:
            An independent hasher that has had the same data.
        """
        twin = object.__new__(MuHasher)
        twin._shake = self._shake.copy()
        return twin

    def digest(self) -> bytes:
        """Computes μ for the data so far. More data may follow.

        Returns:
            The 64 bytes of μ.
        """
        mu: bytes = self._shake.digest(MU_SIZE)
        return mu


def start_mu(key: VerifyingKey, prefix: bytes) -> MuHasher:
    from hashlib import shake_256  # Loading OpenSSL would double the time of an import.

    tr = shake_256(key.encoded).digest(PARAMETERS[key.suite.name].tr_bytes)
    hasher = object.__new__(MuHasher)
    hasher._shake = shake_256(tr + prefix)
    return hasher


def _position(file: Any) -> int:
    """0 for a stream that cannot be rewound. Before Python 3.13, an mmap has no `seekable`."""
    try:
        return int(file.tell()) if not hasattr(file, "seekable") or file.seekable() else 0
    except (AttributeError, OSError):
        return 0


class FileAtEnd(ValueError):
    """A file is not empty, but has nothing left to read."""


def file_chunks(file: Any) -> Iterator[bytes]:
    """The rest of a file."""
    start, has_data = _position(file), False
    while chunk := file.read(_READ_SIZE):
        has_data = True
        yield chunk
    if chunk is None:  # Not the end: signing now would sign part of the stream.
        raise BlockingIOError("source is non-blocking and has no data ready")
    yield chunk  # Empty, but it shows whether an empty file is binary.
    if start and not has_data:  # The empty message's signature would pass for every such file.
        raise FileAtEnd(f"source stands at its end, at byte {start}; rewind it with seek(0)")


def _chunks(source: Source) -> Iterator[Buffer]:
    if hasattr(source, "read"):
        yield from file_chunks(source)
    elif isinstance(source, str | bytes | bytearray | memoryview) or not hasattr(
        source, "__iter__"
    ):
        raise TypeError(
            f"source must be a binary file or an iterable of chunks, not {type(source).__name__}"
        )
    else:
        yield from source


def absorb(hasher: Any, source: Source) -> None:
    """Feeds a whole stream to one of hashlib's objects."""
    for chunk in _chunks(source):
        if isinstance(chunk, str):
            raise TypeError("source gave str, not bytes; open files in binary mode")
        hasher.update(byte_view(chunk, "each chunk of source"))


def digest_stream(hasher: MuHasher, source: Source) -> bytes:
    absorb(hasher._shake, source)
    return hasher.digest()
