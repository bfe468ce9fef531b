"""SubjectPublicKeyInfo, alone or inside X.509 certificates and requests for them."""

from __future__ import annotations

from collections.abc import Iterable

from .._message import is_round3
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import algorithms, asn1, texts
from .composites import Composite
from .records import PublicRecord

MAX_CERTIFICATES = 32


def to_der(params: ParameterSet | Composite, data: bytes, prehash: str | None = None) -> bytes:
    return asn1.encode(
        asn1.PUBLIC_KEY_INFO,
        algorithm=algorithms.identifier(params, prehash),
        subjectPublicKey=asn1.to_bits(data),
    )


def to_pem(der: bytes) -> bytes:
    return texts.armour("PUBLIC KEY", der)


def from_bits(params: ParameterSet | Composite, bits: asn1.Value) -> bytes:
    data = asn1.from_bits(bits)
    if isinstance(params, Composite):
        return data
    if len(data) != params.public_key_size and is_round3(params):
        parts = asn1.match(data, asn1.PUBLIC_PARTS)
        if parts is not None:
            return bytes(parts["rho"]) + bytes(parts["t1"])
    return data


def from_info(info: asn1.Value) -> PublicRecord:
    params, prehash = algorithms.identify(info["algorithm"])
    return PublicRecord(params, from_bits(params, info["subjectPublicKey"]), prehash)


def from_request(signed: asn1.Value) -> PublicRecord | None:
    """The key, if this signed structure is a certificate request."""
    content = asn1.match(bytes(signed["tbsCertificate"]), asn1.request_content())
    if content is None:
        return None
    key_info = bytes(content["subjectPKInfo"])
    return from_info(asn1.decode(key_info, asn1.PUBLIC_KEY_INFO, "key in the request"))


def from_encoded_certificates(encodings: list[bytes], container: str) -> PublicRecord:
    if not encodings:
        raise InvalidKey(f"this {container} holds no key or certificate")
    if len(encodings) > MAX_CERTIFICATES:
        raise InvalidKey(
            f"this {container} holds over {MAX_CERTIFICATES} certificates; keep only the one to use"
        )
    return from_certificates([asn1.decode(der, asn1.signed(), "certificate") for der in encodings])


def content_of(certificate: asn1.Value) -> asn1.Value:
    what = "certificate; revocation lists cannot be read"
    return asn1.decode(bytes(certificate["tbsCertificate"]), asn1.certificate_content(), what)


def issuers_of(contents: Iterable[asn1.Value]) -> set[bytes]:
    """The names that issued one of these certificates to another name."""
    return {bytes(c["issuer"]) for c in contents if c["issuer"] != c["subject"]}


def from_certificates(certificates: list[asn1.Value]) -> PublicRecord:
    """The key of the one certificate that issued none of the others, in whatever order."""
    contents = list(map(content_of, certificates))
    issuers = issuers_of(contents)
    ends = (c for c in contents if bytes(c["subject"]) not in issuers)
    leaves = {bytes(c["subjectPublicKeyInfo"]) for c in ends}
    if len(leaves) != 1:
        raise InvalidKey(
            f"found {len(contents)} certificates that are not one chain; keep only the one to use"
        )
    return from_info(asn1.decode(leaves.pop(), asn1.PUBLIC_KEY_INFO, "key in the certificate"))
