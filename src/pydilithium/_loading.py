"""From a file's entries to the key or keys that a purpose wants.

The rules here serve the library, the command and the integrations alike:

- A file that holds a private key means that key. While it is locked, a public key or a leaf
  certificate may stand for it, but never an authority's.
- A certificate that issued another is not trusted.
- A set of trusted keys holds no private key, of any algorithm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from hmac import compare_digest
from itertools import islice
from typing import TypeVar

from ._formats import chains, jwk, listing
from ._formats.algorithms import OtherAlgorithm
from ._formats.composites import Composite
from ._formats.records import (
    AskPassword,
    Entry,
    Kind,
    Locked,
    PrivateRecord,
    PublicRecord,
    Record,
    password_bytes,
)
from ._types import Buffer, KeyData
from .errors import InvalidKey
from .keys import PrivateKey, PublicKey

_MAX_ENTRIES = 1024  # In the file of one key, comments included.
_MAX_SET_ENTRIES = 2**19  # As many of the smallest PEM block as fit. JSON objects can be smaller.
_MAX_CERTIFICATES = 10_000  # In a set. No more than 3,200 of ours fit, but others can be tiny.

_PRIVATE = {Kind.PRIVATE, Kind.ENCRYPTED}
_SECRET = {*_PRIVATE, Kind.BUNDLE}
_CERTIFICATES = {Kind.CERTIFICATE, Kind.CHAIN}
_NO_KEY = {Kind.COMMENT, Kind.OTHER}

_Key = TypeVar("_Key")


class SecretInSet(InvalidKey):
    """A set of trusted keys holds a private key."""


def listed(data: KeyData) -> list[Entry]:
    """The entries of a file that should mean one key."""
    entries = list(islice(listing.entries(data), _MAX_ENTRIES + 1))
    if not entries:
        raise InvalidKey("no key found: the JSON Web Key set is empty")
    if len(entries) > _MAX_ENTRIES:
        raise _several(f"over {_MAX_ENTRIES:,} keys or PEM blocks")
    return entries


def one_key(entries: list[Entry], *, may_stand_in: bool = False) -> Entry:
    """The entry that a file means. With `may_stand_in`, a public one may replace a locked key."""
    if len(entries) == 1:
        return entries[0]
    for entry in entries:
        if entry.kind is Kind.UNREADABLE:  # It may be the private key.
            return entry
    secrets = [entry for entry in entries if entry.kind in _SECRET]
    if not secrets:
        return _public_entry(entries)
    secret = _only(secrets, "private keys")
    if may_stand_in and secret.kind is not Kind.PRIVATE:
        try:
            public = _public_entry([entry for entry in entries if entry.kind not in _SECRET])
        except InvalidKey:
            return secret
        own = (e.certificate for e in entries if e.certificate and e.content == public.content)
        if isinstance(public.content, PublicRecord) and not any(c.may_be_authority for c in own):
            return public
    return secret


def _public_entry(entries: list[Entry]) -> Entry:
    """A public key comes before certificates, and those before a request."""
    if keys := [entry for entry in entries if entry.kind is Kind.PUBLIC]:
        return _only(keys, "public keys")
    if chain := [entry for entry in entries if entry.kind in _CERTIFICATES]:
        if damaged := next((entry for entry in chain if entry.certificate is None), None):
            return damaged  # It may be the leaf.
        leaves = [e for e in chains.without_issuers(entries) if e.kind in _CERTIFICATES]
        if len({leaf.certificate.key_info for leaf in leaves if leaf.certificate}) != 1:
            raise InvalidKey(
                f"found {len(chain)} certificates that are not one chain, or whose leaf is "
                "commented out; keep only the one to use"
            )
        # Of a certificate and its renewal, the one that is in date.
        return leaves[0] if len(leaves) == 1 else min(leaves, key=lambda e: bool(e.objection()))
    if requests := [entry for entry in entries if entry.kind is Kind.REQUEST]:
        return _only(requests, "certificate requests")
    if not entries:
        raise InvalidKey("no key or certificate is found inside")
    return entries[0]


def _only(entries: list[Entry], what: str) -> Entry:
    distinct = {e.content if isinstance(e.content, Record) else e.data or id(e) for e in entries}
    if len(distinct) > 1:
        damage = (entry for entry in entries if type(entry.content) is InvalidKey)
        if damaged := next(damage, None):
            return damaged
        raise _several(f"{len(distinct)} {what}")
    return entries[0]


def _several(what: str) -> InvalidKey:
    return InvalidKey(
        f"found {what}; keep only the one to use, or read public keys together with "
        "load_key_set or the command's --keyring"
    )


def unlock(entry: Entry, ask: AskPassword) -> Entry:
    """The same entry, with the key that is inside it if it is locked."""
    if not isinstance(entry.content, Locked):
        return entry
    inside = listing.inside(entry.content, ask)
    if keys := [each for each in inside if each.kind is Kind.PRIVATE]:
        # A key store may hold keys of other algorithms too.
        inside = [key for key in keys if not isinstance(key.content, OtherAlgorithm)] or keys[:1]
        if len({key.record for key in inside}) > 1:
            raise InvalidKey(
                f"this PKCS#12 bundle holds {len(inside)} private keys; copy the one to use with "
                "`keytool -importkeystore -srckeystore OLD.p12 -srcalias NAME "
                "-destkeystore NEW.p12`"
            )
    return one_key(inside)._replace(kind=entry.kind, notation=entry.notation)


def set_entries(data: KeyData) -> list[Entry]:
    """A file's share of a set of trusted keys, for `trusted`.

    Raises InvalidKey for a damaged key, and SecretInSet for a private one.
    """
    kept, last, holds_a_key, certificates = [], None, False, 0
    for count, last in enumerate(listing.entries(data, listing.MAX_SET_SIZE, "a key set"), 1):
        if count > _MAX_SET_ENTRIES:
            raise InvalidKey(f"the key set holds over {_MAX_SET_ENTRIES:,} entries")
        holds_a_key = holds_a_key or last.kind is not Kind.OTHER
        attached = listing.attached(last) if last.members else ()
        certificates += len(attached) + (last.certificate is not None)
        if certificates > _MAX_CERTIFICATES:
            raise InvalidKey(f"the key set holds over {_MAX_CERTIFICATES:,} certificates")
        # Any certificate is kept, so that its issuer does not stand in for it.
        if _counts_in_a_set(last) or last.certificate:
            kept.append(last)
        kept += map(_for_its_issuer, attached)
    if last and not holds_a_key:
        raise InvalidKey(str(last.content))
    return kept


def refused_entries(data: bytes) -> list[Entry]:
    """The share of a file that is passed over: no key, but what keeps its issuers from counting."""
    entries = islice(listing.entries(data, listing.MAX_SET_SIZE), _MAX_SET_ENTRIES)
    found = (entry for entry in entries if entry.certificate or entry.kind in _CERTIFICATES)
    return list(map(_for_its_issuer, islice(found, _MAX_CERTIFICATES)))


def _for_its_issuer(entry: Entry) -> Entry:
    return entry._replace(content=InvalidKey("this certificate's key does not count"))


def _counts_in_a_set(entry: Entry) -> bool:
    kind, content, members = entry.kind, entry.content, entry.members
    place = f"{entry.place}: " if entry.place else ""
    if kind in _SECRET:
        raise SecretInSet(f"{place}a key set holds public keys and certificates, and no {kind}")
    if kind in _NO_KEY or isinstance(content, OtherAlgorithm):
        return False
    if members is not None and not jwk.is_for_signatures(members):
        return False
    if isinstance(content, InvalidKey):
        raise InvalidKey(f"{place}{content}")
    return True


def trusted(entries: Sequence[Entry]) -> list[Entry]:
    """Those of a set's entries whose keys count. Each holds a PublicRecord."""
    if any(e.certificate and isinstance(e.content, PublicRecord) for e in entries):
        entries = chains.without_issuers(entries)
    if any(e.kind in _CERTIFICATES and not e.certificate for e in entries):  # Whose leaf is it?
        entries = [e for e in entries if not (e.certificate and e.certificate.may_be_authority)]
    return [entry for entry in entries if isinstance(entry.content, PublicRecord)]


