"""Object identifiers of parameter sets, and names for those of other algorithms."""

from __future__ import annotations

from ..errors import InvalidKey
from ..parameters import ParameterSet
from . import composites, der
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

PARAMETER_SETS = [ParameterSet(name) for name in _OIDS]

# A parameter set and, under a HashML-DSA identifier, the hash that the key is bound to.
_Algorithm = tuple[ParameterSet | Composite, str | None]

# Each has one AlgorithmIdentifier, whose content this table both writes and recognises.
_IDENTIFIERS: dict[_Algorithm, bytes] = {
    **{(ParameterSet(name), None): der.encode_oid(oid) for name, oid in _OIDS.items()},
    **{(ParameterSet(name), _PREHASH): der.encode_oid(oid) for name, oid in _PREHASH_OIDS.items()},
    **{(composite, None): der.encode_oid(composite.oid) for composite in composites.ALL},
}
_ALGORITHMS = {content: algorithm for algorithm, content in _IDENTIFIERS.items()}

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
    "2.16.840.1.114027.80.8.1": "a composite of an earlier draft",
    "2.16.840.1.114027.80.9.1": "a composite of an earlier draft",
}

SUPPORTED = "only ML-DSA, Composite ML-DSA and Round 3.1 Dilithium keys can be read"


class OtherAlgorithm(InvalidKey):
    """The key may be sound, but is for an algorithm that this package lacks."""


def identifier(params: ParameterSet | Composite, prehash: str | None = None) -> bytes:
    return der.encode(der.SEQUENCE, _IDENTIFIERS[params, prehash])


def identify(content: bytes) -> _Algorithm:
    if known := _ALGORITHMS.get(content):
        return known
    oid, parameters = der.algorithm(content)
    if known := _ALGORITHMS.get(content.removesuffix(parameters)):
        raise InvalidKey(f"the {known[0]} algorithm identifier must have no parameters")
    arc = oid
    while arc and arc not in _OTHERS:
        arc = arc.rpartition(".")[0]
    raise OtherAlgorithm(
        f"this key's algorithm is {_OTHERS.get(arc, 'unknown')} ({oid}); {SUPPORTED}"
    )
