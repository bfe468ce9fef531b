"""Interfaces that are easy to misuse. Ordinary signing needs none of them."""

from ._internal import sign_mu
from ._offline import OfflineSigner

__all__ = ["OfflineSigner", "sign_mu"]