def by_kid(entries: Iterable[Entry]) -> dict[str, PublicRecord]:
    """Raises InvalidKey if two different keys have one kid."""
    records: dict[str, PublicRecord] = {}
    for entry in entries:
        if isinstance(record := entry.content, PublicRecord):
            kid = jwk.default_kid(record) if entry.kid is None else entry.kid
            if records.setdefault(kid, record) != record:
                raise InvalidKey(jwk.ambiguity(kid))
    return records


def signing_members(members: Sequence[object], *, is_own: bool) -> list[Mapping[str, object]]:
    """The public members of a JSON Web Key set that may verify, of whatever algorithm and kid.

    A broken one is passed over. So is a private one, unless the set `is_own`: then SecretInSet.
    """
    usable = []
    for entry in jwk.entries({"keys": members}):
        try:
            is_usable = _counts_in_a_set(entry) or isinstance(entry.content, OtherAlgorithm)
        except InvalidKey as error:
            if is_own and isinstance(error, SecretInSet):
                raise
            continue
        if is_usable and entry.members is not None and jwk.is_for_signatures(entry.members):
            usable.append(entry.members)
    return usable


def given(password: Buffer | str | None) -> AskPassword:
    known = None if password is None else password_bytes(password)

    def ask() -> bytes:
        if known is None:
            raise InvalidKey("this private key is encrypted, and no password was given")
        return known

    return ask


