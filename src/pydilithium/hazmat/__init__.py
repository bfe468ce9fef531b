"""Interfaces that are easy to misuse. Ordinary signing needs none of them."""

from ._internal import sign_mu

__all__ = ["sign_mu"]
