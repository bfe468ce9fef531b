"""The bridges to cryptography and PyJWT, against those libraries."""

import base64
import copy
import json
from datetime import UTC, datetime

import cryptography
import jwt
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519

import pydilithium as dl
from pydilithium.integrations import pyjwt
from pydilithium.integrations.cryptography import from_cryptography, signer, to_cryptography

from harness import vectors

NAME = x509.Name.from_rfc4514_string("CN=example")
START, END = datetime(2030, 1, 1, tzinfo=UTC), datetime(2031, 1, 1, tzinfo=UTC)
PEM = serialization.Encoding.PEM
CLAIMS = {"sub": "example"}


def seedless(key):
    return dl.PrivateKey.from_expanded_bytes(key.params, key.to_expanded_bytes())


def test_keys_convert_both_ways(key):
    public = key.public_key()
    public.verify(to_cryptography(key).sign(b"message", b"context"), b"message", b"context")
    to_cryptography(public).verify(key.sign(b"message"), b"message")
    assert from_cryptography(to_cryptography(public)) == public
    assert from_cryptography(to_cryptography(key)).to_private_der() == key.to_private_der()


def test_what_does_not_convert():
    for convert in (to_cryptography, signer):
        with pytest.raises(ValueError, match="cryptography has no Dilithium2"):
            convert(dl.PrivateKey.generate("Dilithium2"))
    for convert in (to_cryptography, from_cryptography, signer):
        with pytest.raises(TypeError, match="not Ed25519PrivateKey"):
            convert(ed25519.Ed25519PrivateKey.generate())
    with pytest.raises(ValueError, match="use signer"):
        to_cryptography(seedless(dl.PrivateKey.generate()))


def test_a_signer_has_the_whole_interface(key):
    adapter = signer(key, deterministic=True)
    assert adapter.sign(b"m", b"c") == key.sign(b"m", b"c", deterministic=True)
    assert adapter.sign_mu(bytes(64)) == key.sign_mu(bytes(64), deterministic=True)
    assert adapter.private_bytes_raw() == key.to_seed()
    options = PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    assert adapter.private_bytes(*options) == key.to_private_pem()
    assert from_cryptography(copy.deepcopy(copy.copy(adapter))) is key
    assert signer(key).sign(b"m") != signer(key).sign(b"m")


@pytest.mark.skipif(
    int(cryptography.__version__.split(".")[0]) < 49, reason="needs cryptography 49"
)
def test_certificates_requests_and_revocation_lists(key):
    adapter, public = signer(seedless(key)), to_cryptography(key.public_key())
    certificate = x509.CertificateBuilder(NAME, NAME, public, 1, START, END).sign(adapter, None)
    certificate.verify_directly_issued_by(certificate)
    assert dl.load_public_key(certificate.public_bytes(PEM)) == key.public_key()

    request = x509.CertificateSigningRequestBuilder(NAME).sign(adapter, None)
    assert request.is_signature_valid
    assert request.public_key() == public

    revocations = x509.CertificateRevocationListBuilder(NAME, START, END).sign(adapter, None)
    assert revocations.is_signature_valid(public)


def test_the_rfc_s_certificates_byte_for_byte(key, params):
    published = vectors.path(f"rfc9881/{params}.crt").read_bytes()
    model = x509.load_pem_x509_certificate(published)
    builder = x509.CertificateBuilder(
        model.issuer,
        model.subject,
        to_cryptography(key.public_key()),
        model.serial_number,
        model.not_valid_before_utc,
        model.not_valid_after_utc,
        list(model.extensions),
    )
    assert builder.sign(signer(key, deterministic=True), None).public_bytes(PEM) == published


@pytest.fixture
def registered():
    pyjwt.register()
    pyjwt.register()


