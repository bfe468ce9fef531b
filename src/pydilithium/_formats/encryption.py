"""Encryption under a password, by PBES2 (RFC 8018). Only the block cipher needs `cryptography`."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from .._native import copy_bytes, random_bytes
from .._types import Buffer
from ..errors import InvalidKey
from . import asn1
from .records import PrivateRecord, PublicRecord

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

PKCS8_ADVICE = (
    "convert it with `openssl pkcs8 -topk8 -v2 aes-256-cbc -in OLD -out NEW`, "
    "adding -provider legacy -provider default for single DES, RC2 or RC4"
)

# Recognised only so that an error can name them.
_OLD_CIPHERS = {
    "1.2.840.113549.1.5.1": "PBE-MD2-DES",
    "1.2.840.113549.1.5.3": "PBE-MD5-DES",
    "1.2.840.113549.1.5.4": "PBE-MD2-RC2-64",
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


class Derivation(NamedTuple):
    derive: Callable[[bytes], bytes]
    description: str
    cost: float  # As a share of the limit.


class Locked(ABC):
    """A container other than PKCS#8 whose key may need a password."""

    description: str

    @abstractmethod
    def needs_password(self) -> bool: ...

    @abstractmethod
    def open(self, ask: Callable[[], bytes]) -> PrivateRecord | PublicRecord: ...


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


class _Schemas(NamedTuple):
    pbes2: asn1.Value
    pbkdf2: asn1.Value
    scrypt: asn1.Value


@cache
def _schemas() -> _Schemas:
    from pyasn1_modules import rfc7914, rfc8018  # Slow to import, and no plain key needs them.

    pbes2 = asn1.opaque(rfc8018.PBES2_params(), "keyDerivationFunc", "encryptionScheme")
    return _Schemas(pbes2, rfc8018.PBKDF2_params(), rfc7914.Scrypt_params())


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

    derivation = asn1.encode(
        _schemas().pbkdf2,
        salt={"specified": salt},
        iterationCount=ITERATIONS,
        prf={"algorithm": _HMAC_SHA256, "parameters": asn1.NULL},
    )
    scheme = asn1.encode(
        _schemas().pbes2,
        keyDerivationFunc=asn1.encode_algorithm(_PBKDF2, derivation),
        encryptionScheme=asn1.encode_algorithm(_AES_256_CBC, asn1.encode_octets(iv)),
    )
    return asn1.encode(
        asn1.ENCRYPTED_KEY_INFO,
        encryptionAlgorithm=asn1.encode_algorithm(_PBES2, scheme),
        encryptedData=ciphertext,
    )


class Encrypted:
    """A ciphertext and its scheme, checked as far as they can be without the password."""

    def __init__(self, algorithm: asn1.Value, ciphertext: bytes, what: str, advice: str) -> None:
        def unsupported(part: str, oid: str) -> InvalidKey:
            name = f"{_OLD_CIPHERS[oid]}, {oid}" if oid in _OLD_CIPHERS else oid
            return InvalidKey(f"this {what} is encrypted with {part} ({name}); {advice}")

        oid, parameters = asn1.decode_algorithm(algorithm)
        if oid != _PBES2:
            raise unsupported("a scheme other than PBES2", oid)
        scheme = asn1.decode(parameters, _schemas().pbes2, "PBES2 parameters")

        oid, parameters = asn1.decode_algorithm(scheme["encryptionScheme"])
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

        oid, parameters = asn1.decode_algorithm(scheme["keyDerivationFunc"])
        if oid not in (_PBKDF2, _SCRYPT):
            raise unsupported("an unsupported key derivation", oid)
        derivation = pbkdf2 if oid == _PBKDF2 else _scrypt
        self._derive, method, self.cost = derivation(parameters, cipher.key_size)
        self.description = f"{cipher.name}, {method}"

    def decrypt_with(self, password: bytes, parse: Callable[[bytes], asn1.Value]) -> asn1.Value:
        """What `parse` makes of the plaintext. Only that, and the padding, shows a wrong key."""
        cbc, padding = _cbc(self._cipher, self._derive(password), self._iv)
        padded = _through(cbc.decryptor(), self._ciphertext)
        with suppress(ValueError):
            return parse(_through(padding.unpadder(), padded))
        raise wrong_password(password, f"the encrypted {self._what} is damaged")


class EncryptedKey(Encrypted):
    """An EncryptedPrivateKeyInfo."""

    def __init__(self, info: asn1.Value, what: str = "key", advice: str = PKCS8_ADVICE) -> None:
        super().__init__(info["encryptionAlgorithm"], bytes(info["encryptedData"]), what, advice)

    def needs_password(self) -> bool:
        return True

    def decrypt(self, password: bytes) -> asn1.Value:
        """The PrivateKeyInfo inside."""
        return self.decrypt_with(
            password, lambda der: asn1.decode(der, asn1.PRIVATE_KEY_INFO, "private key")
        )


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
    fields = _derivation_fields(parameters, _schemas().pbkdf2, key_size)
    oid = str(fields["prf"]["algorithm"])
    if oid not in HMACS:
        raise InvalidKey(f"the key derivation has an unsupported hash ({oid}); {PKCS8_ADVICE}")
    if fields["salt"].getName() != "specified":
        raise InvalidKey("malformed key-derivation parameters: the salt is missing")
    salt, iterations = bytes(fields["salt"]["specified"]), int(fields["iterationCount"])
    cost, size = cost_of(iterations), key_size or int(fields["keyLength"])
    derive = partial(hashlib.pbkdf2_hmac, HMACS[oid], salt=salt, iterations=iterations, dklen=size)
    return Derivation(derive, f"PBKDF2 with {iterations:,} iterations of {HMACS[oid]}", cost)


def _scrypt(parameters: bytes, key_size: int) -> Derivation:
    fields = _derivation_fields(parameters, _schemas().scrypt, key_size)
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
