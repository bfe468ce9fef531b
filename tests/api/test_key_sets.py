"""load_key_set, for JSON Web Key sets and for PEM blocks."""

import itertools
import json

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

import pydilithium as dl
from pydilithium import composite

from harness import key_files as files

OLD, NEW = (dl.PrivateKey.from_seed(f"ML-DSA-{n}", bytes([n]) * 32) for n in (44, 65))
OLD_JWK, NEW_JWK = OLD.public_key().to_jwk("old"), NEW.public_key().to_jwk("new")
OLD_PEM, NEW_PEM = OLD.public_key().to_pem().decode(), NEW.public_key().to_pem().decode()
BOTH = {"old": OLD.public_key(), "new": NEW.public_key()}
BY_THUMBPRINT = {key.to_jwk()["kid"]: key for key in BOTH.values()}
OTHERS = [
    {"kty": "OKP", "crv": "Ed25519", "x": "A" * 43, "kid": "classical"},
    {"kty": "RSA", "kid": 7},
    {"kty": "AKP", "alg": "SLH-DSA-SHA2-128s", "pub": "A" * 43},
    {**OLD_JWK, "kid": "new", "use": "enc"},
    {**OLD_JWK, "kid": "wrap", "key_ops": ["encrypt", "wrapKey"]},
]


def test_a_mixed_set_in_any_form():
    marked = {**NEW_JWK, "use": "sig", "key_ops": ["verify"], "note": OLD_PEM + '"{[' * 99}
    document = {"keys": [*OTHERS, OLD_JWK, marked, OLD_JWK]}
    text = json.dumps(document, indent=2)
    for data in (document, text, text.encode("utf-16"), bytearray(text.encode("utf-8-sig"))):
        assert list(dl.load_key_set(data).items()) == list(BOTH.items())
    assert dl.load_key_set({"keys": OTHERS}) == dl.load_key_set('{"keys": []}') == {}


def test_a_key_without_a_kid_goes_by_its_thumbprint():
    unnamed = [{**jwk, "kid": None} for jwk in (OLD_JWK, NEW_JWK)]
    assert dl.load_key_set({"keys": unnamed}) == BY_THUMBPRINT


def test_one_key_is_a_set():
    assert dl.load_key_set(json.dumps(OLD_JWK)) == {"old": OLD.public_key()}
    for data in (OLD_PEM, OLD.public_key().to_der(), files.certificate(OLD, extension=b"{")):
        assert dl.load_key_set(data) == {OLD.public_key().to_jwk()["kid"]: OLD.public_key()}


def certificates(*rows):
    return [files.pem("CERTIFICATE", files.certificate(*row)) for row in rows]


def test_a_chain_gives_its_leaf_and_no_issuer():
    root, middle = (dl.PrivateKey.generate(dl.ML_DSA_44) for _ in range(2))
    issuers = certificates((middle, b"middle", b"root"), (root, b"root", b"root"))
    chains = [*certificates((OLD, b"old", b"middle"), (NEW, b"new", b"root")), *issuers]
    for blocks in itertools.permutations(chains):
        assert dl.load_key_set("".join(blocks)) == BY_THUMBPRINT
    trusted = "".join(chains).replace("CERTIFICATE", "TRUSTED CERTIFICATE")
    assert dl.load_key_set(trusted) == BY_THUMBPRINT
    named_outright = "".join(chains) + root.public_key().to_pem().decode()
    assert root.public_key() in dl.load_key_set(named_outright).values()


def test_the_issuer_of_a_classical_leaf_does_not_stand_in_for_it():
    ed25519 = files.spki("1.3.101.112", bytes(32))
    leaf = files.pem("CERTIFICATE", files.certificate(OLD, key_info=ed25519))
    assert dl.load_key_set(leaf + certificates((OLD, b"root", b"root"))[0]) == {}


def test_self_signed_certificates_all_count():
    renewed = certificates((OLD, b"release", b"release"), (NEW, b"release", b"release"))
    assert dl.load_key_set("".join(renewed)) == BY_THUMBPRINT


