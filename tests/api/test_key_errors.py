"""Whatever is not a usable key is refused, with its cause."""

import base64
import contextlib
import hashlib
import io
import json
import traceback
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from hypothesis import given
from hypothesis import strategies as st

import pydilithium as dl

from harness import key_files as files
from harness import vectors
from harness.key_files import (
    algorithm,
    encrypted,
    integer,
    octets,
    pbkdf2,
    pem,
    pkcs8,
    scrypt,
    sequence,
    spki,
    tlv,
)

KEY = dl.PrivateKey.from_seed("ML-DSA-44", b"secret seed, thirty-two bytes...")
PRIVATE, PUBLIC = files.seed_file(KEY), files.public_file(KEY)
PRIVATE_PEM = pem("PRIVATE KEY", PRIVATE)
JWK = {
    "kty": "AKP",
    "alg": "ML-DSA-44",
    "pub": base64.urlsafe_b64encode(KEY.public_key().to_bytes()).decode(),
}
OTHER_JWK = JWK | {"pub": "A" * 1750}
OLD_HEADERS = "KEY-----\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00FF\n\nM"


def nested(depth):
    der = integer(0)
    for _ in range(depth):
        der = sequence(der)
    return der


CAUSES = [
    ("empty", b""),
    ("empty", " \n"),
    ("not PEM, DER or a JSON Web Key", b"Hello, world!"),
    ("file's name", "keys/private.pem"),
    ("raw seed", KEY.to_seed()),
    ("raw seed", KEY.to_seed().hex()),
    ("raw private key", KEY.to_expanded_bytes()),
    ("raw public key", KEY.public_key().to_bytes()),
    ("size of a signature", KEY.sign(b"", deterministic=True)),
    ("is a public key, but a private key is needed", PUBLIC),
    ("is a public key", pem("PUBLIC KEY", PUBLIC)),
    ("is a public key", JWK),
    ("is a certificate", pem("CERTIFICATE", files.certificate(KEY))),
    ("labelled X509 CRL", pem("X509 CRL", b"")),
    ("is a certificate request", files.request(KEY)),
    ("is a PKCS#7 chain", files.pkcs7(files.certificate(KEY))),
    ("CMS signature", files.pkcs7(files.certificate(KEY), signature=b"signature")),
    ("PKCS#7 file holds no key", files.pkcs7()),
    ("over 256 parts", files.pkcs7(*[sequence()] * 1000)),
    ("over 20,000 ASN.1 values", files.pkcs7(*[sequence()] * 10**5)),
    ("or 32 levels", files.pkcs7(nested(40))),
    ("JKS.*keytool -importkeystore", bytes.fromhex("feedfeed00000002") + bytes(99)),
    ("old-style encrypted PEM.*openssl pkcs8", PRIVATE_PEM.replace("KEY-----\nM", OLD_HEADERS)),
    ("PBE-SHA1-3DES.*openssl pkcs8", sequence(algorithm(files.PBE_3DES), octets(bytes(8)))),
    ("2 private keys", PRIVATE_PEM + pem("PRIVATE KEY", pkcs8("ML-DSA-44", bytes(32)))),
    ("over 1,024 keys or PEM blocks", PRIVATE_PEM * 1025),
    ("END line is missing", PRIVATE_PEM[:-20]),
    ("BEGIN line is missing", PRIVATE_PEM[3:]),
    ("BEGIN line is missing or damaged", PRIVATE_PEM.replace("--", "\N{EM DASH}")),
    ("not base64: it contains '!'", PRIVATE_PEM.replace("MDQ", "M!Q")),
    ("truncated", pem("PRIVATE KEY", PRIVATE[:-3])),
    ("truncated", pem("PRIVATE KEY", b"")),
    ("followed by 4 stray bytes", PRIVATE + b"more"),
    ("HashML-DSA-44", pkcs8("2.16.840.1.101.3.4.3.32", bytes(32))),
    ("HashML-DSA-87", spki("2.16.840.1.101.3.4.3.34", bytes(2592))),
    ("ML-KEM", pkcs8("2.16.840.1.101.3.4.4.2", bytes(64))),
    ("draft of ML-DSA", pkcs8("1.3.6.1.4.1.2.267.12.4.4", bytes(32))),
    (r"unknown \(1.2.3.4\)", pkcs8("1.2.3.4", bytes(32))),
    ("Round 3.0", pkcs8("Dilithium2", octets(bytes(2544)))),
    ("no parameters", sequence(integer(0), algorithm("ML-DSA-44", tlv(5)), octets(bytes(32)))),
    ("PKCS#8 version", sequence(integer(2), algorithm("ML-DSA-44"), octets(bytes(32)))),
    ("seed must be 32 bytes, not 31", pkcs8("ML-DSA-44", tlv(0x80, bytes(31)))),
    ("2560 bytes in no known layout", pkcs8("ML-DSA-65", octets(KEY.to_expanded_bytes()))),
    ("public key must be 1952 bytes, not 1312", spki("ML-DSA-65", bytes(1312))),
    ("whole number of bytes", sequence(algorithm("ML-DSA-44"), tlv(3, b"\1", b"\1" * 1312))),
    ("type is 'RSA'", {"kty": "RSA"}),
    ("algorithm is 'SLH-DSA-SHA2-128s'", JWK | {"alg": "SLH-DSA-SHA2-128s"}),
    ("member 'alg'", JWK | {"alg": 7}),
    ("member 'pub'", JWK | {"pub": None}),
    ("public key stored with it", JWK | {"priv": "A" * 43}),
    ("seed must be 32 bytes", JWK | {"priv": "AAAA"}),
    ("2 public keys", json.dumps([JWK, OTHER_JWK])),
    ("no JSON Web Key or set", "[]"),
    ("set is empty", {"keys": []}),
    ("2 public keys", {"keys": [JWK, OTHER_JWK]}),
    ("malformed or truncated.*line 1", '{"kty": "AKP", "priv": "AA'),
    ("other than PBES2", sequence(algorithm("1.2.840.113549.1.5.3"), octets(bytes(8)))),
    (r"unsupported cipher \(RC2-CBC", encrypted(pbkdf2(1), cipher="1.2.840.113549.3.2")),
    (r"\(AES-256-GCM, [\d.]+\); export it again", encrypted(pbkdf2(1), "2.16.840.1.101.3.4.1.46")),
    ("composite of an earlier draft", spki("2.16.840.1.114027.80.8.1.23", bytes(9))),
    ("composite of an earlier draft", pkcs8("2.16.840.1.114027.80.9.1.2", bytes(9))),
    ("COSE key", bytes.fromhex("a3 0107 033830 205907a0") + bytes(1952)),
    ("COSE key", bytes.fromhex("a4 024101 03382f 0107 20590520") + bytes(1312)),
    ("OpenPGP key", pem("PGP PUBLIC KEY BLOCK", b"packets")),
    ("OpenPGP key", pem("PGP PRIVATE KEY BLOCK", b"packets")),
    ("OpenPGP key", bytes.fromhex("c6 c70a 06 6b35e768 1e") + bytes(1988)),
    ("OpenSSH key.*ssh-keygen -Y verify", pem("OPENSSH PRIVATE KEY", b"openssh-key-v1")),
    ("OpenSSH key", "ssh-mldsa44-ed25519@openssh.com AAAAH3Nz me@example"),
    ("OpenSSH key", "me@example.org ssh-mldsa44-ed25519@openssh.com AAAAH3Nz"),
    ("no JSON Web Key", '{"primaryKeyId": 1, "key": [{"keyData": {}}]}'),
    ("unsupported hash", encrypted(pbkdf2(1, algorithm("1.2.3")))),
    ("unsupported key derivation", encrypted(algorithm("1.2.3"))),
    ("IV must be 16", encrypted(pbkdf2(1), iv=8)),
    ("truncated", encrypted(pbkdf2(1), ciphertext=63)),
    ("length must be the cipher's", encrypted(pbkdf2(1, integer(2**31)))),
    ("malformed key-derivation", encrypted(scrypt(1000, 8, 1))),
    ("cost", encrypted(pbkdf2(2**31 - 1))),
    ("cost", encrypted(pbkdf2(2**4000))),
    ("cost", encrypted(pbkdf2(0))),
    ("cost", encrypted(scrypt(2**30, 8, 1))),
    ("cost", encrypted(scrypt(2**14, 8, 2**20))),
    ("over 1 MiB", PRIVATE_PEM + " " * 2**20),
    ("over 1 MiB", bytes(2**20 + 1)),
    ("nested too deeply", '{"kty":' * 10**5),
    ("nested too deeply", '{"keys":' + "[" * 10**5),
    ("not a PKCS#8", pem("PRIVATE KEY", nested(5000))),
    ("no known layout", pkcs8("ML-DSA-44", nested(5000))),
    ("not a PKCS#8", nested(5000)),
    ("not a PKCS#8", sequence(integer(0), algorithm("ML-DSA-44"), tlv(0x24, octets(bytes(32))))),
    ("not a PKCS#8", sequence(algorithm("ML-DSA-44"), tlv(0x23, files.bits(bytes(1312))))),
    ("not valid DER", b"\x30\x80" * 10**5),
    ("algorithm identifier", sequence(sequence(tlv(6, bytes(10**6))), files.bits(b""))),
]


