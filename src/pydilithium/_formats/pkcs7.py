"""PKCS#7 and CMS (RFC 5652), as the container of a chain of certificates."""

from __future__ import annotations

import re

from ..errors import InvalidKey
from . import ber, der

_SIGNED_DATA = "1.2.840.113549.1.7.2"
_CONTENT = _CERTIFICATES = 0xA0

# A version, digests, content, perhaps certificates and revocation lists, and the signers.
_SHAPE = re.compile(rb"\x02\x31\x30\xa0?\xa1?\x31")
_WHAT = "PKCS#7 structure"


def certificates(data: bytes) -> list[bytes]:
    (info,) = der.expect(ber.to_definite(data), _WHAT, der.SEQUENCE)
    content_type, content = der.algorithm(info)  # It has the same shape.
    if content_type != _SIGNED_DATA:
        raise InvalidKey("this PKCS#7 or CMS message holds data, and no chain of certificates")
    (signed,) = der.expect(content, _WHAT, _CONTENT)
    tags, fields = der.fields(*der.expect(signed, _WHAT, der.SEQUENCE))
    if not _SHAPE.fullmatch(tags):
        raise InvalidKey(f"malformed {_WHAT}")
    if fields[-1]:  # Whoever made a signature chose the certificates in it.
        raise InvalidKey("this is a CMS signature, not a key")
    if tags[3] != _CERTIFICATES or not fields[3]:
        raise InvalidKey("this PKCS#7 file holds no key or certificate")
    return list(map(der.encode, *der.fields(fields[3])))
