"""One pass from a file to its entries, in order. It chooses nothing, and drops nothing silently."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping

from .._native import byte_view
from .._types import KeyData
from ..errors import InvalidKey
from . import der, jwk, pem, pkcs7, pkcs8, raw, spki, texts, x509
from .algorithms import SUPPORTED, OtherAlgorithm
from .records import AskPassword, Entry, Kind, Locked

MAX_SIZE = 2**20
MAX_SET_SIZE = 2**24  # Over 4,000 keys of any parameter set.
_MIN_BARE_SIZE = 16  # A binary seed may look like a comment and then a few digits.

# How each structure opens, down to its second or third tag. No text starts so, and only one raw
# key in 2^28, so a damaged file is not taken for either.
_LONG = rb"(?:\x80|\x81.|\x82..|\x83...|\x84....)"
_LENGTH = rb"(?:[\0-\x7f]|%b)" % _LONG
DER_START = re.compile(
    rb"""\x30(?:
        %(any)b(?: (?P<pkcs7>\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07)
                 | (?P<pkcs12>\x02\x01\x03\x30)
                 | \x02\x01[\0-\2][\x02\x04\x30] | \x30.\x06[\x03-\x0c][\x2a\x2b\x60] )
      | %(long)b(?: \x30%(any)b[\x02\x06\x30\xa0] | \x02%(long)b\0 )
    )"""
    % {b"any": _LENGTH, b"long": _LONG},
    re.DOTALL | re.VERBOSE,
)
_JOINED_DER = re.compile(rb"-----\s*+(?=%b)" % DER_START.pattern, DER_START.flags)
_ENCRYPTED_SHAPE = bytes((der.SEQUENCE, der.OCTETS))
_SIGNED_SHAPE = bytes((der.SEQUENCE, der.SEQUENCE, der.BITS))
_FOREIGN_SHAPES = [
    (rb"\x02{9}\x30?", Kind.PRIVATE, "an RSA private key"),
    (rb"\x02{6}", Kind.PRIVATE, "a DSA private key"),
    (rb"\x02\x04\xa0?\xa1?", Kind.PRIVATE, "an elliptic-curve private key"),
    (rb"\x02\x02", Kind.PUBLIC, "an RSA public key"),
]

# What a block claims to be, by the end of its label. Its content decides, if that can be read.
_LABELS = {
    "ENCRYPTED PRIVATE KEY": Kind.ENCRYPTED,
    "PRIVATE KEY": Kind.PRIVATE,
    "PUBLIC KEY": Kind.PUBLIC,
    "CERTIFICATE": Kind.CERTIFICATE,
    "CERTIFICATE REQUEST": Kind.REQUEST,
    "PKCS12": Kind.BUNDLE,
    **dict.fromkeys(("PKCS7", "SIGNED DATA", "CMS"), Kind.CHAIN),
}
_LABEL_END = re.compile(f"({'|'.join(_LABELS)})(?: BLOCK)?$")
_FOREIGN_LABELS = {
    **dict.fromkeys(("RSA", "DSA", "EC", "SSH2", "PUTTY"), SUPPORTED),
    "OPENSSH": raw.OPENSSH,
    "PGP": raw.OPENPGP,
}
_PKCS8_CONVERSION = (
    "convert it with `openssl pkcs8 -topk8 -v2 aes-256-cbc -in OLD -out NEW`, "
    "adding -provider legacy -provider default for single DES, RC2 or RC4"
)
_SIGN_OF_A_KEY = re.compile('"kty"|"keys"|"priv"|-----BEGIN')
_COMMENTED_OUT = "no key found but one that is commented out"


def entries(data: KeyData, limit: int = MAX_SIZE, what: str = "a key") -> Iterator[Entry]:
    """There is at least one, unless the data is an empty JSON Web Key set."""
    if not isinstance(data, (bytes, str)):
        if isinstance(data, Mapping):
            return jwk.entries(data)
        is_file = hasattr(data, "read") and not hasattr(data, "__len__")  # A mapped one is data.
        if is_file or isinstance(data, os.PathLike):
            raise TypeError("data must be a key file's contents, not a path or an open file")
        with byte_view(data, "data") as view:
            data = view[: limit + 1].tobytes()
    if len(data) > limit:
        raise InvalidKey(f"the data is over {limit >> 20} MiB, which is too large to be {what}")
    return iter(_from_file(data))


def inside(locked: Locked, ask: AskPassword) -> list[Entry]:
    """The keys or certificates that a password opens."""
    found = [_from_structure(data, Kind.UNREADABLE, "DER", "") for data in locked.open(ask)]
    if any(entry.kind is Kind.ENCRYPTED for entry in found):
        raise InvalidKey("the key is encrypted twice")
    return found


def attached(entry: Entry) -> list[Entry]:
    """The certificates that a JSON Web Key carries, as far as they can be read."""
    try:
        chain = jwk.certificates(entry.members)
    except InvalidKey:
        return []
    found = (_from_structure(each, Kind.UNREADABLE, "JWK", entry.place) for each in chain)
    return [each for each in found if each.certificate]


def _from_file(content: bytes | str, wrapping: str = "") -> Iterable[Entry]:
    # DER comes first, so that PEM text inside a certificate is never taken for the key.
    if isinstance(content, bytes) and DER_START.match(content):
        return _from_der(content, Kind.UNREADABLE, f"{wrapping}DER", "")
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if members := jwk.lone_key(data):
        return jwk.entries(members)
    if lone := pem.lone_block(data):
        return _from_der(lone[1], _LABELS[lone[0]], f"{wrapping}PEM", "")
    return _from_text(data, texts.to_text(content), wrapping)


def _from_unmarked(data: bytes, text: str, wrapping: str) -> Iterable[Entry]:
    # Hex is never taken as binary: 32 digits are half a seed, not a whole one.
    bare = None if wrapping else texts.decode_bare(texts.without_comments(text))
    if bare and len(bare[0]) >= _MIN_BARE_SIZE:
        return _from_file(bare[0], f"{bare[1]} of ")
    kind, cause = raw.describe(data, text)
    notation = f"raw, as {wrapping.removesuffix(' of ') or 'binary'}"
    return [Entry(kind, notation, "", InvalidKey(f"no key found: {cause}"), data)]


def _has_json(text: str) -> bool:
    """PEM in a JSON Web Key's member is not its key; PEM in any other JSON is."""
    return "{" in text and ('"kty"' in text or ('"keys"' in text and "-----BEGIN" not in text))


