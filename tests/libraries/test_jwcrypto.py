"""Key sets and tokens, to and from jwcrypto."""

import json

import jwt
import pytest
from jwcrypto import jwk, jws
from jwcrypto.jwt import JWT

import pydilithium as dl
from pydilithium.integrations import pyjwt

from harness import key_server

CLAIMS = {"sub": "example"}


def their_token(key, name):
    token = JWT(header={"alg": name, "kid": key["kid"]}, claims=CLAIMS, algs=[name])
    token.make_signed_token(key)
    return token.serialize()


def test_their_mixed_set_and_tokens(params):
    signers = {
        "EdDSA": jwk.JWK.generate(kty="OKP", crv="Ed25519", kid="old"),
        "ES256": jwk.JWK.generate(kty="EC", crv="P-256", kid="older"),
        params.name: jwk.JWK.generate(kty="AKP", alg=params.name, kid="new"),
    }
    their_set = jwk.JWKSet()
    for key in (*signers.values(), jwk.JWK.generate(kty="EC", kid="wrapping", use="enc")):
        their_set.add(key)
    published = their_set.export(private_keys=False)

    private = dl.load_private_key(signers[params.name].export_private())
    assert dl.load_key_set(published) == {"new": private.public_key()}
    with key_server.serving() as server:
        server.document = json.loads(published)
        client = pyjwt.JWKClient(server.url)
        for name, key in signers.items():
            token = their_token(key, name)
            assert jwt.decode(token, client.get_signing_key_from_jwt(token), [name]) == CLAIMS
        assert {key.key_id for key in client.get_jwk_set()} == {"old", "older", "new"}


def test_our_set_and_tokens(key, params):
    pyjwt.register()
    name, other = params.name, dl.PrivateKey.generate(params)
    members = [key.public_key().to_jwk("ours"), other.public_key().to_jwk("other")]
    their_set = jwk.JWKSet.from_json(json.dumps({"keys": members}))
    assert their_set.get_key("ours").thumbprint() == key.public_key().to_jwk()["kid"]

    token = jwt.encode(CLAIMS, key, name, {"kid": "ours"})
    assert json.loads(JWT(jwt=token, key=their_set, algs=[name]).claims) == CLAIMS
    forged = jwt.encode(CLAIMS, other, name, {"kid": "ours"})
    with pytest.raises(jws.InvalidJWSSignature):
        JWT(jwt=forged, key=their_set.get_key("ours"), algs=[name])

    token = their_token(jwk.JWK(**key.to_private_jwk()), name)
    assert jwt.decode(token, key.public_key(), [name]) == CLAIMS
