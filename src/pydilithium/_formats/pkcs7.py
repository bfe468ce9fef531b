"""PKCS#7 and CMS (RFC 5652), as the container of a chain of certificates."""

from __future__ import annotations

from pyasn1_modules import rfc5652

from ..errors import InvalidKey
from . import asn1, ber, spki
from .records import PublicRecord

_CONTENT_INFO = rfc5652.ContentInfo()
_SIGNED_DATA = asn1.opaque(rfc5652.SignedData(), "certificates")


def _signed_data(data: bytes) -> asn1.Value:
    info = asn1.decode(ber.to_definite(data), _CONTENT_INFO, "PKCS#7 structure")
    if info["contentType"] != rfc5652.id_signedData:
        raise InvalidKey("this PKCS#7 or CMS message holds data, and no chain of certificates")
    return asn1.decode(bytes(info["content"]), _SIGNED_DATA, "PKCS#7 signed data")


def from_chain(data: bytes) -> PublicRecord:
    signed = _signed_data(data)
    if len(signed["signerInfos"]):  # Whoever made a signature chose the certificates in it.
        raise InvalidKey("this is a CMS signature, not a key; `openssl cms -verify` checks one")
    rest = bytes(signed["certificates"]) if signed["certificates"].isValue else b""
    certificates: list[bytes] = []
    while rest and len(certificates) <= spki.MAX_CERTIFICATES:
        certificate, rest = asn1.split(rest)
        certificates.append(certificate)
    return spki.from_encoded_certificates(certificates, "PKCS#7 file")