def _from_text(data: bytes, text: str, wrapping: str) -> Iterator[Entry]:
    scanner, objects = pem.Scanner(text), jwk.Text(text) if _has_json(text) else None
    blocks = documents = 0
    for found in scanner:
        if isinstance(found, pem.Block):
            blocks += 1
            yield from _from_block(found, f"{wrapping}PEM", f"PEM block {blocks}")
        elif objects:
            documents += 1
            try:
                document, scanner.position = objects.object_at(found)
            except InvalidKey as error:
                yield Entry(Kind.UNREADABLE, "JWK", "", error)
                break
            place = f"JSON object {documents}"
            if _SIGN_OF_A_KEY.search(text, found, scanner.position):
                yield from jwk.entries(document, place)
            else:
                yield Entry(Kind.OTHER, "JSON", place, OtherAlgorithm(jwk.NOT_A_KEY))
    if not (blocks or documents):
        yield from _from_unmarked(data, text, wrapping)
    elif joined := _JOINED_DER.search(data):  # As after `cat ca.crt key.der`.
        yield from _from_der(data[joined.end() :], Kind.UNREADABLE, "DER", "the DER after the text")


def _from_block(block: pem.Block, notation: str, place: str) -> list[Entry]:
    label, ending = block.label, _LABEL_END.search(block.label)
    kind = _LABELS[ending[1]] if ending else Kind.OTHER
    if block.is_comment:
        # A leaf that is commented out is still listed, or its issuer would take its place.
        comment = Entry(Kind.COMMENT, notation, place, InvalidKey(_COMMENTED_OUT))
        chain = _decoded(block, kind, "", "") if kind in (Kind.CERTIFICATE, Kind.CHAIN) else []
        return [comment._replace(certificate=each.certificate) for each in chain or [comment]]
    error: InvalidKey
    if kind is Kind.OTHER:
        error = OtherAlgorithm(f"found a PEM block labelled {label}, but no key or certificate")
    elif advice := _FOREIGN_LABELS.get(label.partition(" ")[0]):
        error = OtherAlgorithm(f"this PEM block is labelled {label}; {advice}")
    elif ":" in block.body and "DEK-Info" in block.body:
        kind = Kind.ENCRYPTED
        error = InvalidKey(
            "this is an old-style encrypted PEM, with Proc-Type and DEK-Info headers; "
            f"{_PKCS8_CONVERSION}"
        )
    else:
        return _decoded(block, kind, notation, place)
    return [Entry(kind, notation, place, error)]


