"""SubjectPublicKeyInfo, alone or inside X.509 certificates."""

from __future__ import annotations

from .._errors import InvalidKey
from .._params import ParameterSet
from .._public_key import PublicKey
from . import _algorithms, _asn1, _text


def to_der(key: PublicKey) -> bytes:
    return _asn1.encode(
        _asn1.PUBLIC_KEY_INFO,
        algorithm=_algorithms.identifier(key.params),
        key=_asn1.to_bits(key.to_bytes()),
    )


def to_pem(key: PublicKey) -> bytes:
    return _text.armour("PUBLIC KEY", to_der(key))


def from_bits(params: ParameterSet, bits: _asn1.Value) -> PublicKey:
    data = _asn1.from_bits(bits)
    if len(data) != params.public_key_size and params._native.round3:
        parts = _asn1.match(data, _asn1.PUBLIC_PARTS)
        if parts is not None:
            data = bytes(parts["rho"]) + bytes(parts["t1"])
    return PublicKey.from_bytes(params, data)


def from_info(info: _asn1.Value) -> PublicKey:
    return from_bits(_algorithms.identify(info["algorithm"]), info["key"])


def from_certificates(certificates: list[_asn1.Value]) -> PublicKey:
    """The key of the one certificate that issued none of the others, in whatever order."""
    contents = [
        _asn1.decode(
            bytes(certificate["content"]),
            _asn1.CERTIFICATE_CONTENT,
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
    return from_info(_asn1.decode(leaves.pop(), _asn1.PUBLIC_KEY_INFO, "key in the certificate"))
