"""Why a signature failed, as far as a verification or a format's own marker shows it.

All of it is text: nothing here can accept.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from .. import keys
from .._formats import algorithms, listing, texts
from .._handles import verifying_key
from .._message import HASHES, MuHasher, is_round3, start_mu
from ..errors import InvalidSignature
from . import _checking, _notations, _shapes
from ._checking import Mode
from ._messages import Message, finish
from ._opening import Algorithm, Key

# Each guess hashes the message again, so a failure is given fewer as the message grows.
_ALL_GUESSES_SIZE = 2**24
_ANY_GUESSES_SIZE = 2**30
_TEXT_SIZE = 2**21  # The guess about line endings holds the message in memory.
_USUAL_HASHES = ("sha512", "sha256")
_MAX_KEYS = 8
_MAX_PLACES = 4  # Of well-formed signatures in one file.

_CMS = "it is CMS (PKCS#7), which only CMS software checks"
_OPENPGP = "it is an OpenPGP signature, which only OpenPGP software checks"
_OPENSSH = "it is an OpenSSH signature, which `ssh-keygen -Y verify` checks"
_TEXT_MARKERS = {
    r"-----BEGIN (?:CMS|PKCS7)-----|application/(?:x-)?pkcs7-(?:signature|mime)": _CMS,
    r"-----BEGIN PGP (?:SIGNATURE|SIGNED MESSAGE)-----": _OPENPGP,
    r"-----BEGIN SSH SIGNATURE-----": _OPENSSH,
    r"\A\s*+eyJ[\w-]++\.[\w-]*+\.[\w-]++\s*+\Z": "it is a JWS or JWT, which a JOSE library checks",
}
_PACKET = rb"(?:\xc2(?:[\0-\xbf]|[\xc0-\xdf].|\xff\0\0..)|\x88.|\x89..)"  # Its tag and length.
_BINARY_MARKERS = {
    rb"SSHSIG": _OPENSSH,
    # A signature packet's version, type, algorithm and hash.
    _PACKET + rb"[\4\6][\0\1][\1-\x24][\1-\x0e]\0": _OPENPGP,
    # COSE_Sign1, tagged or not, whose protected header opens with an ML-DSA algorithm.
    rb"\xd2?\x84(?:[\x44-\x57]|\x58.|\x59..)[\xa1-\xa9]\x01\x38[\x2f-\x31]": (
        "it is a COSE message, which a COSE library checks"
    ),
}
_LONG_WORD = re.compile(r"(?<![\w+/-])[\w+/-]{3000,}=*", re.ASCII)
_MEMBER_BEFORE = re.compile(r'"(\w{1,40})"\s*:\s*"[^"]*\Z')

_Place = tuple[bytes, str]  # What has the form of a signature, and where in its file that is.


def of_format(data: bytes) -> str | None:
    """The format that holds more than a signature, if the file has its marker."""
    text, decoded = texts.to_text(data), _notations.decode(data)[0]
    if _shapes.is_signature(decoded):  # Its first bytes are random, and could be any marker.
        return None
    if (start := listing.DER_START.match(decoded)) and start["pkcs7"]:
        return _CMS
    causes = [cause for marker, cause in _TEXT_MARKERS.items() if re.search(marker, text)]
    causes += [cause for mark, cause in _BINARY_MARKERS.items() if re.match(mark, decoded, re.S)]
    return next(iter(causes), None)


def without_key(data: bytes) -> str | None:
    if next(_places(data, algorithms.PARAMETER_SETS), None):
        return "a part of it has the form of a signature; given the key, verify says which part"
    return None


def of_failure(data: bytes, message: Message, trusted: list[Key], mode: Mode) -> str | None:
    signature, _ = _notations.decode(data)
    fitting = _checking.fitting(signature, trusted)
    if message.can_be_read and message.size is not None and message.size <= _ANY_GUESSES_SIZE:
        if cause := _search(data, message, trusted, mode):
            return cause
        publics = [key.public for key in fitting if isinstance(key.public, keys.PublicKey)]
        if 0 < len(publics) <= _MAX_KEYS:
            for cause, attempt in _guesses(signature, message, message.size, publics, mode):
                with suppress(InvalidSignature):
                    attempt()
                    return cause
    if fitting:
        return None
    if others := " or ".join(map(str, _shapes.parameter_sets(signature))):
        return f"it has the size for {others}, another parameter set"
    if params := _shapes.composite_half(signature):
        return f"it has the size for a composite signature with {params}"
    return None


def _search(data: bytes, message: Message, trusted: list[Key], mode: Mode) -> str | None:
    """A valid signature inside other data."""
    places = _places(data, list(dict.fromkeys(key.algorithm for key in trusted)))
    for signature, place in islice(places, _MAX_PLACES):
        if not 0 < len(candidates := _checking.fitting(signature, trusted)) <= _MAX_KEYS:
            continue
        with suppress(InvalidSignature):
            _checking.signer(message, signature, candidates, mode)
            if _is_signed_message(data, signature, message):
                place += ", which are the message: a signed message, as NIST's crypto_sign returns"
            return f"it holds a valid signature {place}; save the signature alone"
    return None


def _is_signed_message(data: bytes, signature: bytes, message: Message) -> bool:
    whole = _notations.decode(data)[0]
    if len(whole) - len(signature) != message.size:
        return False
    return whole == signature + b"".join(message.chunks())


def _places(data: bytes, sought: Sequence[Algorithm]) -> Iterator[_Place]:
    for content, where in _contents(data):
        for algorithm in sought:
            for start, end in _shapes.spans(content, algorithm):
                parts = [where, _before(start), _after(content[end:])]
                if place := ", ".join(filter(None, parts)):
                    yield content[start:end], place


def _contents(data: bytes) -> Iterator[tuple[bytes, str]]:
    """The file's bytes, and those of each long run of hex or base64 in it, with where that is."""
    whole, notation = _notations.decode(data)
    yield whole, ""
    text = texts.to_text(data).strip().replace("\\/", "/") if notation == "raw" else ""
    for word in _LONG_WORD.finditer(text):
        if decoded := texts.decode_bare(word[0]):
            member = _MEMBER_BEFORE.search(text, max(0, word.start() - 80), word.start())
            where = f'in the JSON member "{member[1]}"' if member else "in other text"
            prefix = f", after a prefix of {word.start()} characters" if word.start() else ""
            yield decoded[0], f"as {decoded[1]} {where}{'' if member else prefix}"