@pytest.mark.parametrize(("cause", "data"), CAUSES, ids=[cause for cause, _ in CAUSES])
def test_the_cause_is_named_and_no_key_is_derived(cause, data, monkeypatch):
    for derivation in ("pbkdf2_hmac", "scrypt"):
        monkeypatch.setattr(hashlib, derivation, lambda *a, **k: pytest.fail("derived a key"))
    with pytest.raises(dl.InvalidKey, match=cause) as caught:
        dl.load_private_key(data, b"password")
    told = "".join(traceback.format_exception(caught.value))
    assert "secret seed" not in told
    assert KEY.to_seed().hex() not in told


@pytest.mark.parametrize("data", [PRIVATE, PRIVATE_PEM, encrypted(pbkdf2(1))])
def test_a_private_key_is_not_a_public_one(data):
    with pytest.raises(dl.InvalidKey, match="is a private key, but a public key is needed"):
        dl.load_public_key(data)


@pytest.mark.parametrize(("number", "cause"), [(1, "the seed does not"), (2, "tr "), (3, "t0 ")])
def test_the_rfc_s_inconsistent_keys(number, cause):
    with pytest.raises(dl.InvalidKey, match=f"inconsistent ML-DSA-44 private key: {cause}"):
        dl.load_private_key(vectors.path(f"rfc9881/bad-ML-DSA-44-{number}.priv").read_bytes())


