"""Encryption under a password, by PBES2 (RFC 8018). Only the block cipher needs `cryptography`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pyasn1_modules import rfc7914, rfc8018

from .._native import random_bytes
from ..errors import InvalidKey
from . import asn1, ber, der
from .records import AskPassword, Locked

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext
    from cryptography.hazmat.primitives.ciphers.modes import CBC
    from cryptography.hazmat.primitives.padding import PKCS7, PaddingContext

ITERATIONS = 600_000
_SALT_SIZE = 16

# A file sets its own cost, so these bound what opening a stranger's can take: some seconds.
_MAX_ITERATIONS = 10_000_000
_MAX_SCRYPT_MEMORY = 2**28
_MAX_SCRYPT_WORK = 2**23  # N * r * p
_MAC_KEY_SIZES = range(20, 65)

_PBES2_PARAMETERS = asn1.opaque(rfc8018.PBES2_params(), "keyDerivationFunc", "encryptionScheme")
_SCRYPT_COSTS = ("costParameter", "blockSize", "parallelizationParameter")

_PBES2 = "1.2.840.113549.1.5.13"
_PBKDF2 = "1.2.840.113549.1.5.12"
_SCRYPT = "1.3.6.1.4.1.11591.4.11"
_HMAC_SHA256 = "1.2.840.113549.2.9"
_AES_256_CBC = "2.16.840.1.101.3.4.1.42"

HMACS = {
    "1.2.840.113549.2.7": "sha1",
    "1.2.840.113549.2.8": "sha224",
    _HMAC_SHA256: "sha256",
    "1.2.840.113549.2.10": "sha384",
    "1.2.840.113549.2.11": "sha512",
    "1.2.840.113549.2.12": "sha512_224",
    "1.2.840.113549.2.13": "sha512_256",
}

REEXPORT_ADVICE = "export it again, with AES-256-CBC and SHA-256, from the program that wrote it"

# Recognised only so that an error can name them. OpenSSL reads these, so it can convert them.
_OLD_CIPHERS = {
    "1.2.840.113549.1.5.3": "PBE-MD5-DES",
    "1.2.840.113549.1.5.6": "PBE-MD5-RC2-64",
    "1.2.840.113549.1.5.10": "PBE-SHA1-DES",
    "1.2.840.113549.1.5.11": "PBE-SHA1-RC2-64",
    "1.2.840.113549.1.12.1.1": "PBE-SHA1-RC4-128",
    "1.2.840.113549.1.12.1.2": "PBE-SHA1-RC4-40",
    "1.2.840.113549.1.12.1.3": "PBE-SHA1-3DES",
    "1.2.840.113549.1.12.1.4": "PBE-SHA1-2DES",
    "1.2.840.113549.1.12.1.5": "PBE-SHA1-RC2-128",
    "1.2.840.113549.1.12.1.6": "PBE-SHA1-RC2-40",
    "1.2.840.113549.3.2": "RC2-CBC",
    "1.3.14.3.2.7": "DES-CBC",
}
_AEAD_CIPHERS = {  # It does not read these in a key file.
    f"2.16.840.1.101.3.4.1.{base + offset}": f"AES-{bits}-{mode}"
    for base, bits in ((0, 128), (20, 192), (40, 256))
    for offset, mode in ((6, "GCM"), (7, "CCM"))
}


class Derivation(NamedTuple):
    derive: Callable[[bytes], bytes]
    description: str
    cost: float  # As a share of the limit.


class _BlockCipher(NamedTuple):
    name: str
    key_size: int
    block_size: int


_CIPHERS = {
    "2.16.840.1.101.3.4.1.2": _BlockCipher("AES-128-CBC", 16, 16),
    "2.16.840.1.101.3.4.1.22": _BlockCipher("AES-192-CBC", 24, 16),
    _AES_256_CBC: _BlockCipher("AES-256-CBC", 32, 16),
    "1.2.840.113549.3.7": _BlockCipher("3DES-CBC", 24, 8),
}


def encrypt(info: bytes, password: bytes) -> bytes:
    if not password:
        raise ValueError("the password is empty")
    cipher = _CIPHERS[_AES_256_CBC]
    salt, iv = random_bytes(_SALT_SIZE), random_bytes(cipher.block_size)
    key = hashlib.pbkdf2_hmac("sha256", password, salt, ITERATIONS, cipher.key_size)
    cbc, padding = _cbc(cipher, key, iv)
    ciphertext = _through(cbc.encryptor(), _through(padding.padder(), info))

    prf = der.encode(der.SEQUENCE, der.encode_oid(_HMAC_SHA256), der.encode(der.NULL))
    derivation = _algorithm(
        _PBKDF2, der.encode(der.OCTETS, salt), der.encode_integer(ITERATIONS), prf
    )
    scheme = der.encode(der.SEQUENCE, der.encode_oid(_AES_256_CBC), der.encode(der.OCTETS, iv))
    return der.encode(
        der.SEQUENCE, _algorithm(_PBES2, derivation, scheme), der.encode(der.OCTETS, ciphertext)
    )


def _algorithm(oid: str, *parameters: bytes) -> bytes:
    return der.encode(der.SEQUENCE, der.encode_oid(oid), der.encode(der.SEQUENCE, *parameters))


class Encrypted(Locked):
    """A ciphertext and its scheme, checked as far as they can be without the password."""

    def __init__(self, algorithm: bytes, ciphertext: bytes, what: str, conversion: str) -> None:
        """`algorithm` is an identifier's content, and `conversion` the advice for an old cipher."""

        def unsupported(part: str, oid: str) -> InvalidKey:
            name = _OLD_CIPHERS.get(oid) or _AEAD_CIPHERS.get(oid, "unknown")
            advice = conversion if oid in _OLD_CIPHERS else REEXPORT_ADVICE
            return InvalidKey(f"this {what} is encrypted with {part} ({name}, {oid}); {advice}")

        oid, parameters = der.algorithm(algorithm)
        if oid != _PBES2:
            raise unsupported("a scheme other than PBES2", oid)
        scheme = asn1.decode(parameters, _PBES2_PARAMETERS, "PBES2 parameters")

        oid, parameters = asn1.algorithm(scheme["encryptionScheme"])
        if oid not in _CIPHERS:
            raise unsupported("an unsupported cipher", oid)
        self._cipher = cipher = _CIPHERS[oid]
        self._iv = bytes(asn1.decode(parameters, asn1.OCTETS, "cipher parameters"))
        self._ciphertext, self._what = ciphertext, what
        if len(self._iv) != cipher.block_size:
            raise InvalidKey(f"the {cipher.name} IV must be {cipher.block_size} bytes")
        if not ciphertext or len(ciphertext) % cipher.block_size:
            raise InvalidKey(
                f"the encrypted {what} is truncated: it is not a whole number of blocks"
            )

        oid, parameters = asn1.algorithm(scheme["keyDerivationFunc"])
        if oid not in (_PBKDF2, _SCRYPT):
            raise unsupported("an unsupported key derivation", oid)
        derivation = pbkdf2 if oid == _PBKDF2 else _scrypt
        self._derive, method, self.cost = derivation(parameters, cipher.key_size)
        self.description = f"{cipher.name}, {method}"

    def decrypt(self, password: bytes) -> bytes:
        """The ASN.1 value inside. Only its shape, and the padding, show a wrong password."""
        cbc, padding = _cbc(self._cipher, self._derive(password), self._iv)
        padded = _through(cbc.decryptor(), self._ciphertext)
        with suppress(ValueError):
            plaintext = ber.to_definite(_through(padding.unpadder(), padded))
            if plaintext[0] == der.SEQUENCE:
                return plaintext
        raise wrong_password(password, f"the encrypted {self._what} is damaged")

    def needs_password(self) -> bool:
        return True

    def open(self, ask: AskPassword) -> list[bytes]:
        return [self.decrypt(ask())]


