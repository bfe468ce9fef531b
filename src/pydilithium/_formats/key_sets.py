"""Several public keys in one file: a JSON Web Key set, or PEM blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from .._native import exact_bytes
from .._types import KeyData
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import asn1, finding, jwk, spki, texts
from .algorithms import OtherAlgorithm
from .records import PublicRecord

MAX_SIZE = 2**24  # Over 4,000 keys of any parameter set.

_Entry = tuple[str, PublicRecord]
_Readers = Iterator[tuple[str, Callable[[], _Entry | None]]]  # Each with its place in the file.


def find(data: KeyData) -> dict[str, PublicRecord]:
    """The records by kid, in the file's order. Composite and HashML-DSA keys are among them."""
    records: dict[str, PublicRecord] = {}
    for place, read in _readers(data):
        try:
            entry = read()
        except OtherAlgorithm:
            continue
        except InvalidKey as error:
            raise InvalidKey(f"{place}{error}") from None
        if entry is not None:
            kid, record = entry
            if records.setdefault(kid, record) != record:
                raise InvalidKey(jwk.ambiguity(kid))
    return records


def _readers(data: KeyData) -> _Readers:
    if isinstance(data, Mapping):
        return _jwk_readers(data)
    content = finding.contents(data, MAX_SIZE, "a key set")
    if not finding.is_der(content):
        text = texts.to_text(content)
        blocks = texts.blocks(text)
        if finding.is_json(text, blocks):
            return _jwk_readers(jwk.parse(text))
        if any(map(_has_a_key, blocks)):
            return _pem_readers(text, blocks)
    return iter([("", partial(_from_file, content))])


def _jwk_readers(document: Mapping[str, object]) -> _Readers:
    members = [document] if "kty" in document else document.get("keys")
    if not isinstance(members, list | tuple):
        raise InvalidKey("a JSON Web Key set needs a list named 'keys', and this has none")
    for number, member in enumerate(members, 1):
        yield f"key {number} of the set: ", partial(_from_jwk, member)


def _from_jwk(member: object) -> _Entry | None:
    if not isinstance(member, Mapping):
        raise InvalidKey("it is not a JSON object")
    if not jwk.is_for_signatures(member):
        return None
    return _entry(jwk.to_public_record(member), jwk.kid_of(member))


def _pem_readers(text: str, blocks: list[texts.Block]) -> _Readers:
    if text.count("-----END") > len(blocks):
        raise InvalidKey("a PEM block's BEGIN line is missing or damaged")
    issuers = _issuers(blocks)
    for number, block in enumerate(blocks, 1):
        if _has_a_key(block) and block not in issuers:
            yield f"PEM block {number}: ", partial(_from_block, block)


def _issuers(blocks: list[texts.Block]) -> set[texts.Block]:
    """The certificates that issued another here. A chain stands for its leaf, as one key does."""
    contents = {}
    for block in blocks:
        if block.label.endswith("CERTIFICATE"):
            with suppress(InvalidKey):  # Reading the block's key reports it, with its place.
                der, _ = asn1.split(block.decode())
                contents[block] = spki.content_of(asn1.decode(der, asn1.signed(), "certificate"))
    names = spki.issuers_of(contents.values())
    return {block for block, content in contents.items() if bytes(content["subject"]) in names}


def _has_a_key(block: texts.Block) -> bool:
    return block.label.endswith(finding.PUBLIC_FIRST)


def _from_block(block: texts.Block) -> _Entry:
    return _from_record(finding.from_block(block))


def _from_file(content: bytes | str) -> _Entry:
    return _from_record(finding.find(content, finding.PUBLIC_FIRST))


def _from_record(found: finding.Found) -> _Entry:
    if not isinstance(found.content, PublicRecord):
        raise InvalidKey(f"a key set holds public keys and certificates, and no {found.kind.value}")
    return _entry(found.content, None)


def _entry(record: PublicRecord, kid: str | None) -> _Entry:
    if isinstance(record.params, ParameterSet):  # Here, an error can still say which key it is.
        what = f"the {record.params} public key"
        exact_bytes(record.data, record.params.public_key_size, what, InvalidKey)
    return default_kid(record) if kid is None else kid, record


def default_kid(record: PublicRecord) -> str:
    name = f"Hash{record.params}" if record.prehash else record.params.name
    return jwk.thumbprint(name, record.data)
