"""Object identifiers of parameter sets, and names for those of other algorithms."""

from __future__ import annotations

from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import asn1, composites
from .composites import Composite

_NIST_SIGNATURES = "2.16.840.1.101.3.4.3"
_IBM_DILITHIUM = "1.3.6.1.4.1.2.267"

_OIDS = {
    "ML-DSA-44": f"{_NIST_SIGNATURES}.17",
    "ML-DSA-65": f"{_NIST_SIGNATURES}.18",
    "ML-DSA-87": f"{_NIST_SIGNATURES}.19",
    "Dilithium2": f"{_IBM_DILITHIUM}.7.4.4",
    "Dilithium3": f"{_IBM_DILITHIUM}.7.6.5",
    "Dilithium5": f"{_IBM_DILITHIUM}.7.8.7",
    "Dilithium2-AES": f"{_IBM_DILITHIUM}.11.4.4",
    "Dilithium3-AES": f"{_IBM_DILITHIUM}.11.6.5",
    "Dilithium5-AES": f"{_IBM_DILITHIUM}.11.8.7",
}
_PREHASH = "sha512"
_PREHASH_OIDS = {
    "ML-DSA-44": f"{_NIST_SIGNATURES}.32",
    "ML-DSA-65": f"{_NIST_SIGNATURES}.33",
    "ML-DSA-87": f"{_NIST_SIGNATURES}.34",
}
_NAMES = {oid: name for name, oid in (*_OIDS.items(), *_PREHASH_OIDS.items())}

PARAMETER_SETS = [ParameterSet(name) for name in _OIDS]

# Each entry also covers the arcs below it.
_OTHERS = {
    "1.2.840.113549.1.1": "RSA",
    "1.2.840.113549.1.3": "Diffie-Hellman",
    "1.2.840.10040.4": "DSA",
    "1.2.840.10045": "elliptic-curve (ECDSA or ECDH)",
    "1.2.840.10046": "Diffie-Hellman",
    "1.3.101.110": "X25519",
    "1.3.101.111": "X448",
    "1.3.101.112": "Ed25519",
    "1.3.101.113": "Ed448",
    "2.16.840.1.101.3.4.4": "ML-KEM",
    **{f"{_NIST_SIGNATURES}.{arc}": "SLH-DSA" for arc in range(20, 32)},
    f"{_IBM_DILITHIUM}.12": "a draft of ML-DSA",
}

SUPPORTED = "only ML-DSA, Composite ML-DSA and Round 3.1 Dilithium keys can be read"


class OtherAlgorithm(InvalidKey):
    """The key may be sound, but is for an algorithm that this package lacks."""


def identifier(params: ParameterSet | Composite, prehash: str | None = None) -> bytes:
    oids = _PREHASH_OIDS if prehash else _OIDS
    return asn1.encode_algorithm(params.oid if isinstance(params, Composite) else oids[params.name])


def identify(field: asn1.Value) -> tuple[ParameterSet | Composite, str | None]:
    """The parameter set and, under a HashML-DSA identifier, the hash that the key is bound to."""
    oid, parameters = asn1.decode_algorithm(field)
    params = ParameterSet(_NAMES[oid]) if oid in _NAMES else composites.BY_OID.get(oid)
    if params is None:
        names = (name for arc, name in _OTHERS.items() if f"{oid}.".startswith(f"{arc}."))
        name = next(names, "unknown")
        raise OtherAlgorithm(f"this key's algorithm is {name} ({oid}); {SUPPORTED}")
    if parameters:
        raise InvalidKey(f"the {params} algorithm identifier must have no parameters")
    return params, _PREHASH if oid in _PREHASH_OIDS.values() else None
