"""SubjectPublicKeyInfo, alone or inside X.509 certificates."""

from __future__ import annotations

from .._message import is_round3
from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import algorithms, asn1, texts
from .composites import Composite
from .records import PublicRecord


def to_der(params: ParameterSet | Composite, data: bytes) -> bytes:
    return asn1.encode(
        asn1.PUBLIC_KEY_INFO, algorithm=algorithms.identifier(params), key=asn1.to_bits(data)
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
    params = algorithms.identify(info["algorithm"])
    return PublicRecord(params, from_bits(params, info["key"]))


def from_certificates(certificates: list[asn1.Value]) -> PublicRecord:
    """The key of the one certificate that issued none of the others, in whatever order."""
    contents = [
        asn1.decode(
            bytes(certificate["content"]),
            asn1.CERTIFICATE_CONTENT,
            "certificate; requests and revocation lists cannot be read",
        )
        for certificate in certificates
    ]
    issuers = {bytes(c["issuer"]) for c in contents if c["issuer"] != c["subject"]}
    leaves = {bytes(c["key_info"]) for c in contents if bytes(c["subject"]) not in issuers}
    if len(leaves) != 1:
        raise InvalidKey(
            f"found {len(contents)} certificates that are not one chain; keep only the one to use"
        )
    return from_info(asn1.decode(leaves.pop(), asn1.PUBLIC_KEY_INFO, "key in the certificate"))