def test_pem_blocks_among_others():
    pem, forms = serialization.Encoding.PEM, serialization.PublicFormat
    classical = rsa.generate_private_key(65537, 1024), ec.generate_private_key(ec.SECP256R1())
    parts = [
        "# The old key\n" + OLD_PEM,
        *(k.public_key().public_bytes(pem, forms.SubjectPublicKeyInfo).decode() for k in classical),
        classical[0].public_key().public_bytes(pem, forms.PKCS1).decode(),
        files.pem("EC PARAMETERS", b"\6\0"),
        composite.PrivateKey.generate("MLDSA44-Ed25519-SHA512").public_key().to_pem().decode(),
        files.pem("CERTIFICATE", files.certificate(NEW)),
        files.pem("PUBLIC KEY", files.spki("2.16.840.1.101.3.4.3.32", OLD.public_key().to_bytes())),
        OLD_PEM,
    ]
    text = "".join(parts)
    for data in (text, text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", "\\n")):
        assert dl.load_key_set(data) == BY_THUMBPRINT


def test_round_3_keys_have_names_of_their_own():
    keys = [dl.PublicKey.from_bytes(name, bytes(1312)) for name in ("Dilithium2", "ML-DSA-44")]
    assert list(dl.load_key_set(b"".join(key.to_pem() for key in keys)).values()) == keys


def test_more_keys_than_one_key_s_file_may_hold():
    keys = [dl.PublicKey.from_bytes("ML-DSA-87", n.to_bytes(2592)) for n in range(400)]
    text = json.dumps({"keys": [key.to_jwk() for key in keys]})
    assert len(text) > 2**20
    assert list(dl.load_key_set(text).values()) == keys
    assert list(dl.load_key_set(b"".join(key.to_pem() for key in keys)).values()) == keys


def test_many_foreign_blocks_are_passed_over():
    foreign = files.pem("PUBLIC KEY", files.spki("1.3.101.112", bytes(32)))
    assert dl.load_key_set(OLD_PEM + foreign * 20_000 + NEW_PEM) == BY_THUMBPRINT


EMPTY = files.sequence()
TINY_CERTIFICATE = files.sequence(
    files.sequence(files.integer(1), EMPTY * 4, files.spki("1.2", b"")), EMPTY, files.bits(b"")
)
REFUSED = {
    "two different keys with the kid 'old'": {"keys": [OLD_JWK, {**NEW_JWK, "kid": "old"}]},
    "key 2 of the set: the ML-DSA-65 public key must be 1952 bytes, not 1312": {
        "keys": [OLD_JWK, {**NEW_JWK, "pub": OLD_JWK["pub"]}]
    },
    "key 1 of the set: .*'alg'": {"keys": [{"kty": "AKP", "pub": OLD_JWK["pub"]}]},
    "key 1 of the set: .*type is 'akp'": {"keys": [{**OLD_JWK, "kty": "akp"}]},
    "key 1 of the set: .*algorithm is 'ml-dsa-44 '": {"keys": [{**OLD_JWK, "alg": "ml-dsa-44 "}]},
    "key 1 of the set: .*'kid'": {"keys": [{**OLD_JWK, "kid": ["old"]}]},
    "key 2 of the set: it is not a JSON object": {"keys": [OLD_JWK, "new"]},
    "a list named 'keys'": '{"jwks_uri": "https://example.com/keys"}',
    "JSON object 1: .*no JSON Web Key": json.dumps({"revoked": [OLD_JWK]}),
    "malformed or truncated": json.dumps({"keys": [OLD_JWK, NEW_JWK]})[:-9],
    "nested too deeply": '{"keys": ' + "[" * 10**5,
    "PEM block 2: .* END line is missing": OLD_PEM + NEW_PEM[:-30],
    "PEM block 1: .* END line is missing": OLD_PEM[:-30] + NEW_PEM,
    "BEGIN line is missing": OLD_PEM + NEW_PEM[3:],
    "PEM block 2: .* and no private key": OLD_PEM + NEW.to_private_pem().decode(),
    "no key or certificate": files.pem("X509 CRL", b"0\0"),
    "the data is empty": b"",
    "pass its contents": "keys.json",
    "over 10,000 certificates": files.pem("CERTIFICATE", TINY_CERTIFICATE) * 10_001,
    "over 16 MiB": bytes(2**24 + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_refused(cause):
    with pytest.raises(dl.InvalidKey, match=cause):
        dl.load_key_set(REFUSED[cause])


def test_a_set_of_too_many_entries(monkeypatch):
    monkeypatch.setattr("pydilithium._loading._MAX_SET_ENTRIES", 3)
    assert dl.load_key_set('{"kty": "a"}' * 3) == {}
    with pytest.raises(dl.InvalidKey, match="over 3 entries"):
        dl.load_key_set('{"kty": "a"}' * 4)


def test_the_loader_of_one_key_points_here():
    with pytest.raises(dl.InvalidKey, match=r"load_key_set or .* --keyring"):
        dl.load_public_key(json.dumps({"keys": [OLD_JWK, NEW_JWK] * 150}))


def test_a_kid_is_text():
    assert OLD.public_key().to_jwk("")["kid"] == ""
    with pytest.raises(TypeError, match="kid must be str, not int"):
        OLD.public_key().to_jwk(1)
