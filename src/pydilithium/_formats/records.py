"""What a key file says, before any arithmetic has checked it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from .._native import copy_bytes
from .._types import Buffer
from ..errors import InvalidKey
from ..parameters import ParameterSet
from .composites import Composite
from .x509 import Certificate

AskPassword = Callable[[], bytes]  # Called only if one is needed. With none, InvalidKey.


def password_bytes(password: Buffer | str) -> bytes:
    if isinstance(password, str):
        return password.encode(errors="surrogateescape")
    return copy_bytes(password, "password")


class PublicRecord(NamedTuple):
    params: ParameterSet | Composite
    data: bytes
    prehash: str | None = None  # The one hash that a HashML-DSA identifier allows.

    def checked(self) -> PublicRecord:
        """Itself. A wrong length is found here, where an error can still say which key it is."""
        params, size = self.params, len(self.data)
        if isinstance(params, ParameterSet) and size != params.public_key_size:
            raise InvalidKey(
                f"the {params} public key must be {params.public_key_size} bytes, not {size}"
            )
        return self


class PrivateRecord(NamedTuple):
    """It has a seed, an expanded key or both. Every copy of the public key must match them.

    A composite key is all in `seed`: the ML-DSA seed, and then the classical key.
    """

    params: ParameterSet | Composite
    layout: str
    seed: bytes | None = None
    expanded: bytes | None = None
    public_keys: tuple[bytes, ...] = ()
    prehash: str | None = None

    def check_public_keys(self, own: bytes) -> None:
        # A writer that trims a BIT STRING's last zero bits drops whole zero bytes too.
        if any(stored.ljust(len(own), b"\0") != own for stored in self.public_keys):
            raise InvalidKey(
                f"inconsistent {self.params} private key: "
                "the public key stored with it is not its own"
            )

    def __repr__(self) -> str:
        return f"<PrivateRecord {self.params}>"


Record = PrivateRecord | PublicRecord


class Locked:
    """An encrypted key, or a bundle."""

    description: str

    @abstractmethod
    def needs_password(self) -> bool: ...

    @abstractmethod
    def open(self, ask: AskPassword) -> list[bytes]:
        """The DER of the private keys inside or, if there is none, of the certificates."""


class Kind(StrEnum):
    PRIVATE = "private key"
    ENCRYPTED = "encrypted private key"
    BUNDLE = "PKCS#12 bundle"
    PUBLIC = "public key"
    CERTIFICATE = "certificate"
    CHAIN = "PKCS#7 chain of certificates"
    REQUEST = "certificate request"
    COMMENT = "key that is commented out"
    OTHER = "PEM block or JSON object that holds no key"
    UNREADABLE = "data that could be any of these"


class Entry(NamedTuple):
    """One thing in a file. If it cannot be used, `content` is the error that says why."""

    kind: Kind
    notation: str
    place: str  # As in "PEM block 2". Empty if the entry is the whole file.
    content: Record | Locked | InvalidKey
    data: bytes = b""  # Its DER, or its raw bytes.
    certificate: Certificate | None = None
    members: Mapping[str, object] | None = None  # Of a JSON Web Key.

    @property
    def is_raw(self) -> bool:
        """Whether it is bytes of no format that is read here, which only a user can call a key."""
        return self.notation.startswith("raw")

    @property
    def kid(self) -> str | None:
        kid = self.members.get("kid") if self.members else None
        return kid if isinstance(kid, str) else None

    def objection(self) -> str | None:
        """Why its certificate's key should not verify a file now, if there is a reason."""
        return self.certificate.objection() if self.certificate else None

    @property
    def record(self) -> Record:
        """Raises the entry's error, if it has one. It must not be locked."""
        if isinstance(self.content, InvalidKey):
            raise self.content
        assert not isinstance(self.content, Locked)
        return self.content

    def __repr__(self) -> str:
        return f"<Entry {self.kind}, {self.notation}>"