def to_key(record: Record) -> PrivateKey | PublicKey:
    """The plain key, once all the record's copies of a value agree."""
    params = record.params
    if isinstance(params, Composite):
        kind = "private" if isinstance(record, PrivateRecord) else "public"
        raise InvalidKey(
            f"this is a composite {kind} key, {params}; use pydilithium.composite.load_{kind}_key"
        )
    if record.prehash:  # A key object would sign and verify in every mode.
        raise InvalidKey(
            f"this key's algorithm is Hash{params}, which allows only pre-hashing with "
            f"{record.prehash}; the pydilithium command takes it with --prehash {record.prehash}, "
            "but the library takes only keys under the plain ML-DSA identifier"
        )
    if isinstance(record, PublicRecord):
        return PublicKey.from_bytes(params, record.data)
    if record.seed is None:
        key = PrivateKey.from_expanded_bytes(params, record.expanded or b"")
    else:
        key = PrivateKey.from_seed(params, record.seed)
        expanded = record.expanded
        if expanded is not None and not compare_digest(key.to_expanded_bytes(), expanded):
            raise InvalidKey(
                f"inconsistent {params} private key: the seed does not give the expanded key"
            )
    if record.public_keys:
        record.check_public_keys(key.public_key().to_bytes())
    return key


def any_key(data: KeyData, ask: AskPassword) -> PrivateKey | PublicKey:
    return to_key(unlock(one_key(listed(data)), ask).record)


def for_signing(
    data: KeyData, password: Buffer | str | None, make: Callable[[Record], object], kind: type[_Key]
) -> _Key:
    """The private key, of this class, that `make` makes of the file's record."""
    entry = unlock(one_key(listed(data)), given(password))
    if not isinstance(key := make(entry.record), kind):
        raise not_private(entry.kind)
    return key


def not_private(kind: Kind) -> InvalidKey:
    what = f"{kind} of certificates alone" if kind is Kind.BUNDLE else kind
    return InvalidKey(f"this is a {what}, but a private key is needed")


def for_verifying(
    data: KeyData, password: Buffer | str | None, make: Callable[[Record], _Key]
) -> _Key:
    """What `make` makes of the file's record. It is private only if the file is public too."""
    ask, entries = given(password), listed(data)
    entry = one_key(entries, may_stand_in=password is None)
    is_private = entry.kind in _PRIVATE and entry.members is None
    if is_private and all(each.kind in _SECRET | _NO_KEY for each in entries):
        if entry.kind is Kind.PRIVATE:
            make(entry.record)  # If it is of another algorithm, that is the better cause.
        raise InvalidKey(
            "this is a private key, but a public key is needed; "
            "use load_private_key(...).public_key()"
        )
    return make(unlock(entry, ask).record)
