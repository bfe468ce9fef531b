"""What a signature that has failed seems to be. All of it is text: nothing here can accept."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .. import keys
from .._formats import algorithms, listing, pem, texts
from .._handles import verifying_key
from .._message import HASHES, MuHasher, is_round3, start_mu
from ..errors import InvalidSignature
from ..parameters import ParameterSet
from . import _notations
from ._messages import Message, finish
from ._opening import Key

# Each guess hashes the message again, so a failure is given fewer as the message grows.
_ALL_GUESSES_SIZE = 2**24
_ANY_GUESSES_SIZE = 2**30
_TEXT_SIZE = 2**21  # The guess about line endings holds the message in memory.
_USUAL_HASHES = ("sha512", "sha256")
_MAX_KEYS = 8

_CMS = "it is a CMS (PKCS#7) signature, which `openssl cms -verify` checks"
_SIGNED_MESSAGE = "it seems to be a signed message, as NIST's crypto_sign returns"
_LONG_WORD = re.compile(r"(?<![\w+/-])[\w+/-]{3000,}", re.ASCII)
_MEMBER_BEFORE = re.compile(r'"(\w{1,40})"\s*:\s*"\Z')
_SERVICE_PREFIX = re.compile(r"[a-z]{1,16}:v\d{1,9}:\Z")


class Mode(NamedTuple):
    context: bytes
    prehash: str | None


def of_failure(data: bytes, message: Message, trusted: list[Key], mode: Mode) -> str | None:
    signature, _ = _notations.decode(data)
    fitting = [key for key in trusted if _notations.fits(signature, key.algorithm)]
    if not fitting:
        return _of_size(data, signature)
    if not message.can_be_read or message.size is None or message.size > _ANY_GUESSES_SIZE:
        return None
    publics = [key.public for key in fitting if isinstance(key.public, keys.PublicKey)]
    if not publics or len(publics) > _MAX_KEYS:
        return None
    for cause, attempt in _guesses(signature, message, message.size, publics, mode):
        try:
            attempt()
        except InvalidSignature:
            continue
        return cause
    return None


def _of_size(data: bytes, signature: bytes) -> str | None:
    encodings = [signature]
    blocks = pem.blocks(texts.to_text(data))
    if blocks and (bare := texts.decode_bare(blocks[0].body)):
        encodings.append(bare[0])
    if any(start and start["pkcs7"] for start in map(listing.DER_START.match, encodings)):
        return _CMS
    if cause := of_wrapping(data):
        return cause
    if params := composite_half(signature):
        extra = len(signature) - params.signature_size
        return (
            f"it seems to be a composite signature with {params}, which needs its own key, "
            f"or else a signed message of {extra} bytes"
        )
    if cause := of_excess(signature):
        return cause
    if others := _notations.parameter_sets(signature):
        return f"it has the size for {' or '.join(others)}, another parameter set"
    if any(_is_well_formed(signature[-p.signature_size :], p) for p in algorithms.PARAMETER_SETS):
        return "it seems to be a signed message, or other data, with a signature at its end"
    return None


def of_wrapping(data: bytes) -> str | None:
    """Text that has a signature inside it."""
    text = texts.to_text(data).strip().replace("\\/", "/")
    if "pkcs7-signature" in text or "pkcs7-mime" in text:
        return _CMS
    for word in _LONG_WORD.finditer(text):
        decoded = texts.decode_bare(word[0])
        is_all = word[0] == text.strip("\"'").rstrip("=")
        if is_all or not decoded or not _is_whole(decoded[0]):
            continue
        before = text[max(0, word.start() - 80) : word.start()]
        member = _MEMBER_BEFORE.search(before)
        if member or text.startswith(("{", "[")):
            where = f'the value of "{member[1]}"' if member else "the signature in it"
            return f"it is a JSON reply, as a key service sends; save {where} alone"
        if text.startswith("eyJ") and before.endswith("."):
            return "it is a JWS or JWT, which a JOSE library checks"
        if prefix := _SERVICE_PREFIX.search(before):
            return f"it has a key service's prefix, {prefix[0]}; save only what follows that"
        return "it has a prefix or other text around it; save the hex or base64 alone"
    return None


def of_excess(signature: bytes) -> str | None:
    """A signature with more bytes after it."""
    for params in algorithms.PARAMETER_SETS:
        size = params.signature_size
        if len(signature) > size and _is_well_formed(signature[:size], params):
            if signature[size:] in (b"\n", b"\r\n"):
                return "a line ending was added to it"
            return f"{_SIGNED_MESSAGE}: the first {size} bytes alone are the signature"
    return None


def composite_half(signature: bytes) -> ParameterSet | None:
    """The set of the ML-DSA half, if this has the shape of a composite signature."""
    for params in {each.ml_dsa for each in _notations.composite_algorithms(signature)}:
        if _is_well_formed(signature[: params.signature_size], params):
            return params
    return None


def _is_whole(signature: bytes) -> bool:
    return bool(_notations.parameter_sets(signature) or composite_half(signature))


def _is_well_formed(signature: bytes, params: ParameterSet) -> bool:
    """The hint at a signature's end has so strict a form that other data does not pass for one."""
    from .. import reference  # Slow to import, and needed only after a failure.

    if len(signature) != params.signature_size or not signature[-1]:
        return False
    model = reference.PARAMETER_SETS[params.name]
    hint = signature[-params.omega - params.k :]
    return reference.encoding.hint_bit_unpack(model, hint) is not None


