"""Base64 as key files and tables hold it."""

from binascii import a2b_base64


def from_base64(digits: bytes) -> bytes:
    """Reads either alphabet, with or without padding. Anything else is a ValueError."""
    standard = digits.replace(b"-", b"+").replace(b"_", b"/").rstrip(b"=")
    return a2b_base64(standard + b"=" * (-len(standard) % 4), strict_mode=True)