def wrong_password(password: bytes, other_cause: str) -> InvalidKey:
    if not password:
        return InvalidKey("wrong password: it is empty")
    if password != password.strip():
        return InvalidKey("wrong password; note that it starts or ends with white space")
    return InvalidKey(f"wrong password, or {other_cause}")


def cost_of(iterations: int) -> float:
    if not 1 <= iterations <= _MAX_ITERATIONS:
        count = f"{iterations:,}" if iterations.bit_length() <= 64 else "so many"
        raise InvalidKey(
            f"refusing the key-derivation cost of {count} iterations; "
            f"it must be from 1 to {_MAX_ITERATIONS:,}"
        )
    return iterations / _MAX_ITERATIONS


def pbkdf2(parameters: bytes, key_size: int | None) -> Derivation:
    """With no `key_size`, as for a MAC, the parameters must state one."""
    fields = _derivation_fields(parameters, rfc8018.PBKDF2_params(), key_size)
    oid = str(fields["prf"]["algorithm"])
    if oid not in HMACS:
        raise InvalidKey(f"the key derivation has an unsupported hash ({oid}); {REEXPORT_ADVICE}")
    if fields["salt"].getName() != "specified":
        raise InvalidKey("malformed key-derivation parameters: the salt is missing")
    salt, iterations = bytes(fields["salt"]["specified"]), int(fields["iterationCount"])
    cost, size = cost_of(iterations), key_size or int(fields["keyLength"])
    derive = partial(hashlib.pbkdf2_hmac, HMACS[oid], salt=salt, iterations=iterations, dklen=size)
    return Derivation(derive, f"PBKDF2 with {iterations:,} iterations of {HMACS[oid]}", cost)


