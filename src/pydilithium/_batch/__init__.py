"""Signing and verifying many messages, with the Keccak lanes filled across them."""

from .operations import sign_all, verify_with_many_keys, verify_with_one_key

__all__ = ["sign_all", "verify_with_many_keys", "verify_with_one_key"]
