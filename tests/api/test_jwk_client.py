"""JWKSet and JWKClient, with classical and ML-DSA keys side by side."""

import hmac
import json
import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from jwt.utils import base64url_encode

import pydilithium as dl
from pydilithium.integrations import pyjwt
from pydilithium.integrations.pyjwt import JWKClient, JWKSet

from harness import key_server

KEYS = {
    "EdDSA": ed25519.Ed25519PrivateKey.generate(),
    "ES256": ec.generate_private_key(ec.SECP256R1()),
    "RS256": rsa.generate_private_key(65537, 2048),
    "ML-DSA-44": dl.PrivateKey.generate("ML-DSA-44"),
    "ML-DSA-65": dl.PrivateKey.generate("ML-DSA-65"),
}
OLD, NEW, ALL = "EdDSA", "ML-DSA-65", [*KEYS, "HS256", "none"]
CLAIMS = {"sub": "example"}

ISSUER = jwt.PyJWS()
pyjwt.register(ISSUER)


def jwk(name, **members):
    published = ISSUER.get_algorithm_by_name(name).to_jwk(KEYS[name].public_key(), as_dict=True)
    return {**published, "kid": name, **members}


def token(name, kid=None):
    return ISSUER.encode(json.dumps(CLAIMS).encode(), KEYS[name], name, {"kid": kid or name})


def check(client, encoded):
    key = client.get_signing_key_from_jwt(encoded)
    assert jwt.decode(encoded, key, ALL) == CLAIMS
    return key


@pytest.fixture
def server():
    with key_server.serving() as running:
        yield running


def test_a_set_serves_every_key_without_registration():
    keys = JWKSet.from_json(json.dumps({"keys": [jwk(name) for name in KEYS]}))
    assert [(key.key_id, key.algorithm_name) for key in keys] == [(name, name) for name in KEYS]
    assert (keys[NEW].key, keys[NEW].key_type) == (KEYS[NEW].public_key(), "AKP")
    verifier = jwt.PyJWS()
    assert NEW not in verifier.get_algorithms()
    for name in KEYS:
        assert json.loads(verifier.decode(token(name), keys[name])) == CLAIMS
    with pytest.raises(jwt.InvalidSignatureError):
        verifier.decode(token(NEW)[:-8] + "A" * 8, keys[NEW])


def test_pyjwt_s_own_classes_are_unchanged():
    assert issubclass(JWKSet, jwt.PyJWKSet)
    assert issubclass(JWKClient, jwt.PyJWKClient)
    assert [key.key_id for key in jwt.PyJWKSet([jwk(OLD), jwk(NEW)])] == [OLD]


def test_a_private_key_in_a_set_signs():
    (key,) = JWKSet([KEYS[NEW].to_private_jwk()])
    assert ISSUER.decode(ISSUER.encode(b"payload", key), KEYS[NEW], [NEW]) == b"payload"


def test_keys_for_encryption_and_unusable_keys_are_passed_over():
    passed_over = [
        *(jwk(name, kid=NEW, use="enc") for name in KEYS),
        *(jwk(name, kid=NEW, key_ops=["encrypt"]) for name in KEYS),
        *(jwk(name, alg=alg) for name in KEYS for alg in ("none", "HS256", "ML-DSA-87", [NEW])),
        *(jwk(name, kid=[name]) for name in KEYS),
        jwk(OLD, alg=NEW),
        jwk(OLD, x=7),
        jwk(NEW, alg=OLD),
        jwk(NEW, pub="!"),
        {"kty": "oct"},
        {},
        "text",
    ]
    (key,) = JWKSet([*passed_over, jwk(NEW, use="sig", key_ops=["verify"])])
    assert key.key == KEYS[NEW].public_key()
    with pytest.raises(jwt.PyJWKSetError, match="no usable signing key"):
        JWKSet(passed_over)
    for document in ({}, [], {"keys": "text"}):
        with pytest.raises(jwt.PyJWKSetError, match="a list named 'keys'"):
            JWKSet.from_dict(document)


@pytest.mark.parametrize("first", KEYS)
def test_one_kid_names_one_key(first):
    for second in KEYS.keys() - {first}:
        with pytest.raises(jwt.PyJWKSetError, match="two different keys with the kid 'k'"):
            JWKSet([jwk(first, kid="k"), jwk(second, kid="k")])
        assert len(JWKSet([jwk(first, kid=None), jwk(second, kid=None)]).keys) == 2
    private = ISSUER.get_algorithm_by_name(first).to_jwk(KEYS[first], as_dict=True)
    repeated = JWKSet([jwk(first), jwk(first, use="sig"), {**private, "kid": first}])
    assert jwt.decode(token(first), repeated[first]) == CLAIMS


