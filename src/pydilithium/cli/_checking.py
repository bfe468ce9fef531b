"""Which trusted key made a signature. Nothing else in the command can accept one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from .. import composite, keys
from .._formats.composites import Composite
from ..errors import InvalidSignature
from ._messages import Message
from ._opening import Key

Mode = tuple[bytes, str | None]  # The context and the pre-hash.

_MAX_CLASSICAL_SIZE = 512  # RSA-4096.
_MAX_EXPANDED = 16  # A key that has verified keeps some 70 KB, so more are not kept expanded.

_Public = TypeVar("_Public", keys.PublicKey, composite.PublicKey)


def fitting(signature: bytes, trusted: list[Key]) -> list[Key]:
    """The keys that the signature's length does not rule out."""

    def fits(key: Key) -> bool:
        if isinstance(key.algorithm, Composite):
            return 0 < len(signature) - key.algorithm.ml_dsa.signature_size <= _MAX_CLASSICAL_SIZE
        return len(signature) == key.algorithm.signature_size

    return list(filter(fits, trusted))


def signer(message: Message, signature: bytes, trusted: list[Key], mode: Mode) -> Key:
    """Raises InvalidSignature if there is none."""
    # If none fits, the first still reads the message, so that a missing one is an error.
    for key, attempt in _attempts(
        message, signature, fitting(signature, trusted) or trusted[:1], mode
    ):
        try:
            attempt()
        except InvalidSignature:
            if len(trusted) == 1:
                raise
        else:
            return key
    raise InvalidSignature(f"the signature is by none of the keyring's {len(trusted)} keys")


def _attempts(
    message: Message, signature: bytes, candidates: list[Key], mode: Mode
) -> Iterator[tuple[Key, Callable[[], None]]]:
    """One reading of the message serves all the plain keys. Each composite takes its own."""
    context, hash_name = mode

    def verifier(public: _Public) -> _Public:
        return public if len(candidates) <= _MAX_EXPANDED else _copy(public)

    plain = [(key, key.public) for key in candidates if isinstance(key.public, keys.PublicKey)]
    if plain and hash_name:
        digest = message.digest(hash_name)
        for key, public in plain:
            yield (
                key,
                partial(verifier(public).verify_prehashed, signature, digest, hash_name, context),
            )
    elif plain:
        hashers = [public.mu_hasher(context) for _, public in plain]
        message.feed(hashers)
        for (key, public), hasher in zip(plain, hashers, strict=True):
            yield key, partial(verifier(public).verify_mu, signature, hasher.digest())
    for key in candidates:
        if not isinstance(key.public, keys.PublicKey):
            verify = verifier(key.public).verify_stream
            yield key, partial(verify, signature, message.chunks(), context)


def _copy(public: _Public) -> _Public:
    if isinstance(public, keys.PublicKey):
        return public.from_bytes(public.params, public.to_bytes())
    return public.from_bytes(public.algorithm, public.to_bytes())
