"""From a command's arguments to a key, plain or composite, and the modes that it allows."""

from __future__ import annotations

from argparse import Namespace
from typing import NamedTuple

from .. import _loading, composite, keys
from .._formats import algorithms, composites, jwk, pkcs8, raw, spki
from .._formats.composites import Composite
from .._formats.records import Entry, Kind, Locked, PrivateRecord, PublicRecord, Record
from .._message import prefix_for
from ..composite.keys import from_record
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import _files, _passwords
from ._names import HIDDEN, KEY_ADVICE, could_be_secret
from ._terminal import Failure, concerning

Algorithm = ParameterSet | Composite
AnyPrivateKey = keys.PrivateKey | composite.PrivateKey
AnyPublicKey = keys.PublicKey | composite.PublicKey


class Key(NamedTuple):
    """A key, with what its file says about it."""

    name: str  # What messages call it.
    algorithm: Algorithm
    public: AnyPublicKey
    private: AnyPrivateKey | None = None
    form: str = "seed"  # In which the private key was stored.
    prehash: str | None = None  # The one hash that a HashML-DSA identifier allows.
    entry: Entry | None = None  # Its place in its file, unless it is new.

    @property
    def kid(self) -> str | None:
        """The name that its JSON Web Key gives it, unless that is only its thumbprint."""
        if self.entry is None or (kid := self.entry.kid) is None:
            return None
        return None if kid == jwk.thumbprint(self.algorithm.name, self.public.to_bytes()) else kid

    @property
    def title(self) -> str:
        return f"Hash{self.algorithm} with {self.prehash}" if self.prehash else self.algorithm.name

    @property
    def public_der(self) -> bytes:
        return spki.to_der(self.algorithm, self.public.to_bytes(), self.prehash)

    @property
    def fingerprint(self) -> str:
        return spki.fingerprint(self.public_der)

    def check_mode(self, context: bytes, prehash: str | None) -> None:
        """Refuses a context or pre-hash that the key cannot take, before any file is read."""
        if self.prehash not in (None, prehash):
            raise Failure(
                f"{self.name} is a Hash{self.algorithm} key, which signs and verifies only with "
                f"--prehash {self.prehash}"
            )
        params = self.algorithm
        if isinstance(params, Composite):
            if prehash:
                raise Failure(f"{params} is composite, and has its own pre-hash; drop --prehash")
            params = params.ml_dsa
        prefix_for(params, context, prehashed=prehash is not None)

    def __enter__(self) -> Key:
        return self

    def __exit__(self, *exception: object) -> None:
        if self.private is not None:
            self.private.close()


def to_key(name: str, entry: Entry) -> Key:
    record = entry.record
    load = from_record if isinstance(record.params, Composite) else _loading.to_key
    # Key.check_mode takes over the restriction for which the library refuses HashML-DSA keys.
    key, form = load(record._replace(prehash=None)), "seed"
    if isinstance(record, PrivateRecord) and record.expanded is not None:
        form = "expanded" if record.seed is None else "both"
    public, private = (key, None) if isinstance(key, AnyPublicKey) else (key.public_key(), key)
    return Key(name, record.params, public, private, form, record.prehash, entry)


def listed(data: bytes, params: Algorithm | None) -> list[Entry]:
    """A file's entries. Data in no format is a raw key, if `params` says of which set."""
    entries = _loading.listed(data)
    return [from_raw(entries[0], params)] if entries[0].is_raw else entries


def from_raw(entry: Entry, params: Algorithm | None) -> Entry:
    data = entry.data
    if isinstance(params, Composite):
        record = _composite_record(data, params)
    elif params is None or params not in raw.parameter_sets(data):
        raise InvalidKey(_why_not_raw(entry, params))
    elif raw.kind_of(data) == Kind.PUBLIC:
        record = PublicRecord(params, data)
    else:
        record = pkcs8.from_bare(params, data)
    if not any(data):  # Anyone can sign for such a key, and a crash can leave one.
        raise InvalidKey("the raw key is all zeros")
    kind = Kind.PUBLIC if isinstance(record, PublicRecord) else Kind.PRIVATE
    return entry._replace(kind=kind, content=record)


def _why_not_raw(entry: Entry, params: ParameterSet | None) -> str:
    data, size, error = entry.data, len(entry.data), str(entry.content)
    if fitting := ", ".join(map(str, raw.parameter_sets(data))):
        problem = f"but not for {params}" if params else "which does not name its parameter set"
        return (
            f"{size} bytes may be a raw {raw.kind_of(data)}, {problem}; "
            f"give --params one of {fitting}"
        )
    for ending in b"\r\n", b"\n":
        if kind := raw.kind_of(data.removesuffix(ending)):
            return f"{size} bytes may be a raw {kind} to which a line ending was added"
    if params is None:
        return f"{error}; a raw key needs --params" if raw.UNKNOWN in error else error
    known = ", ".join(f"{size} for a {kind}" for size, kind in raw.sizes(params).items())
    notation = entry.notation.removeprefix("raw, ")
    return f"{error}; {notation} it has {size} bytes, where raw {params} has {known}"


def _composite_record(data: bytes, algorithm: Composite) -> Record:
    """An RSA private key can be as long as a public one, so the length alone cannot decide."""
    faults = []
    for record in (
        PublicRecord(algorithm, data),
        PrivateRecord(algorithm, "seed, then classical key", data),
    ):
        try:
            from_record(record)
        except InvalidKey as error:
            faults.append(error)
        else:
            return record
    raise InvalidKey(f"it is not a raw public key ({faults[0]}) or a raw private one ({faults[1]})")


def check_params(key: Key, params: Algorithm | None) -> None:
    if params not in (None, key.algorithm):
        raise InvalidKey(f"this key is for {key.algorithm}, but --params says {params}")


class KeyFile:
    """What `path` holds or, if that is None, the variable that --key-env names."""

    def __init__(
        self, options: Namespace, path: str | None, passwords: _passwords.Existing | None = None
    ) -> None:
        if path is None:
            self.name = f"${options.key_env}"
            self.data = _files.read_variable(options.key_env, "--key-env")
        elif could_be_secret(path):
            raise Failure(f"{HIDDEN}: no such key file; {KEY_ADVICE}")
        else:
            self.name, self.data = path, _files.read_small(path)
        self._params, self._passwords = options.params, passwords or _passwords.Existing(options)
        self.password: bytes | None = None  # The one that opened it.
        with concerning(self.name):
            self.entries = listed(self.data, self._params)

    def open(self, *, private: bool = False, may_stand_in: bool = False) -> Key:
        """With `may_stand_in` and no password option, a leaf may replace a locked key."""
        is_given = self._passwords.source.is_given
        with concerning(self.name):
            entry = _loading.one_key(self.entries, may_stand_in=may_stand_in and not is_given)
            if is_given or not isinstance(entry.content, Locked) or entry.content.needs_password():
                entry = _loading.unlock(entry, self._ask)
            else:
                entry = _loading.unlock(entry, _loading.given(b""))
            key = to_key(self.name, entry)
            if private and key.private is None:
                raise _loading.not_private(entry.kind)
            check_params(key, self._params)
        return key

    def _ask(self) -> bytes:
        self.password = self._passwords.get(self.name)
        return self.password


def named(name: str) -> Algorithm:
    for look_up in ParameterSet, composites.named:
        try:
            return look_up(name)
        except ValueError:
            continue
    known = ", ".join(map(str, (*algorithms.PARAMETER_SETS, *composites.ALL)))
    raise ValueError(f"unknown parameter set; choose from {known}")
