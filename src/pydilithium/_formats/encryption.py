"""Encrypted PKCS#8, by PBES2 (RFC 8018). Only the block cipher needs `cryptography`."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .._native import copy_bytes, random_bytes
from .._types import Buffer
from ..errors import InvalidKey
from . import asn1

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

_PBES2 = "1.2.840.113549.1.5.13"
_PBKDF2 = "1.2.840.113549.1.5.12"
_SCRYPT = "1.3.6.1.4.1.11591.4.11"
_HMAC_SHA256 = "1.2.840.113549.2.9"
_AES_256_CBC = "2.16.840.1.101.3.4.1.42"

_HMACS = {
    "1.2.840.113549.2.7": "sha1",
    "1.2.840.113549.2.8": "sha224",
    _HMAC_SHA256: "sha256",
    "1.2.840.113549.2.10": "sha384",
    "1.2.840.113549.2.11": "sha512",
    "1.2.840.113549.2.12": "sha512_224",
    "1.2.840.113549.2.13": "sha512_256",
}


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


def password_bytes(password: Buffer | str) -> bytes:
    if isinstance(password, str):
        return password.encode(errors="surrogateescape")
    return copy_bytes(password, "password")


def encrypt(der: bytes, password: bytes) -> bytes:
    if not password:
        raise ValueError("the password is empty")
    cipher = _CIPHERS[_AES_256_CBC]
    salt, iv = random_bytes(_SALT_SIZE), random_bytes(cipher.block_size)
    key = hashlib.pbkdf2_hmac("sha256", password, salt, ITERATIONS, cipher.key_size)
    cbc, padding = _cbc(cipher, key, iv)
    ciphertext = _through(cbc.encryptor(), _through(padding.padder(), der))

    prf = {"oid": _HMAC_SHA256, "parameters": asn1.NULL}
    derivation = asn1.encode(asn1.PBKDF2, salt=salt, iterations=ITERATIONS, prf=prf)
    scheme = asn1.encode(
        asn1.PBES2,
        derivation=asn1.encode_algorithm(_PBKDF2, derivation),
        cipher=asn1.encode_algorithm(_AES_256_CBC, asn1.encode_octets(iv)),
    )
    algorithm = asn1.encode_algorithm(_PBES2, scheme)
    return asn1.encode(asn1.ENCRYPTED_KEY_INFO, algorithm=algorithm, ciphertext=ciphertext)


class EncryptedKey:
    """An EncryptedPrivateKeyInfo, checked as far as it can be without the password."""

    def __init__(self, info: asn1.Value) -> None:
        oid, parameters = asn1.decode_algorithm(info["algorithm"])
        if oid != _PBES2:
            raise _unsupported("a scheme other than PBES2", oid)
        scheme = asn1.decode(parameters, asn1.PBES2, "PBES2 parameters")

        oid, parameters = asn1.decode_algorithm(scheme["cipher"])
        if oid not in _CIPHERS:
            raise _unsupported("an unsupported cipher", oid)
        self._cipher = cipher = _CIPHERS[oid]
        self._iv = bytes(asn1.decode(parameters, asn1.OCTETS, "cipher parameters"))
        self._ciphertext = bytes(info["ciphertext"])
        if len(self._iv) != cipher.block_size:
            raise InvalidKey(f"the {cipher.name} IV must be {cipher.block_size} bytes")
        if not self._ciphertext or len(self._ciphertext) % cipher.block_size:
            raise InvalidKey("the encrypted key is truncated: it is not a whole number of blocks")

        oid, parameters = asn1.decode_algorithm(scheme["derivation"])
        if oid not in (_PBKDF2, _SCRYPT):
            raise _unsupported("an unsupported key derivation", oid)
        derivation = _pbkdf2 if oid == _PBKDF2 else _scrypt
        self._derive, method = derivation(parameters, cipher.key_size)
        self.description = f"{cipher.name}, {method}"

    def decrypt(self, password: bytes) -> asn1.Value:
        """The PrivateKeyInfo inside."""
        cbc, padding = _cbc(self._cipher, self._derive(password), self._iv)
        padded = _through(cbc.decryptor(), self._ciphertext)
        try:
            info = asn1.match(_through(padding.unpadder(), padded), asn1.PRIVATE_KEY_INFO)
        except ValueError:
            info = None
        if info is None:
            if not password:
                raise InvalidKey("wrong password: it is empty")
            if password != password.strip():
                raise InvalidKey("wrong password; note that it starts or ends with white space")
            raise InvalidKey("wrong password, or the encrypted key is damaged")
        return info


def _pbkdf2(parameters: bytes, key_size: int) -> tuple[Callable[[bytes], bytes], str]:
    fields = _derivation_fields(parameters, asn1.PBKDF2, key_size)
    hash_name = "sha1"
    if fields["prf"].isValue:
        oid = str(fields["prf"]["oid"])
        if oid not in _HMACS:
            raise _unsupported("an unsupported hash", oid)
        hash_name = _HMACS[oid]
    salt, iterations = bytes(fields["salt"]), int(fields["iterations"])
    if not 1 <= iterations <= _MAX_ITERATIONS:
        raise InvalidKey(
            f"refusing the key-derivation cost of {iterations:,} PBKDF2 iterations; "
            f"it must be from 1 to {_MAX_ITERATIONS:,}"
        )
    derive = partial(
        hashlib.pbkdf2_hmac, hash_name, salt=salt, iterations=iterations, dklen=key_size
    )
    return derive, f"PBKDF2 with {iterations:,} iterations of {hash_name}"


def _scrypt(parameters: bytes, key_size: int) -> tuple[Callable[[bytes], bytes], str]:
    fields = _derivation_fields(parameters, asn1.SCRYPT, key_size)
    n, r, p = (int(fields[name]) for name in "nrp")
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
    return partial(hashlib.scrypt, salt=salt, n=n, r=r, p=p, maxmem=memory, dklen=key_size), method


def _derivation_fields(parameters: bytes, schema: asn1.Value, key_size: int) -> asn1.Value:
    fields = asn1.decode(parameters, schema, "key-derivation parameters")
    if fields["key_size"].isValue and fields["key_size"] != key_size:
        raise InvalidKey(f"the derived key's length must be the cipher's, {key_size} bytes")
    return fields


def _unsupported(what: str, oid: str) -> InvalidKey:
    return InvalidKey(
        f"this key is encrypted with {what} ({oid}); "
        "convert it with `openssl pkcs8 -topk8 -v2 aes-256-cbc`"
    )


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
