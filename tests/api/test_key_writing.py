"""The key files that the package writes."""

import hashlib
import sys

import pytest
from cryptography.hazmat.primitives import serialization

import pydilithium as dl

from harness import key_files as files
from harness import vectors
from harness.key_files import octets, pkcs8

FORMS = ["seed", "expanded", "both"]


@pytest.mark.parametrize("form", FORMS)
def test_the_rfc_s_private_keys_byte_for_byte(key, params, form):
    published = vectors.path(f"rfc9881/{params}-{form}.priv").read_bytes()
    assert key.to_private_pem(form=form) == published
    assert files.pem("PRIVATE KEY", key.to_private_der(form=form)).encode() == published
    assert dl.load_private_key(published).to_expanded_bytes() == key.to_expanded_bytes()


def test_the_rfc_s_public_keys_and_certificates(key, params):
    published = vectors.path(f"rfc9881/{params}.pub").read_bytes()
    assert key.public_key().to_pem() == published
    for data in (published, vectors.path(f"rfc9881/{params}.crt").read_bytes()):
        assert dl.load_public_key(data) == key.public_key()


def test_the_jose_examples_member_for_member(params):
    published = vectors.load(f"jose-cose/{params.name.replace('-', '_')}.jose.json")["jwk"]
    key = dl.PrivateKey.from_seed(params, bytes(32))
    assert list(key.to_private_jwk().items()) == list(published.items())
    assert dl.load_private_key(published).to_seed() == bytes(32)
    del published["priv"]
    assert key.public_key().to_jwk() == published
    assert dl.load_public_key(published) == key.public_key()


@pytest.mark.parametrize("name", files.OIDS)
def test_the_default_form_is_the_seed_if_it_is_known(name):
    key = dl.PrivateKey.generate(name)
    assert key.to_private_der() == files.seed_file(key)
    assert key.public_key().to_der() == files.public_file(key)
    seedless = dl.PrivateKey.from_expanded_bytes(name, key.to_expanded_bytes())
    assert seedless.to_private_der() == pkcs8(name, octets(key.to_expanded_bytes()))
    for form in ("seed", "both"):
        with pytest.raises(ValueError, match="seed is not known"):
            seedless.to_private_pem(form=form)


def test_the_fingerprint_is_the_hash_of_the_der(key):
    digest = hashlib.sha256(files.public_file(key)).hexdigest()
    assert key.public_key().fingerprint() == f"sha256:{digest}"


def test_what_cannot_be_written():
    key = dl.PrivateKey.generate()
    with pytest.raises(ValueError, match="choose from seed, expanded, both"):
        key.to_private_pem(form="raw")
    with pytest.raises(ValueError, match="password is empty"):
        key.to_private_pem(password=b"")
    with pytest.raises(TypeError, match="password must be"):
        key.to_private_pem(password=1234)
    with pytest.raises(ValueError, match="Dilithium2 has no JSON Web Key"):
        dl.PrivateKey.generate("Dilithium2").public_key().to_jwk()
    key.close()
    for write in (key.to_private_pem, key.to_private_der, key.to_private_jwk):
        with pytest.raises(ValueError, match="closed"):
            write()


def test_encrypted_keys_to_and_from_cryptography():
    key = dl.PrivateKey.generate()
    ours = key.to_private_pem(password="sésame")
    theirs = serialization.load_pem_private_key(ours, "sésame".encode())
    assert theirs.private_bytes_raw() == key.to_seed()
    encrypted = theirs.private_bytes(
        serialization.Encoding.DER,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(b"sesame"),
    )
    assert dl.load_private_key(encrypted, bytearray(b"sesame")).to_seed() == key.to_seed()
    with pytest.raises(dl.InvalidKey, match="encrypted, and no password was given"):
        dl.load_private_key(encrypted)
    for password, cause in (("", "empty"), ("sesame\n", "white space")):
        with pytest.raises(dl.InvalidKey, match=f"wrong password.*{cause}"):
            dl.load_private_key(encrypted, password)
    for attempt in range(600):  # About two of these leave valid padding.
        with pytest.raises(dl.InvalidKey, match="wrong password"):
            dl.load_private_key(encrypted, str(attempt))


def test_each_encryption_has_its_own_salt_and_iv():
    key = dl.PrivateKey.generate()
    first, second = (key.to_private_der(password=b"p") for _ in range(2))
    salt, iv = first.index(b"\x04\x10") + 2, len(first) - 66 - 16
    assert first[salt + 16 :].startswith(files.integer(600_000))
    assert first[iv - 2 : iv] == b"\x04\x10"
    assert all(first[at : at + 16] != second[at : at + 16] for at in (salt, iv))


def test_only_encryption_needs_cryptography(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("cryptography")]:
        monkeypatch.setitem(sys.modules, name, None)
    key = dl.PrivateKey.generate()
    assert dl.load_private_key(key.to_private_pem(), b"not needed").to_seed() == key.to_seed()
    with pytest.raises(ImportError, match=r"pydilithium\[cryptography\]"):
        key.to_private_pem(password=b"p")
