"""PKCS#12 bundles (RFC 7292), with the MAC of its Appendix B or of RFC 9879."""

from __future__ import annotations

import hashlib
import hmac

from pyasn1_modules import rfc5652, rfc7292, rfc8018

from .._message import HASHES
from ..errors import InvalidKey
from . import asn1, der, encryption
from .records import AskPassword, Locked

_WHAT = "PKCS#12 bundle"
_CONVERSION = "convert it with `openssl pkcs12 -legacy -in OLD.p12 -out NEW.pem`"
_PFX = asn1.opaque(rfc7292.PFX(), "macData")
_MAC_DATA = asn1.opaque(rfc7292.MacData(), "mac")
_DIGEST_INFO = asn1.opaque(rfc7292.DigestInfo(), "digestAlgorithm")
_PBMAC1 = asn1.opaque(rfc8018.PBMAC1_params(), "keyDerivationFunc", "messageAuthScheme")
_ENCRYPTED_CONTENT = asn1.opaque(rfc5652.EncryptedContentInfo(), "contentEncryptionAlgorithm")
_ENCRYPTED_DATA = asn1.opaque(rfc5652.EncryptedData(), "encryptedContentInfo")
_MAX_PARTS = 8
_MAC_HASHES = {
    "1.3.14.3.2.26": "sha1",
    **{
        f"2.16.840.1.101.3.4.2.{arc}": name
        for name, (arc, _) in HASHES.items()
        if not name.startswith("shake")
    },
}
_MAC_PURPOSE = b"\3"


class Bundle(Locked):
    """Only what leads to the key is decrypted; the MAC covers the rest too."""

    def __init__(self, data: bytes) -> None:
        self._keys: list[bytes | encryption.Encrypted] = []
        self._certificates: list[bytes] = []
        self._cost = 0.0

        pfx = _decode(data, _PFX)
        if pfx["authSafe"]["contentType"] != rfc5652.id_data:
            raise InvalidKey("this PKCS#12 bundle is protected by a signature, not a password")
        self._content = _octets(pfx["authSafe"]["content"])
        self._mac = _Mac(bytes(pfx["macData"])) if pfx["macData"].isValue else None
        self._spend(self._mac.derivation.cost if self._mac else 0)

        parts = _decode(self._content, rfc7292.AuthenticatedSafe())
        if len(parts) > _MAX_PARTS:
            raise InvalidKey(f"this PKCS#12 bundle has over {_MAX_PARTS} parts")
        for part in parts:
            if part["contentType"] == rfc5652.id_data:
                self._collect(_decode(_octets(part["content"]), rfc7292.SafeContents()))
        encrypted = [part for part in parts if part["contentType"] != rfc5652.id_data]
        self._encrypted = [] if self._keys else [self._encrypted_part(part) for part in encrypted]
        self._passed_over = encrypted if self._keys else []
        locked = [key for key in self._keys if isinstance(key, encryption.Encrypted)]
        self._first_locked = next(iter(locked + self._encrypted), None)
        cipher = self._first_locked.description if self._first_locked else "none"
        mac = f"MAC by {self._mac.derivation.description}" if self._mac else "no MAC"
        self.description = f"{cipher}; {mac}"

    def needs_password(self) -> bool:
        """Tools lock a bundle that has no password with the empty one."""
        if self._mac:
            return not self._mac.matches(b"", self._content)
        try:
            if self._first_locked:
                self._first_locked.decrypt(b"")
        except InvalidKey:
            return True
        return False

    def open(self, ask: AskPassword) -> list[bytes]:
        """Call this once."""
        password = self._password(ask) if self._mac or self._first_locked else b""
        for part in self._encrypted:
            self._collect(_decode(part.decrypt(password), rfc7292.SafeContents()))
        keys = [key if isinstance(key, bytes) else key.decrypt(password) for key in self._keys]
        return keys or self._certificates

    def certificates(self, password: bytes) -> list[bytes]:
        """Call this once, after `open`. It decrypts the parts that did not lead to the key."""
        for part in map(self._encrypted_part, self._passed_over):
            self._collect(_decode(part.decrypt(password), rfc7292.SafeContents()))
        return self._certificates

    def _password(self, ask: AskPassword) -> bytes:
        try:
            password = ask()
        except InvalidKey:  # None was given.
            if self.needs_password():
                raise
            return b""
        if self._mac and not self._mac.matches(password, self._content):
            raise encryption.wrong_password(password, "the PKCS#12 bundle fails its MAC")
        return password

    def _collect(self, bags: asn1.Value) -> None:
        for bag in bags:
            value = bytes(bag["bagValue"])
            if bag["bagId"] == rfc7292.id_keyBag:
                self._keys.append(value)
            elif bag["bagId"] == rfc7292.id_pkcs8ShroudedKeyBag:
                (info,) = der.expect(value, _WHAT, der.SEQUENCE)
                self._keys.append(self._locked(*der.expect(info, _WHAT, der.SEQUENCE, der.OCTETS)))
            elif bag["bagId"] == rfc7292.id_certBag:
                self._certificates.append(_octets(_decode(value, rfc7292.CertBag())["certValue"]))

    def _encrypted_part(self, part: asn1.Value) -> encryption.Encrypted:
        if part["contentType"] != rfc5652.id_encryptedData:
            raise InvalidKey("this PKCS#12 bundle is encrypted to a public key, not a password")
        outer = _decode(bytes(part["content"]), _ENCRYPTED_DATA)
        info = _decode(bytes(outer["encryptedContentInfo"]), _ENCRYPTED_CONTENT)
        ciphertext = bytes(info["encryptedContent"]) if info["encryptedContent"].isValue else b""
        (algorithm,) = der.expect(bytes(info["contentEncryptionAlgorithm"]), _WHAT, der.SEQUENCE)
        return self._locked(algorithm, ciphertext)

    def _locked(self, algorithm: bytes, ciphertext: bytes) -> encryption.Encrypted:
        encrypted = encryption.Encrypted(algorithm, ciphertext, _WHAT, _CONVERSION)
        self._spend(encrypted.cost)
        return encrypted

    def _spend(self, cost: float) -> None:
        self._cost += cost
        if self._cost > 1:
            raise InvalidKey(
                "refusing the key-derivation cost of this PKCS#12 bundle: together its parts "
                "are over the limit for one key"
            )


