"""PKCS#8 private keys: the three forms of RFC 9881, and the layouts that came before it."""

from __future__ import annotations

from dataclasses import replace

from .._message import is_round3
from .._types import Buffer
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import algorithms, asn1, encryption, spki, texts
from .composites import Composite
from .records import PrivateRecord

FORMS = ("seed", "expanded", "both")

_ROUND_3_0_EXTRA_BYTES = 16  # Its tr has 48 bytes.


def to_der(
    params: ParameterSet,
    seed: bytes | None,
    expanded: bytes | None,
    password: Buffer | str | None,
    prehash: str | None = None,
) -> bytes:
    """The form is that of the parts that are given."""
    parts = {name: part for name, part in [("seed", seed), ("expanded", expanded)] if part}
    field = asn1.encode(asn1.PRIVATE_KEY, **({"both": parts} if seed and expanded else parts))
    return wrap(params, field, password, prehash)


def wrap(
    params: ParameterSet | Composite,
    field: bytes,
    password: Buffer | str | None,
    prehash: str | None = None,
) -> bytes:
    algorithm = algorithms.identifier(params, prehash)
    der = asn1.encode(
        asn1.PRIVATE_KEY_INFO, version=0, privateKeyAlgorithm=algorithm, privateKey=field
    )
    if password is None:
        return der
    return encryption.encrypt(der, encryption.password_bytes(password))


def to_pem(der: bytes, *, encrypted: bool) -> bytes:
    return texts.armour("ENCRYPTED PRIVATE KEY" if encrypted else "PRIVATE KEY", der)


def from_info(info: asn1.Value) -> PrivateRecord:
    if info["version"] not in (0, 1):
        raise InvalidKey("unknown PKCS#8 version; only versions 1 and 2 exist")
    params, prehash = algorithms.identify(info["privateKeyAlgorithm"])
    record = replace(_from_field(params, bytes(info["privateKey"])), prehash=prehash)
    if not info["publicKey"].isValue:
        return record
    return replace(
        record,
        layout=f"{record.layout}, public key attached",
        public_keys=(*record.public_keys, spki.from_bits(params, info["publicKey"])),
    )


def _from_field(params: ParameterSet | Composite, field: bytes) -> PrivateRecord:
    if isinstance(params, Composite):
        return PrivateRecord(params, "seed, then classical key", seed=field)
    # No tagged layout has the length of a bare one, so the length decides, whatever the content.
    if len(field) in _bare_sizes(params):
        record = from_bare(params, field)
        return replace(record, layout=f"bare {record.layout}")
    if (choice := asn1.match(field, asn1.PRIVATE_KEY)) is not None:
        form, content = choice.getName(), choice.getComponent()
        if form == "seed":
            return PrivateRecord(params, form, seed=bytes(content))
        if form == "expanded":
            return from_bare(params, bytes(content))
        return PrivateRecord(params, form, bytes(content["seed"]), bytes(content["expanded"]))
    if (parts := asn1.match(field, asn1.PRIVATE_PARTS)) is not None:
        return _from_parts(params, parts)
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


def _from_parts(params: ParameterSet, parts: asn1.Value) -> PrivateRecord:
    if parts["version"] != 0:
        raise InvalidKey(f"unknown version of Bouncy Castle's {params} private key")
    rho, *rest = (asn1.from_bits(parts[name]) for name in ("rho", "K", "tr", "s1", "s2", "t0"))
    expanded = b"".join([rho, *rest])
    if len(expanded) != params.private_key_size:
        raise _unknown_layout(params, len(expanded))
    attached = (rho + asn1.from_bits(parts["t1"]),) if parts["t1"].isValue else ()
    return PrivateRecord(params, "Bouncy Castle sequence", None, expanded, attached)


def _unknown_layout(params: ParameterSet, size: int) -> InvalidKey:
    if is_round3(params) and size - _ROUND_3_0_EXTRA_BYTES in _bare_sizes(params)[1:]:
        return InvalidKey(f"this {params} key has the size of Round 3.0; only Round 3.1 is read")
    return InvalidKey(
        f"the {params} private key is {size} bytes in no known layout; a seed has "
        f"{params.seed_size} and an expanded key {params.private_key_size}"
    )