def _decoded(block: pem.Block, kind: Kind, notation: str, place: str) -> list[Entry]:
    try:
        data = block.decode()
        if block.label.startswith("TRUSTED"):  # OpenSSL puts its trust settings after the DER.
            data = data.removesuffix(der.split(data)[2])
    except InvalidKey as error:
        return [Entry(kind, notation, place, error)]
    return _from_der(data, kind, notation, place)


def _from_der(data: bytes, kind: Kind, notation: str, place: str) -> list[Entry]:
    """`kind` is what the data is taken for if it cannot be read."""
    if record := spki.recognise(data):
        return [Entry(Kind.PUBLIC, notation, place, record, data)]
    start = DER_START.match(data)
    if not (start and start.lastgroup):
        return [_from_structure(data, kind, notation, place)]
    kind = Kind.CHAIN if start["pkcs7"] else Kind.BUNDLE
    try:
        if kind is Kind.BUNDLE:
            from . import pkcs12

            return [Entry(kind, notation, place, pkcs12.Bundle(data), data)]
        chain = [_from_structure(each, kind, notation, place) for each in pkcs7.certificates(data)]
    except InvalidKey as error:
        return [Entry(kind, notation, place, error, data)]
    return [each._replace(kind=kind) if each.certificate else each for each in chain]


def _from_structure(data: bytes, kind: Kind, notation: str, place: str) -> Entry:
    """Tells keys and certificates apart by the tags of their fields."""
    certificate = None
    try:
        tag, content, rest = der.split(data)
        tags, fields = der.fields(content) if tag == der.SEQUENCE else (b"", [])
        if tags == spki.SHAPE:
            kind = Kind.PUBLIC
        elif pkcs8.SHAPE.fullmatch(tags):
            kind = Kind.PRIVATE
            der.check_end(rest)
            return Entry(kind, notation, place, pkcs8.read(tags, fields), data)
        elif tags == _ENCRYPTED_SHAPE:
            from .encryption import Encrypted

            kind = Kind.ENCRYPTED
            der.check_end(rest)
            locked = Encrypted(fields[0], fields[1], "key", _PKCS8_CONVERSION)
            return Entry(kind, notation, place, locked, data)
        elif tags == _SIGNED_SHAPE:
            certificate, key_info = x509.read(fields)
            kind = Kind.CERTIFICATE if certificate else Kind.REQUEST
            fields = der.expect(key_info, f"key in the {kind}", *spki.SHAPE)
        else:
            for shape, foreign, name in _FOREIGN_SHAPES:
                if re.fullmatch(shape, tags):
                    kind = foreign
                    raise OtherAlgorithm(f"this is {name}; {SUPPORTED}")
            raise InvalidKey("the DER is not a PKCS#8 private key, a public key or a certificate")
        der.check_end(rest)
        return Entry(kind, notation, place, spki.read(*fields), data, certificate)
    except InvalidKey as error:
        return Entry(kind, notation, place, error, data, certificate)