@pytest.mark.parametrize("name", KEYS)
def test_a_token_cannot_choose_its_algorithm(name):
    key = JWKSet([jwk(name)])[name]
    own = ISSUER.get_algorithm_by_name(name)
    secrets = json.dumps(jwk(name)).encode(), jwk(name).get("pub", "").encode()
    for claimed in set(ALL) - {name}:
        header = json.dumps({"alg": claimed, "kid": name}).encode()
        signed = base64url_encode(header) + b"." + base64url_encode(b"{}")
        macs = (hmac.digest(secret, signed, "sha256") for secret in secrets)
        for signature in (b"", own.sign(signed, KEYS[name]), *macs):
            for allowed in (None, ALL):
                with pytest.raises(jwt.InvalidAlgorithmError):
                    jwt.decode(signed + b"." + base64url_encode(signature), key, allowed)


def test_a_rotation_from_ed25519_to_ml_dsa(server):
    client = JWKClient(server.url)
    client.cooldown_duration = 0  # Not every supported PyJWT takes it as an argument.
    server.publish(jwk(OLD))
    for _ in range(3):
        check(client, token(OLD))
    assert server.fetches == 1

    server.publish(jwk(OLD), jwk(NEW))
    for name in (NEW, OLD, NEW):
        check(client, token(name))
    assert server.fetches == 2

    server.publish(jwk(NEW), jwk("ML-DSA-44"))
    for name in ("ML-DSA-44", NEW):
        check(client, token(name))
    assert server.fetches == 3
    with pytest.raises(jwt.PyJWKClientError, match="Unable to find"):
        check(client, token(OLD))
    with pytest.raises(jwt.InvalidAlgorithmError):
        check(client, token(OLD, kid=NEW))


def test_unknown_kids_cause_as_many_fetches_as_in_pyjwt(server):
    server.publish(jwk(OLD))
    fetches = []
    for client in (jwt.PyJWKClient(server.url), JWKClient(server.url)):
        server.fetches = 0
        for kid in "abcd":
            with pytest.raises(jwt.PyJWKClientError):
                client.get_signing_key(kid)
        fetches.append(server.fetches)
    assert fetches[0] == fetches[1] > 0


def test_a_withdrawn_key_goes_when_the_cache_expires(server):
    client = JWKClient(server.url, lifespan=0.01)
    server.publish(jwk(NEW))
    check(client, token(NEW))
    server.publish(jwk(OLD))
    time.sleep(0.05)
    with pytest.raises(jwt.PyJWKClientError, match="Unable to find"):
        check(client, token(NEW))


@pytest.mark.parametrize(
    "options", [{}, {"cache_keys": True}, {"cache_jwk_set": False}, {"lifespan": 1e-9}], ids=str
)
def test_a_key_is_expanded_once(server, options):
    client = JWKClient(server.url, **options)
    server.publish(jwk(NEW))
    expansion = check(client, token(NEW)).key._key.expansion
    assert expansion is not None
    with ThreadPoolExecutor(3) as pool:
        keys = list(pool.map(lambda _: check(client, token(NEW)), range(6)))
    assert all(key.key._key.expansion is expansion for key in keys)


def test_a_bad_reply_leaves_the_cached_keys(server):
    client = JWKClient(server.url)
    server.publish(jwk(NEW))
    check(client, token(NEW))
    for server.status, server.document, error in [
        (503, {}, jwt.PyJWKClientConnectionError),
        (200, [], jwt.PyJWKClientError),
        (200, {"keys": []}, jwt.PyJWKSetError),
        (200, {"keys": [jwk(OLD, kid=NEW), jwk(NEW)]}, jwt.PyJWKSetError),
    ]:
        with pytest.raises(error):
            client.get_jwk_set(refresh=True)
        check(client, token(NEW))


def test_a_subclass_may_filter_what_is_fetched(server):
    class PostQuantumOnly(JWKClient):
        def fetch_data(self):
            document = super().fetch_data()
            document["keys"] = [key for key in document["keys"] if key["kty"] == "AKP"]
            return document

    client = PostQuantumOnly(server.url)
    server.publish(jwk(OLD), jwk(NEW))
    for _ in range(2):
        assert [key.key_id for key in client.get_signing_keys()] == [NEW]