def _before(size: int) -> str:
    return f"after a prefix of {_bytes(size)}" if size else ""


def _after(rest: bytes) -> str:
    if rest in (b"\n", b"\r\n"):
        return "followed by a line ending"
    kind = "" if any(rest) else " of zero padding"
    return f"followed by {_bytes(len(rest))}{kind}" if rest else ""


def _bytes(size: int) -> str:
    return "1 byte" if size == 1 else f"{size} bytes"


_Guesses = Iterator[tuple[str, Callable[[], None]]]


def _guesses(
    signature: bytes, message: Message, size: int, publics: list[keys.PublicKey], mode: Mode
) -> _Guesses:
    """Other ways in which one of these keys may have signed this message."""
    (context, prehash), is_small = mode, size <= _ALL_GUESSES_SIZE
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
    if size <= _TEXT_SIZE and not prehash:
        with_lf = b"".join(message.chunks()).replace(b"\r\n", b"\n")
        for public in publics:
            for name, text in ("LF", with_lf), ("CRLF", with_lf.replace(b"\n", b"\r\n")):
                cause = f"it is valid once the file's line endings are changed to {name}"
                yield cause, partial(public.verify, signature, text, context)


def _other_mus(
    public: keys.PublicKey, mode: Mode, is_small: bool
) -> Iterator[tuple[str, keys.PublicKey, MuHasher]]:
    params, (context, prehash) = public.params, mode
    if not is_round3(params):
        yield (
            "the signer left out FIPS 204's two-byte prefix, as libraries from before the final "
            "standard and ML-DSA.Sign_internal do; the file must be signed again",
            public,
            start_mu(verifying_key(public), b""),
        )
    if prehash:
        cause = "it is not pre-hashed, so leave out --prehash"
        yield cause, public, public.mu_hasher(context)
    if context and is_small:
        yield "it was made without a context", public, public.mu_hasher()
    for other in algorithms.PARAMETER_SETS if is_small else ():
        if other is not params and other.signature_size == params.signature_size:
            twin = keys.PublicKey.from_bytes(other, public.to_bytes())
            yield f"it was made with {other}, another parameter set", twin, twin.mu_hasher()
