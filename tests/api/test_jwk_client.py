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
OLD, NEW, ALL = "EdDSA", "ML-DSA-65", [*KEYS, "PS256", "HS256", "none"]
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


@pytest.mark.parametrize("name", KEYS)
def test_a_private_key_is_an_error_in_a_set_and_is_passed_over_by_a_client(server, name):
    private = ISSUER.get_algorithm_by_name(name).to_jwk(KEYS[name], as_dict=True)
    published = [*map(jwk, KEYS), {**private, "kid": "leaked"}]
    with pytest.raises(jwt.PyJWKSetError, match=r"key 6 of the set: .* no private key"):
        JWKSet(published)
    server.publish(*published)
    client = JWKClient(server.url)
    for kid in name, "leaked":
        with pytest.raises(jwt.PyJWKClientError, match="Unable to find"):
            check(client, token(name, kid))
    for other in KEYS.keys() - {name}:
        check(client, token(other))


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


@pytest.fixture(params=["set", "client", "client with cache_keys"])
def source_of(request, server):
    def make(*published):
        if request.param == "set":
            return JWKSet(list(published))
        server.publish(*published)
        return JWKClient(server.url, cache_keys="cache_keys" in request.param)

    return make


def test_a_tokens_algorithm_picks_among_the_keys_of_one_kid(source_of, server):
    source = source_of(*(jwk(name, kid="k") for name in KEYS if name != "ES256"))
    for name in [OLD, NEW, "RS256", "ML-DSA-44"] * 5:
        assert check(source, token(name, "k")).algorithm_name == name
    with pytest.raises(jwt.InvalidAlgorithmError, match="no key with the token's kid"):
        check(source, token("ES256", "k"))
    with pytest.raises(jwt.PyJWKSetError, match="kid 'k'; get_signing_key_from_jwt"):
        source["k"] if isinstance(source, JWKSet) else source.get_signing_key("k")
    assert server.fetches <= 1


def test_only_a_kid_that_stays_ambiguous_is_refused(source_of, server):
    rival = dl.PrivateKey.generate(NEW).public_key().to_jwk("k")
    source = source_of(jwk(NEW, kid="k"), rival, jwk(OLD, kid="k"), jwk(NEW), jwk(NEW, use="sig"))
    for _ in range(5):
        with pytest.raises(jwt.PyJWKSetError, match="different keys with the kid 'k' for ML-DSA"):
            check(source, token(NEW, "k"))
        check(source, token(OLD, "k"))
        check(source, token(NEW))
    assert server.fetches <= 1


def test_one_key_may_be_published_for_two_algorithms(source_of):
    source = source_of(jwk("RS256", alg="RS256"), jwk("RS256", alg="PS256"))
    check(source, token("RS256"))
    check(source, jwt.encode(CLAIMS, KEYS["RS256"], "PS256", {"kid": "RS256"}))


@pytest.mark.parametrize("header", [{}, {"kid": "other"}, {"kid": [NEW]}, {"kid": "k", "alg": []}])
def test_a_header_that_names_no_key(source_of, header):
    source = source_of(jwk(NEW, kid="k"), jwk(OLD, kid="k"))
    with pytest.raises(jwt.PyJWTError, match=r"(?i)kid|key id|Unable to find"):
        source.get_signing_key_from_jwt(base64url_encode(json.dumps(header).encode()) + b".e30.")


def nested(depth):
    value = []
    for _ in range(depth):
        value = [{"deeper": value}]
    return value


def test_a_deeply_nested_member_spoils_nothing(source_of):
    deep = nested(300)
    spoiled = jwk(OLD, kid="a", use=deep), jwk(NEW, kid="b", key_ops=deep), {"extra": deep}, deep
    source = source_of(jwk(NEW, extra=deep), jwk(OLD, extra=deep), *spoiled)
    check(source, token(NEW))
    check(source, token(OLD))
    keys = source if isinstance(source, JWKSet) else source.get_jwk_set(refresh=True)
    assert [key.key_id for key in keys] == [NEW, OLD]


