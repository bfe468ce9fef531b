"""Which certificates issued which. Nothing here shows that a chain is valid."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from .._message import labelled_digest, prefix_for
from .._native import current_suite, verifying_key_of
from ..errors import InvalidKey, InvalidSignature
from . import algorithms, der, spki
from .algorithms import OtherAlgorithm
from .composites import Composite
from .records import Entry
from .x509 import Certificate


def without_issuers(entries: Sequence[Entry]) -> list[Entry]:
    """Drops each certificate whose key may have issued another key's certificate among these."""
    certificates = [entry.certificate for entry in entries if entry.certificate]
    if len(certificates) < 2:
        return list(entries)
    keys_by_issuer, leaves = defaultdict(set), set()
    for certificate in certificates:
        if certificate.is_self_issued and _is_self_signed(certificate):
            continue
        keys_by_issuer[certificate.issuer.canonical].add(certificate.key_info)
        if certificate.is_self_issued and not certificate.may_be_authority:
            leaves.add(certificate)  # It has its issuer's name, but did not issue its siblings.
    issuers = {
        each.key_info
        for each in certificates
        if each not in leaves and not keys_by_issuer[each.subject.canonical] <= {each.key_info}
    }
    return [e for e in entries if not e.certificate or e.certificate.key_info not in issuers]


def _is_self_signed(certificate: Certificate) -> bool:
    try:
        params, data, prehash = spki.read(*der.expect(certificate.key_info, "key", *spki.SHAPE))
    except InvalidKey:  # It cannot be checked, but matters only if one of our keys signed it.
        try:
            algorithms.identify(certificate.signature_algorithm)
        except OtherAlgorithm:
            return True
        return False
    message, signature, context = certificate.signed_part, certificate.signature, b""
    if isinstance(params, Composite):  # Its ML-DSA half shows as much as the whole.
        message, context, params = (
            params.representative([message], b""),
            params.label,
            params.ml_dsa,
        )
        data, signature = data[: params.public_key_size], signature[: params.signature_size]
    if prehash:
        message = labelled_digest(hashlib.new(prehash, message).digest(), prehash)
    prefix = prefix_for(params, context, prehashed=prehash is not None)
    try:
        verifying_key_of(current_suite(params.name), data).verify(signature, prefix, message)
    except InvalidSignature:
        return False
    return True