def test_tokens_with_every_kind_of_key(registered, key, params):
    public = key.public_key()
    for private in (key, key.to_private_pem(), key.to_private_jwk(), to_cryptography(key)):
        token = jwt.encode(CLAIMS, private, params.name)
        for checker in (
            public,
            key,
            public.to_pem().decode(),
            public.to_jwk(),
            to_cryptography(public),
        ):
            assert jwt.decode(token, checker, [params.name]) == CLAIMS
    algorithm = jwt.get_algorithm_by_name(params.name)
    assert algorithm.to_jwk(key, as_dict=True) == key.to_private_jwk()
    assert json.loads(algorithm.to_jwk(public)) == public.to_jwk()
    assert algorithm.from_jwk(algorithm.to_jwk(public)) == public


def test_a_pyjwk_carries_its_algorithm(registered, key, params):
    public = key.public_key()
    for private in (key, key.to_private_pem(), dl.ExternalKey(public, key.sign_mu)):
        entry = pyjwt.as_pyjwk(private)
        assert (entry.key_id, entry.key_type) == (public.to_jwk()["kid"], "AKP")
        token = jwt.encode(CLAIMS, entry)
        assert jwt.get_unverified_header(token)["alg"] == params.name
        assert jwt.decode(token, pyjwt.as_pyjwk(public)) == CLAIMS
    secret = public.to_pem().split(b"-----")[2]
    with pytest.raises(jwt.InvalidAlgorithmError):
        jwt.decode(jwt.encode(CLAIMS, secret), pyjwt.as_pyjwk(secret), ["HS256", params.name])
    with pytest.raises(jwt.InvalidKeyError, match="for Dilithium2, not ML-DSA"):
        pyjwt.as_pyjwk(dl.PrivateKey.generate("Dilithium2"))


def test_bad_tokens_and_keys_raise_pyjwt_s_errors(registered):
    key, name = dl.PrivateKey.generate(), "ML-DSA-65"
    token = jwt.encode(CLAIMS, key, name)
    for bad_token, checker in ((token[:-4], key), (token, dl.PrivateKey.generate())):
        with pytest.raises(jwt.InvalidSignatureError):
            jwt.decode(bad_token, checker, [name])
    for cause, wrong in {
        "for ML-DSA-44, not": dl.PrivateKey.generate("ML-DSA-44"),
        "for Dilithium3, not": dl.PrivateKey.generate("Dilithium3"),
        "a private key is needed": key.public_key(),
        "no key found": "a shared secret",
        "not NoneType": None,
        "not Ed25519": ed25519.Ed25519PrivateKey.generate(),
    }.items():
        with pytest.raises(jwt.InvalidKeyError, match=cause):
            jwt.encode(CLAIMS, wrong, name)


def test_no_key_is_taken_in_a_form_that_is_also_an_hmac_secret(registered):
    key, allowed = dl.PrivateKey.generate(), ["ML-DSA-65", "HS256"]
    public, token = key.public_key(), jwt.encode(CLAIMS, key, "ML-DSA-65")
    der, pem, jwk = public.to_der(), public.to_pem(), json.dumps(public.to_jwk())
    for secret in (
        base64.b64encode(der),
        base64.b64encode(pem).decode(),
        base64.b64encode(jwk.encode()),
        der.hex(),
        der + b"\n",
        pem.decode().encode("utf-16"),
        f"The key: {jwk}",
    ):
        assert dl.load_public_key(secret) == public
        assert jwt.decode(jwt.encode(CLAIMS, secret, "HS256"), secret, allowed) == CLAIMS
        with pytest.raises(jwt.InvalidKeyError, match="as an HMAC secret; pass the key object"):
            jwt.decode(token, secret, allowed)
    for guarded in (pem, pem.decode(), jwk):
        assert jwt.decode(token, guarded, allowed) == CLAIMS
        with pytest.raises(jwt.InvalidKeyError):
            jwt.encode(CLAIMS, guarded, "HS256")


def test_the_jose_examples_byte_for_byte(params):
    example = vectors.load(f"jose-cose/{params.name.replace('-', '_')}.jose.json")
    jws, jwk = jwt.PyJWS(), example["jwk"]
    pyjwt.register(jws, deterministic=True)
    payload = jws.decode(example["jws"], jwk, [params.name])
    assert jws.encode(payload, jwk, params.name, {"kid": jwk["kid"], "typ": None}) == example["jws"]