def _scrypt(parameters: bytes, key_size: int) -> Derivation:
    fields = _derivation_fields(parameters, rfc7914.Scrypt_params(), key_size)
    n, r, p = (int(fields[name]) for name in _SCRYPT_COSTS)
    method = f"scrypt with N={n}, r={r}, p={p}"
    if min(n - 1, r, p) < 1 or n & (n - 1) or n.bit_length() > 16 * r:
        raise InvalidKey(f"malformed key-derivation parameters: {method}")
    if 128 * r * max(n, p) > _MAX_SCRYPT_MEMORY or n * r * p > _MAX_SCRYPT_WORK:
        raise InvalidKey(
            f"refusing the key-derivation cost of {method}; the limits are "
            f"{_MAX_SCRYPT_MEMORY >> 20} MiB and N*r*p = {_MAX_SCRYPT_WORK:,}"
        )
    memory = 128 * r * (n + p + 2)
    salt = bytes(fields["salt"])
    derive = partial(hashlib.scrypt, salt=salt, n=n, r=r, p=p, maxmem=memory, dklen=key_size)
    return Derivation(derive, method, n * r * p / _MAX_SCRYPT_WORK)


def _derivation_fields(parameters: bytes, schema: asn1.Value, key_size: int | None) -> asn1.Value:
    fields = asn1.decode(parameters, schema, "key-derivation parameters, or a cost below 1")
    stated = int(fields["keyLength"]) if fields["keyLength"].isValue else key_size
    if key_size is None and stated not in _MAC_KEY_SIZES:
        raise InvalidKey(
            f"the MAC's key must have {_MAC_KEY_SIZES[0]} to {_MAC_KEY_SIZES[-1]} bytes"
        )
    if key_size not in (None, stated):
        raise InvalidKey(f"the derived key's length must be the cipher's, {key_size} bytes")
    return fields


def _through(context: CipherContext | PaddingContext, data: bytes) -> bytes:
    return context.update(data) + context.finalize()


def _cbc(cipher: _BlockCipher, key: bytes, iv: bytes) -> tuple[Cipher[CBC], PKCS7]:
    try:
        from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
        from cryptography.hazmat.primitives.padding import PKCS7
    except ImportError as error:
        raise ImportError(
            "encrypted keys need the cryptography package: pip install 'pydilithium[cryptography]'"
        ) from error
    algorithm = algorithms.AES(key) if cipher.name.startswith("AES") else TripleDES(key)
    return Cipher(algorithm, modes.CBC(iv)), PKCS7(8 * cipher.block_size)
