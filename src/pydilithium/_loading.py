"""From what a key file holds to a key object, once all its copies of a value agree."""

from __future__ import annotations

from collections.abc import Callable
from hmac import compare_digest

from ._formats import encryption, finding, pkcs8
from ._formats.composites import Composite
from ._formats.records import PrivateRecord, PublicRecord
from ._types import Buffer, KeyData
from .errors import InvalidKey
from .keys import PrivateKey, PublicKey
from .parameters import ParameterSet

AskPassword = Callable[[], bytes]  # Called only if one is needed. With none, InvalidKey.


def given(password: Buffer | str | None) -> AskPassword:
    known = None if password is None else encryption.password_bytes(password)

    def ask() -> bytes:
        if known is None:
            raise InvalidKey("this private key is encrypted, and no password was given")
        return known

    return ask


def unlock(found: finding.Found, password: AskPassword) -> PrivateRecord | PublicRecord:
    if isinstance(found.content, encryption.EncryptedKey):
        return pkcs8.from_info(found.content.decrypt(password()))
    if isinstance(found.content, encryption.Locked):
        return found.content.open(password)
    return found.content


def _plain_params(record: PrivateRecord | PublicRecord) -> ParameterSet:
    if isinstance(record.params, Composite):
        kind = "private" if isinstance(record, PrivateRecord) else "public"
        raise InvalidKey(
            f"this is a composite {kind} key, {record.params}; "
            f"use pydilithium.composite.load_{kind}_key"
        )
    if record.prehash:  # A key object would sign and verify in every mode.
        raise InvalidKey(
            f"this key's algorithm is Hash{record.params}, which allows only pre-hashing with "
            f"{record.prehash}; the pydilithium command takes it with --prehash {record.prehash}, "
            "but the library takes only keys under the plain ML-DSA identifier"
        )
    return record.params


def to_key(record: PrivateRecord | PublicRecord) -> PrivateKey | PublicKey:
    if isinstance(record, PublicRecord):
        return PublicKey.from_bytes(_plain_params(record), record.data)
    return _to_private_key(record)


def _to_private_key(record: PrivateRecord) -> PrivateKey:
    params, seed, expanded = _plain_params(record), record.seed, record.expanded
    fault = f"inconsistent {params} private key"
    if seed is None:
        key = PrivateKey.from_expanded_bytes(params, expanded or b"")
    else:
        key = PrivateKey.from_seed(params, seed)
        if expanded is not None and not compare_digest(key.to_expanded_bytes(), expanded):
            raise InvalidKey(f"{fault}: the seed does not give the expanded key")
    if any(PublicKey.from_bytes(params, data) != key.public_key() for data in record.public_keys):
        raise InvalidKey(f"{fault}: the public key stored with it is not its own")
    return key


def any_key(
    data: KeyData, password: AskPassword, labels: tuple[str, ...] = finding.PRIVATE_FIRST
) -> PrivateKey | PublicKey:
    return to_key(unlock(finding.find(data, labels), password))


def private_key(data: KeyData, password: AskPassword) -> PrivateKey:
    found = finding.find(data, finding.PRIVATE_FIRST)
    key = to_key(unlock(found, password))
    if not isinstance(key, PrivateKey):
        raise not_private(found.kind)
    return key


def not_private(kind: finding.Kind) -> InvalidKey:
    what = f"{kind.value} of certificates alone" if kind is finding.Kind.BUNDLE else kind.value
    return InvalidKey(f"this is a {what}, but a private key is needed")


def public_key(data: KeyData, password: AskPassword) -> PublicKey:
    found = finding.find(data, finding.PUBLIC_FIRST)
    is_private = found.kind in (finding.Kind.PRIVATE, finding.Kind.ENCRYPTED)
    if not is_private or found.notation == "JWK":  # A private JWK has "pub" too.
        key = to_key(unlock(found, password))
        return key.public_key() if isinstance(key, PrivateKey) else key
    if isinstance(found.content, PrivateRecord):
        _plain_params(found.content)
    raise not_public()


def not_public() -> InvalidKey:
    return InvalidKey(
        "this is a private key, but a public key is needed; use load_private_key(...).public_key()"
    )