_Guesses = Iterator[tuple[str, Callable[[], None]]]


def _guesses(
    signature: bytes, message: Message, size: int, publics: list[keys.PublicKey], mode: Mode
) -> _Guesses:
    """Other ways in which one of these keys may have signed this message."""
    context, is_small = mode.context, size <= _ALL_GUESSES_SIZE
    standard = [public for public in publics if not is_round3(public.params)]
    by_mu = [each for public in publics for each in _other_mus(public, mode, is_small)]
    names = (HASHES if is_small else _USUAL_HASHES) if standard else ()
    hashers = {name: hashlib.new(name) for name in names}
    message.feed([*hashers.values(), *(hasher for _, _, hasher in by_mu)])

    for cause, public, mu in by_mu:
        yield cause, partial(public.verify_mu, signature, mu.digest())
    for name, hasher in hashers.items():
        digest = finish(hasher, name)
        for public in standard:
            yield (
                f"it is a pre-hashed (HashML-DSA) signature, which needs --prehash {name}",
                partial(public.verify_prehashed, signature, digest, name, context),
            )
            yield (
                f"the signer pre-hashed the file with {name} and signed that digest as the "
                "message, which is not HashML-DSA; verify the digest in place of the file",
                partial(public.verify, signature, digest, context),
            )
    if size <= _TEXT_SIZE and not mode.prehash:
        with_lf = b"".join(message.chunks()).replace(b"\r\n", b"\n")
        for public in publics:
            cause = "the file's line endings were changed after it was signed"
            yield cause, partial(public.verify, signature, with_lf, context)
            yield cause, partial(public.verify, signature, with_lf.replace(b"\n", b"\r\n"), context)


def _other_mus(
    public: keys.PublicKey, mode: Mode, is_small: bool
) -> Iterator[tuple[str, keys.PublicKey, MuHasher]]:
    params = public.params
    if not is_round3(params):
        yield (
            "the signer left out FIPS 204's two-byte prefix, as libraries from before the final "
            "standard and ML-DSA.Sign_internal do; the file must be signed again",
            public,
            start_mu(verifying_key(public), b""),
        )
    if mode.prehash:
        cause = "it is not pre-hashed, so leave out --prehash"
        yield cause, public, public.mu_hasher(mode.context)
    if mode.context and is_small:
        yield "it was made without a context", public, public.mu_hasher()
    for other in algorithms.PARAMETER_SETS if is_small else ():
        if other is not params and other.signature_size == params.signature_size:
            twin = keys.PublicKey.from_bytes(other, public.to_bytes())
            yield f"it was made with {other}, another parameter set", twin, twin.mu_hasher()