def test_a_set_of_any_depth():
    assert len(JWKSet([jwk(NEW, extra=nested(5000)), {"kty": nested(5000)}]).keys) == 1
    with pytest.raises(jwt.PyJWKSetError, match="nested too deeply"):
        JWKSet.from_json("[" * 10**6)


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


@pytest.mark.parametrize("cache_keys", [False, True])
def test_an_ml_dsa_key_that_is_added_under_a_known_kid_is_fetched(server, cache_keys):
    client = JWKClient(server.url, cache_keys=cache_keys)
    server.publish(jwk(OLD, kid="k"))
    check(client, token(OLD, "k"))
    server.publish(jwk(OLD, kid="k"), jwk(NEW, kid="k"))
    with pytest.raises(jwt.InvalidAlgorithmError):
        check(client, token(NEW, "k"))
    assert server.fetches == 1
    client.cooldown_duration = 0
    for name in (NEW, OLD, NEW):
        check(client, token(name, "k"))
    assert server.fetches == 2


BAD_REPLIES = {
    "a list": ([], jwt.PyJWKClientError),
    "no keys": ({"keys": []}, jwt.PyJWKSetError),
    "no list": ({"keys": 7}, jwt.PyJWKSetError),
    "HTML": (b"<html>", jwt.PyJWKClientError),
    "not text": (b"\xff\xff\xff", jwt.PyJWKClientError),
    "a long number": (b"1" * 5000, jwt.PyJWKClientError),
    "too deep": (b"[" * 10**6, jwt.PyJWKClientError),
}


@pytest.mark.parametrize(("reply", "error"), BAD_REPLIES.values(), ids=BAD_REPLIES)
@pytest.mark.parametrize("is_cached", [False, True])
def test_a_bad_reply_starts_the_cooldown_and_leaves_the_cached_keys(
    server, monkeypatch, reply, error, is_cached
):
    def wait(seconds):
        now = time.monotonic() + seconds
        monkeypatch.setattr(time, "monotonic", lambda: now)

    client = JWKClient(server.url)
    if is_cached:
        server.publish(jwk(OLD))
        check(client, token(OLD))
        wait(31)
    server.document, server.fetches = reply, 0
    for _ in range(20):
        with pytest.raises(error):
            check(client, token(NEW))
        if is_cached:
            check(client, token(OLD))
    assert server.fetches == 1
    server.publish(jwk(NEW))
    wait(31)
    check(client, token(NEW))


def test_a_failed_request_leaves_the_cached_keys_and_may_be_repeated(server):
    client = JWKClient(server.url)
    server.publish(jwk(NEW))
    for _ in range(2):
        server.status = 503
        with pytest.raises(jwt.PyJWKClientConnectionError):
            client.get_jwk_set(refresh=True)
        server.status = 200
        check(client, token(NEW))
    assert server.fetches == 3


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

    client = PostQuantumOnly(server.url)
    server.publish(jwk(OLD))
    for _ in range(2):
        with pytest.raises(jwt.PyJWKSetError, match="no usable"):
            check(client, token(OLD))


@pytest.mark.parametrize("fault", [{"alg": "ml-dsa-65"}, {"kid": 7}, {"kty": None}], ids=str)
def test_a_leak_counts_even_if_its_entry_is_malformed(server, fault):
    server.publish(jwk(OLD), jwk(NEW), KEYS[NEW].to_private_jwk() | fault)
    assert [key.key_id for key in JWKClient(server.url).get_jwk_set()] == [OLD]


def test_threads_that_wait_for_a_fetch_share_it():
    fetches = []

    class Slow(JWKClient):
        def fetch_data(self):
            fetches.append(time.sleep(0.1))
            return {"keys": [jwk(NEW)]}

    client = Slow("http://127.0.0.1/unused")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(map(id, pool.map(lambda _: client.get_jwk_set(), range(4))))) == 1
    assert len(fetches) == 1