@pytest.mark.parametrize(
    ("name", "generate"),
    [
        ("RSA", lambda: rsa.generate_private_key(65537, 1024)),
        ("elliptic-curve|labelled EC ", lambda: ec.generate_private_key(ec.SECP256R1())),
        ("Ed25519", ed25519.Ed25519PrivateKey.generate),
    ],
)
@pytest.mark.parametrize("encoding", [serialization.Encoding.PEM, serialization.Encoding.DER])
def test_other_algorithms_are_named(name, generate, encoding):
    key = generate()
    formats = [serialization.PrivateFormat.PKCS8]
    if name != "Ed25519":
        formats.append(serialization.PrivateFormat.TraditionalOpenSSL)
    for form in formats:
        with pytest.raises(dl.InvalidKey, match=name):
            dl.load_private_key(key.private_bytes(encoding, form, serialization.NoEncryption()))
    public = key.public_key().public_bytes(
        encoding, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    with pytest.raises(dl.InvalidKey, match=name):
        dl.load_public_key(public)


@given(random=st.randoms(use_true_random=True))
def test_raw_bytes_do_not_pass_for_comments_or_json(random):
    for size in 32, 1312:
        data = bytes(random.choices(b'\n\r#;/{"\\nAB\x90\x91', k=size - 1)) + b"\x90"
        for raw in data, b"#" + data[:-4].replace(b"\n", b"n") + b"\nAB":
            with pytest.raises(dl.InvalidKey, match=f"{size} bytes may be a raw"):
                dl.load_public_key(raw)


def test_every_truncation_is_called_one():
    for der in (PRIVATE, PUBLIC):
        for size in range(9, len(der)):
            with pytest.raises(dl.InvalidKey, match="truncated"):
                dl.load_private_key(der[:size])


@pytest.mark.parametrize("data", [None, 7, Path("key.pem"), io.BytesIO(PRIVATE)])
def test_wrong_types(data):
    with pytest.raises(TypeError, match="data must be"):
        dl.load_private_key(data)


SAMPLES = [
    PRIVATE,
    PUBLIC,
    PRIVATE_PEM.encode(),
    files.certificate(KEY),
    pkcs8("ML-DSA-44", sequence(octets(KEY.to_seed()), octets(b"")), b"", tlv(0xA0, sequence())),
    encrypted(pbkdf2(1, integer(32), algorithm("1.2.840.113549.2.9", tlv(5)))),
    encrypted(scrypt(2, 1, 1)),
]


def test_a_bit_string_with_more_padding_than_bits():
    der = bytes.fromhex("3010 300b0609608648016503040312 030107")
    with pytest.raises(dl.InvalidKey, match="whole number of bytes"):
        dl.load_public_key(der)


@pytest.mark.parametrize("sample", range(len(SAMPLES)))
@given(random=st.randoms(use_true_random=True))
def test_damage_raises_nothing_but_invalid_key(sample, random):
    for _ in range(25):
        data = bytearray(SAMPLES[sample])
        for _ in range(random.randint(1, 3)):
            value = random.choice([random.randrange(256), random.randrange(7), 0x30, 0x80, 0x88])
            data[random.randrange(min(len(data), 110))] = value
        with contextlib.suppress(dl.InvalidKey):
            assert isinstance(dl.load_private_key(data, b"password"), dl.PrivateKey)


@pytest.mark.parametrize("first", [b"{", b"["])
def test_raw_bytes_are_not_called_json_for_their_first_byte(first):
    with pytest.raises(dl.InvalidKey, match="no key found") as refusal:
        dl.load_public_key(first + bytes(range(128, 256)))
    assert "this JSON" not in str(refusal.value)
