"""What an X.509 certificate (RFC 5280) says of itself. Each part is read when it is asked for."""

from __future__ import annotations

import re
import time
import unicodedata
from functools import cached_property

from ..errors import InvalidKey
from . import der

# The tags of the signed part. A revocation list has neither shape.
_CERTIFICATE_SHAPE = re.compile(rb"\xa0?\x02\x30{5}\x81?\x82?\xa3?")
_REQUEST_SHAPE = re.compile(rb"\x02\x30\x30\xa0?")

_EXTENSIONS, _UTC_TIME = 0xA3, 0x17
_KEY_USAGE, _BASIC_CONSTRAINTS = b"\x55\x1d\x0f", b"\x55\x1d\x13"
_USAGES = (
    *("digitalSignature", "nonRepudiation", "keyEncipherment", "dataEncipherment"),
    *("keyAgreement", "keyCertSign", "cRLSign", "encipherOnly", "decipherOnly"),
)
_ATTRIBUTES = {
    "2.5.4.3": "CN",
    "2.5.4.6": "C",
    "2.5.4.7": "L",
    "2.5.4.8": "ST",
    "2.5.4.10": "O",
    "2.5.4.11": "OU",
    "1.2.840.113549.1.9.1": "emailAddress",
}
_STRING_ENCODINGS = {0x14: "latin-1", 0x1C: "utf-32-be", 0x1E: "utf-16-be"}  # The rest fit UTF-8.
_TIME = re.compile(r"(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(?:\.\d+)?Z", re.ASCII)
_TIME_FORMAT = "%Y-%m-%d %H:%M:%S UTC"  # As text, such times sort in their order.


class Name:
    """A distinguished name. `canonical` is the same however it is encoded (RFC 5280, 7.1)."""

    def __init__(self, content: bytes) -> None:
        self._attributes = []
        for group in der.fields(content)[1]:
            for attribute in der.fields(group)[1]:
                oid, value = der.algorithm(attribute)  # It has the same shape.
                tag, string, _ = der.split(value)
                text = string.decode(_STRING_ENCODINGS.get(tag, "utf-8"), errors="replace")
                self._attributes.append((_ATTRIBUTES.get(oid, oid), text))
        self.canonical = frozenset(
            (name, *unicodedata.normalize("NFKC", text).casefold().split())
            for name, text in self._attributes
        )

    def __str__(self) -> str:
        return ", ".join(f"{name}={text}" for name, text in self._attributes)


class Certificate:
    """`parts` are the contents of its three fields, and `fields` those of the signed one."""

    def __init__(self, parts: list[bytes], tags: bytes, fields: list[bytes]) -> None:
        self._parts = parts
        start = tags.index(der.INTEGER) + 2  # After the serial number and the algorithm.
        self._issuer, self._validity, self._subject, self.key_info = fields[start : start + 4]
        self._extensions = fields[-1] if tags[-1] == _EXTENSIONS else None

    @property
    def signed_part(self) -> bytes:
        return der.encode(der.SEQUENCE, self._parts[0])

    @property
    def signature_algorithm(self) -> bytes:
        return self._parts[1]

    @property
    def signature(self) -> bytes:
        return self._parts[2][1:]

    @cached_property
    def issuer(self) -> Name:
        return Name(self._issuer)

    @cached_property
    def subject(self) -> Name:
        return Name(self._subject)

    @property
    def is_self_issued(self) -> bool:
        """By its names alone. Only its signature shows whether it is self-signed."""
        return self.issuer.canonical == self.subject.canonical

    @property
    def dates(self) -> list[str]:
        """The first and the last moment at which it is valid."""
        dates = []
        for tag, content in zip(*der.fields(self._validity), strict=True):
            century = "" if tag != _UTC_TIME else "20" if content < b"50" else "19"
            found = _TIME.fullmatch(century + content.decode("latin-1"))
            dates.append("{}-{}-{} {}:{}:{} UTC".format(*found.groups()) if found else "")
        if len(dates) != 2 or not all(dates):
            raise InvalidKey("malformed dates in the certificate")
        return dates

    @property
    def usages(self) -> list[str] | None:
        """None if it sets no limit."""
        if (bits := self._extension(_KEY_USAGE, der.BITS)) is None:
            return None
        flags = int.from_bytes(bits[1:3].ljust(2, b"\0"))
        return [name for number, name in enumerate(_USAGES) if flags & 0x8000 >> number]

    @property
    def may_be_authority(self) -> bool:
        """An old root has no extensions, and shows only by being its own issuer."""
        if "keyCertSign" in (self.usages or ()):
            return True
        if (constraints := self._extension(_BASIC_CONSTRAINTS, der.SEQUENCE)) is None:
            return self.is_self_issued
        return constraints.startswith(b"\x01\x01") and constraints[2:3] != b"\0"  # BOOLEAN TRUE.

    def objection(self) -> str | None:
        """Why its key should not verify a file now, if there is a reason."""
        (start, end), usages = self.dates, self.usages
        now = time.strftime(_TIME_FORMAT, time.gmtime())
        if now < start:
            return f"the certificate is not valid until {start}"
        if now > end:
            return f"the certificate expired on {end}"
        if usages is not None and not {"digitalSignature", "nonRepudiation"} & set(usages):
            return f"the certificate's key usage ({', '.join(usages) or 'none'}) rules out signing"
        return None

    def _extension(self, oid: bytes, tag: int) -> bytes | None:
        if self._extensions is not None:
            (extensions,) = der.expect(self._extensions, "certificate extensions", der.SEQUENCE)
            for extension in der.fields(extensions)[1]:
                fields = der.fields(extension)[1]
                if fields[:1] == [oid]:
                    return der.expect(fields[-1], "extension in the certificate", tag)[0]
        return None


def read(parts: list[bytes]) -> tuple[Certificate | None, bytes]:
    """A certificate, or None for a request (PKCS#10), and the content of its key's envelope."""
    tags, fields = der.fields(parts[0])
    if _REQUEST_SHAPE.fullmatch(tags):
        return None, fields[2]
    if not _CERTIFICATE_SHAPE.fullmatch(tags):
        raise InvalidKey("malformed certificate; revocation lists cannot be read")
    certificate = Certificate(parts, tags, fields)
    return certificate, certificate.key_info