class _Mac:
    def __init__(self, data: bytes) -> None:
        fields = _decode(data, _MAC_DATA)
        digest = _decode(bytes(fields["mac"]), _DIGEST_INFO)
        self._expected = bytes(digest["digest"])
        oid, parameters = asn1.algorithm(digest["digestAlgorithm"])
        self._is_pbmac1 = oid == str(rfc8018.id_PBMAC1)
        if self._is_pbmac1:
            scheme = _decode(parameters, _PBMAC1)
            kind, parameters = asn1.algorithm(scheme["keyDerivationFunc"])
            oid, _ = asn1.algorithm(scheme["messageAuthScheme"])
            if kind != str(rfc8018.id_PBKDF2) or oid not in encryption.HMACS:
                raise _unsupported_mac(f"PBMAC1 with {kind} and {oid}")
            self._hash_name = encryption.HMACS[oid]
            self.derivation = encryption.pbkdf2(parameters, None)
            return
        if oid not in _MAC_HASHES:
            raise _unsupported_mac(oid)
        self._hash_name = name = _MAC_HASHES[oid]
        salt, iterations = bytes(fields["macSalt"]), int(fields["iterations"])
        cost = encryption.cost_of(iterations)
        self.derivation = encryption.Derivation(
            lambda password: _derive_mac_key(name, password, salt, iterations),
            f"{iterations:,} iterations of {name}",
            cost,
        )

    def matches(self, password: bytes, content: bytes) -> bool:
        spellings = [password]
        if not self._is_pbmac1:
            # A BMPString and its terminator, which some tools leave off the empty password.
            # OpenSSL takes bytes that are not UTF-8 as Latin-1, and before 1.1 took all so.
            texts = {password.decode(errors="replace"), password.decode("latin-1")}
            spellings = [f"{text}\0".encode("utf-16-be") for text in texts]
            spellings += [] if password else [b""]
        return any(
            hmac.compare_digest(hmac.digest(key, content, self._hash_name), self._expected)
            for key in map(self.derivation.derive, spellings)
        )


def _derive_mac_key(hash_name: str, password: bytes, salt: bytes, iterations: int) -> bytes:
    """RFC 7292, B.2. The key is as long as one digest, so the first round gives all of it."""
    empty = hashlib.new(hash_name)
    block = empty.block_size

    def whole_blocks(data: bytes) -> bytes:
        return data + (data[:block] * block)[: -len(data) % block]

    state = b"".join(map(whole_blocks, (_MAC_PURPOSE, salt, password)))
    for _ in range(iterations):
        hasher = empty.copy()
        hasher.update(state)
        state = hasher.digest()
    return state


def _unsupported_mac(name: str) -> InvalidKey:
    return InvalidKey(f"this {_WHAT} has an unsupported MAC ({name}); {encryption.REEXPORT_ADVICE}")


def _decode(data: bytes, schema: asn1.Value) -> asn1.Value:
    return asn1.decode(data, schema, _WHAT)


def _octets(field: asn1.Value) -> bytes:
    return bytes(_decode(bytes(field), asn1.OCTETS))
