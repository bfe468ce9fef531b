"""PKCS#8 private keys: the three forms of RFC 9881, and the layouts that came before it."""

from __future__ import annotations

import re

from .._message import is_round3
from .._types import Buffer
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import algorithms, der, pem, spki
from .composites import Composite
from .records import PrivateRecord, password_bytes

FORMS = ("seed", "expanded", "both")
SHAPE = re.compile(rb"\x02\x30\x04\xa0?\x81?")  # Attributes and a public key are optional.

_SEED, _PUBLIC_KEY = 0x80, 0x81
_BOTH_SHAPE = b"\x04\x04"
_PARTS_SHAPE = re.compile(rb"\x02\x03{6,7}")  # Bouncy Castle's rho, K, tr, s1, s2, t0 and t1.
_ROUND_3_0_EXTRA_BYTES = 16  # Its tr has 48 bytes.


def to_der(
    params: ParameterSet,
    seed: bytes | None,
    expanded: bytes | None,
    password: Buffer | str | None,
    prehash: str | None = None,
) -> bytes:
    """The form is that of the parts that are given."""
    if seed and expanded:
        field = der.encode(der.SEQUENCE, *(der.encode(der.OCTETS, x) for x in (seed, expanded)))
    else:
        field = der.encode(_SEED, seed) if seed else der.encode(der.OCTETS, expanded or b"")
    return wrap(params, field, password, prehash)


def wrap(
    params: ParameterSet | Composite,
    field: bytes,
    password: Buffer | str | None,
    prehash: str | None = None,
) -> bytes:
    algorithm = algorithms.identifier(params, prehash)
    info = der.encode(der.SEQUENCE, der.encode_integer(0), algorithm, der.encode(der.OCTETS, field))
    if password is None:
        return info
    from . import encryption

    return encryption.encrypt(info, password_bytes(password))


def to_pem(info: bytes, *, encrypted: bool) -> bytes:
    return pem.armour("ENCRYPTED PRIVATE KEY" if encrypted else "PRIVATE KEY", info)


def read(tags: bytes, fields: list[bytes]) -> PrivateRecord:
    """The key in a PrivateKeyInfo, whose tags have `SHAPE`."""
    if fields[0] not in (b"\0", b"\1"):
        raise InvalidKey("unknown PKCS#8 version; only versions 1 and 2 exist")
    params, prehash = algorithms.identify(fields[1])
    record = _from_field(params, fields[2])
    if tags[-1] == _PUBLIC_KEY:
        record = record._replace(
            layout=f"{record.layout}, public key attached",
            public_keys=(*record.public_keys, spki.from_bits(params, fields[-1])),
        )
    return record._replace(prehash=prehash) if prehash else record


def _from_field(params: ParameterSet | Composite, field: bytes) -> PrivateRecord:
    if isinstance(params, Composite):
        return PrivateRecord(params, "seed, then classical key", seed=field)
    # No tagged layout has the length of a bare one, so the length decides, whatever the content.
    if len(field) in _bare_sizes(params):
        record = from_bare(params, field)
        return record._replace(layout=f"bare {record.layout}")
    try:
        (tag,), (content,) = der.fields(field)
        tags, parts = der.fields(content) if tag == der.SEQUENCE else (b"", [])
    except ValueError:
        raise _unknown_layout(params, len(field)) from None
    if tag == _SEED:
        return PrivateRecord(params, "seed", seed=content)
    if tag == der.OCTETS:
        return from_bare(params, content)
    if tags == _BOTH_SHAPE:
        return PrivateRecord(params, "both", parts[0], parts[1])
    if _PARTS_SHAPE.fullmatch(tags):
        return _from_parts(params, *parts)
    raise _unknown_layout(params, len(field))


def _bare_sizes(params: ParameterSet) -> tuple[int, int, int]:
    size = params.private_key_size
    return params.seed_size, size, size + params.public_key_size


def from_bare(params: ParameterSet, data: bytes) -> PrivateRecord:
    if len(data) not in _bare_sizes(params):
        raise _unknown_layout(params, len(data))
    if len(data) == params.seed_size:
        return PrivateRecord(params, "seed", seed=data)
    size = params.private_key_size
    if len(data) == size:
        return PrivateRecord(params, "expanded", expanded=data)
    return PrivateRecord(params, "expanded, then public key", None, data[:size], (data[size:],))


def _from_parts(params: ParameterSet, version: bytes, *bits: bytes) -> PrivateRecord:
    if version != b"\0":
        raise InvalidKey(f"unknown version of Bouncy Castle's {params} private key")
    parts = [der.from_bits(part) for part in bits]
    expanded = b"".join(parts[:6])
    if len(expanded) != params.private_key_size:
        raise _unknown_layout(params, len(expanded))
    attached = tuple(parts[0] + t1 for t1 in parts[6:])
    return PrivateRecord(params, "Bouncy Castle sequence", None, expanded, attached)


def _unknown_layout(params: ParameterSet, size: int) -> InvalidKey:
    if is_round3(params) and size - _ROUND_3_0_EXTRA_BYTES in _bare_sizes(params)[1:]:
        return InvalidKey(f"this {params} key has the size of Round 3.0; only Round 3.1 is read")
    return InvalidKey(
        f"the {params} private key is {size} bytes in no known layout; a seed has "
        f"{params.seed_size} and an expanded key {params.private_key_size}"
    )
