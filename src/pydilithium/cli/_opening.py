"""From a command's arguments to a key, plain or composite, and the modes that it allows."""

from __future__ import annotations

import hashlib
from argparse import Namespace
from dataclasses import dataclass, replace
from functools import cached_property

from .. import _loading, composite, keys
from .._formats import algorithms, composites, finding, raw, spki
from .._formats.composites import Composite
from .._formats.records import PrivateRecord, PublicRecord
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


@dataclass(frozen=True)
class Key:
    """A key, with what its file says about it."""

    name: str  # What messages call it.
    algorithm: Algorithm
    public: AnyPublicKey
    private: AnyPrivateKey | None = None
    form: str = "seed"  # In which the private key was stored.
    prehash: str | None = None  # The one hash that a HashML-DSA identifier allows.
    kid: str | None = None

    @property
    def title(self) -> str:
        return f"Hash{self.algorithm} with {self.prehash}" if self.prehash else self.algorithm.name

    @property
    def public_der(self) -> bytes:
        return spki.to_der(self.algorithm, self.public.to_bytes(), self.prehash)

    @cached_property
    def fingerprint(self) -> str:
        return f"sha256:{hashlib.sha256(self.public_der).hexdigest()}"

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


def to_key(name: str, record: PrivateRecord | PublicRecord, kid: str | None = None) -> Key:
    """Key.check_mode takes over the restriction for which the library refuses HashML-DSA keys."""
    load = from_record if isinstance(record.params, Composite) else _loading.to_key
    key = load(replace(record, prehash=None))
    if isinstance(key, AnyPublicKey):
        return Key(name, record.params, key, prehash=record.prehash, kid=kid)
    form = "seed"
    if isinstance(record, PrivateRecord) and record.expanded is not None:
        form = "expanded" if record.seed is None else "both"
    return Key(name, record.params, key.public_key(), key, form, record.prehash)


def find(data: bytes, labels: tuple[str, ...], params: Algorithm | None) -> finding.Found:
    """What the library finds, or else a raw key."""
    try:
        return finding.find(data, labels)
    except InvalidKey as error:
        return find_raw(data, params, error)


def find_raw(data: bytes, params: Algorithm | None, error: InvalidKey) -> finding.Found:
    """`error` says why the data is no other kind of key file."""
    key = raw.read(data)
    if key is None:
        raise error
    if isinstance(params, Composite):
        record = _composite_record(key, params)
    elif params is not None and params in key.parameter_sets:
        record = key.to_record(params)
    else:
        raise InvalidKey(_why_not_raw(key, params, error)) from None
    kind = finding.Kind.PUBLIC if isinstance(record, PublicRecord) else finding.Kind.PRIVATE
    return finding.Found(kind, f"raw, as {key.notation}", record)


def _why_not_raw(key: raw.RawKey, params: ParameterSet | None, error: InvalidKey) -> str:
    size = len(key.data)
    if fitting := ", ".join(map(str, key.parameter_sets)):
        problem = f"but not for {params}" if params else "which does not name its parameter set"
        return f"{size} bytes may be a raw {key.kind}, {problem}; give --params one of {fitting}"
    for ending in b"\r\n", b"\n":
        if (cut := key._replace(data=key.data.removesuffix(ending))).parameter_sets:
            return f"{size} bytes may be a raw {cut.kind} to which a line ending was added"
    if params is None:
        return f"{error}; a raw key needs --params" if finding.UNKNOWN in str(error) else str(error)
    known = ", ".join(f"{size} for a {kind}" for size, kind in raw.sizes(params).items())
    return f"{error}; as {key.notation} it has {size} bytes, where raw {params} has {known}"


def _composite_record(key: raw.RawKey, algorithm: Composite) -> PrivateRecord | PublicRecord:
    """An RSA private key can be as long as a public one, so the length alone cannot decide."""
    faults = []
    for record in (
        PublicRecord(algorithm, key.data),
        PrivateRecord(algorithm, "seed, then classical key", key.data),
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


def _read(options: Namespace) -> tuple[str, bytes]:
    """What to call the key in messages, and its data."""
    if options.key_env is not None:
        return f"${options.key_env}", _files.read_variable(options.key_env, "--key-env")
    if could_be_secret(options.key):
        raise Failure(f"{HIDDEN}: no such key file; {KEY_ADVICE}")
    return options.key, _files.read_small(options.key)


def open_key(
    options: Namespace,
    labels: tuple[str, ...],
    *,
    private: bool = False,
    password: _passwords.Existing | None = None,
) -> Key:
    name, data = _read(options)
    with concerning(name):
        found = find(data, labels, options.params)
        password = password or _passwords.Existing(options)
        key = to_key(name, _loading.unlock(found, lambda: password.get(name)))
        if private and key.private is None:
            raise _loading.not_private(found.kind)
        check_params(key, options.params)
    return key


def named(name: str) -> Algorithm:
    for look_up in ParameterSet, composites.named:
        try:
            return look_up(name)
        except ValueError:
            continue
    known = ", ".join(map(str, (*algorithms.PARAMETER_SETS, *composites.ALL)))
    raise ValueError(f"unknown parameter set; choose from {known}")
