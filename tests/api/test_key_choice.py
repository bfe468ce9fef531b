"""Whose key a file means: comments, private keys beside certificates, and issuers."""

import base64
import itertools
import json
import textwrap

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

import pydilithium as dl
from pydilithium import _loading, composite

from harness import key_files as files

KEY, OTHER, CA = (dl.PrivateKey.from_seed("ML-DSA-44", bytes([n]) * 32) for n in (1, 2, 3))
PUBLIC, OTHER_PUBLIC = KEY.public_key(), OTHER.public_key()
PEM, OTHER_PEM = PUBLIC.to_pem().decode(), OTHER_PUBLIC.to_pem().decode()
JWK, OTHER_JWK = json.dumps(PUBLIC.to_jwk()), json.dumps(OTHER_PUBLIC.to_jwk())
PRIVATE = KEY.to_private_pem().decode()
SCHEME, CIPHERTEXT = files.locked(files.seed_file(KEY), "p")
LOCKED = files.pem("ENCRYPTED PRIVATE KEY", files.sequence(SCHEME, files.octets(CIPHERTEXT)))
MARKS = ["#", "# ", "//", "// ", ";", "  ;; ", "\t#"]


def certificate(*arguments, **options):
    return files.pem("CERTIFICATE", files.certificate(*arguments, **options))


ROOT = certificate(CA, b"root", b"root", extensions=[files.constraints(True)])
LEAF = certificate(KEY, signer=CA)


def keys_of(data):
    return list(dl.load_key_set(data).values())


def one_line(text, newline=" "):
    return text.strip().replace("\n", newline) + "\n"


COMMENTED = {
    "first line": lambda mark: mark + OTHER_PEM,
    "every line": lambda mark: textwrap.indent(OTHER_PEM, mark),
    "one line": lambda mark: f"{mark}revoked: {one_line(OTHER_PEM)}",
    "a value": lambda mark: mark + 'OLD="' + one_line(OTHER_PEM * 2, "\\n"),
    "JWK": lambda mark: f"{mark}{OTHER_JWK}\n",
    "JWK's lines": lambda mark: textwrap.indent(OTHER_JWK.replace(", ", ",\n") + "\n", mark),
    "private key": lambda mark: textwrap.indent(OTHER.to_private_pem().decode(), mark),
}


@pytest.mark.parametrize("name", COMMENTED)
@pytest.mark.parametrize("mark", MARKS)
def test_commenting_a_key_out_revokes_it_and_spoils_no_other(name, mark):
    revoked = COMMENTED[name](mark)
    for kept, newline in itertools.product((PEM, JWK + "\n"), ("\n", "\r\n", "\r")):
        for text in revoked + kept, kept + revoked:
            text = text.replace("\n", newline)
            assert keys_of(text) == keys_of(text.encode("utf-16")) == [PUBLIC]
            assert dl.load_public_key(text) == PUBLIC
    assert keys_of(revoked) == []
    with pytest.raises(dl.InvalidKey, match="commented out"):
        dl.load_public_key(revoked)


@pytest.mark.parametrize("mark", MARKS)
def test_comments_inside_a_set_a_block_or_a_quoted_value(mark):
    for members in f"{mark}{OTHER_JWK},\n{JWK}", f"{JWK},\t\n{mark}{OTHER_JWK}":
        assert keys_of(f'{{"keys": [\n{members}\n]}}') == [PUBLIC]
    assert keys_of(PEM.replace("\n", f"\n{mark} a note\n", 2)) == [PUBLIC]
    revoked = textwrap.indent(OTHER_PEM, mark.strip())
    for text in revoked + PEM, PEM + revoked:
        assert keys_of(json.dumps({"ring": text})) == keys_of(f"RING={text!r}") == [PUBLIC]
    with pytest.raises(dl.InvalidKey, match="END line is missing"):
        dl.load_key_set(PEM.replace("-----END", f"{mark}-----END"))


@pytest.mark.parametrize("mark", ["# ", "  // ", "; "])
def test_a_comment_that_is_joined_to_the_end_of_a_key(mark):
    for kept, revoked in itertools.product((PEM.strip(), JWK), (OTHER_PEM, OTHER_JWK)):
        assert keys_of(kept + mark + revoked) == [PUBLIC]


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_line_of_base64_that_begins_with_slashes_is_data(indent):
    key = dl.PublicKey.from_bytes("ML-DSA-44", b"\xff" * 1312)
    for text in key.to_pem().decode(), base64.encodebytes(key.to_der()).decode():
        assert text.count("\n//") > 20
        assert dl.load_public_key("# A note\n" + textwrap.indent(text, indent)) == key


@pytest.mark.parametrize("beside", [ROOT, LEAF + ROOT, OTHER_PEM, OTHER_JWK + "\n"], ids=len)
def test_a_file_with_a_private_key_means_that_key(beside):
    for private in PRIVATE, json.dumps(KEY.to_private_jwk()) + "\n", LOCKED:
        for text in private + beside, beside + private:
            assert dl.load_public_key(text, "p") == PUBLIC
            assert dl.load_private_key(text, "p").public_key() == PUBLIC


@pytest.mark.parametrize(
    "authority",
    [
        ROOT,
        certificate(CA, b"root", b"root", version=False),
        certificate(CA, b"middle", extensions=[files.constraints(True)]),
        certificate(CA, b"middle", extensions=[files.key_usage(0x84)]),
    ],
    ids=["root", "old root", "intermediate", "by usage"],
)
def test_a_leaf_may_stand_for_a_locked_key_and_an_authority_never(authority):
    assert dl.load_public_key(LOCKED + LEAF + ROOT) == PUBLIC
    with pytest.raises(dl.InvalidKey, match="no password was given"):
        dl.load_public_key(LOCKED + authority)
    with pytest.raises(dl.InvalidKey, match="no password was given"):
        dl.load_public_key(LOCKED + authority + CA.public_key().to_pem().decode())


EC_KEY = ec.generate_private_key(ec.SECP256R1())
EC_PEMS = [
    EC_KEY.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()
    for form in (serialization.PrivateFormat.PKCS8, serialization.PrivateFormat.TraditionalOpenSSL)
]


@pytest.mark.parametrize(
    ("cause", "private"),
    [
        ("END line is missing", PRIVATE[:-30] + "\n"),
        ("BEGIN line is missing", PRIVATE[3:]),
        ("BEGIN line is missing", PRIVATE.replace("--", "\N{EM DASH}")),
        ("truncated", files.pem("PRIVATE KEY", files.seed_file(KEY)[:-1])),
        ("malformed", json.dumps(KEY.to_private_jwk())[:-5] + "\n"),
        ("elliptic-curve|labelled EC", EC_PEMS[0]),
        ("elliptic-curve|labelled EC", EC_PEMS[1]),
    ],
    ids=lambda value: value[:20],
)
def test_an_unusable_private_key_does_not_hand_over_to_a_certificate(cause, private):
    for text in private + ROOT, ROOT + private:
        with pytest.raises(dl.InvalidKey, match=cause):
            dl.load_public_key(text)


PRIVATE_JWKS = [
    KEY.to_private_jwk(),
    {**KEY.to_private_jwk(), "use": "enc"},
    {"kty": "AKP", "alg": "ML-KEM-768", "pub": "AA", "priv": "AA"},
    *({"kty": kind, "d": "AA"} for kind in ("RSA", "EC", "OKP")),
]
SECRETS = [
    *map(json.dumps, PRIVATE_JWKS),
    *(json.dumps({"keys": [OTHER_PUBLIC.to_jwk(), member]}) for member in PRIVATE_JWKS),
    *EC_PEMS,
    LOCKED,
    files.pem("PUBLIC KEY", files.seed_file(KEY)),
    files.pem("OPENSSH PRIVATE KEY", b"key"),
    files.pem("PGP PRIVATE KEY BLOCK", b"key"),
    files.pem("PKCS12", files.pkcs12(files.safe(files.key_bag(files.seed_file(KEY))))),
    "---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n",
    "PuTTY-User-Key-File-3: ssh-ed25519\n",
]


@pytest.mark.parametrize("secret", SECRETS, ids=range(len(SECRETS)))
def test_a_private_key_of_any_algorithm_is_an_error_in_a_set(secret):
    for text in secret, f"{PEM}{secret}", f"{secret}\n{JWK}":
        with pytest.raises(dl.InvalidKey, match=r"holds public keys and certificates, and no "):
            dl.load_key_set(text)


def test_a_published_set_serves_its_usable_members():
    deep = {}
    for _ in range(5000):
        deep = {"a": [deep]}
    classical = {"kty": "OKP", "crv": "Ed25519", "x": "A" * 43, "kid": "one"}
    usable = [classical, PUBLIC.to_jwk("one"), {**OTHER_PUBLIC.to_jwk(), "extra": deep}]
    broken = [7, deep, {**usable[1], "pub": "AA"}, {**classical, "use": "enc"}]
    found = _loading.signing_members([*broken, *PRIVATE_JWKS, *usable], is_own=False)
    assert list(map(id, found)) == list(map(id, usable))
    assert len(_loading.signing_members([*broken, *usable], is_own=True)) == 3
    with pytest.raises(dl.InvalidKey, match=r"key 4 of the set: .* no private key"):
        _loading.signing_members([*usable, *PRIVATE_JWKS], is_own=True)


def test_pem_and_json_web_keys_mix():
    assert keys_of(PEM + OTHER_JWK) == keys_of(f"{JWK}\n{OTHER_PEM}") == [PUBLIC, OTHER_PUBLIC]
    assert keys_of(f"{JWK}\n{OTHER_JWK}") == [PUBLIC, OTHER_PUBLIC]


LEAVES = {
    "PrintableString": files.certificate(KEY, issuer=files.name(b"root", 0x13), signer=CA),
    "BMPString": files.certificate(KEY, issuer=files.name(b"\0r\0o\0o\0t", 0x1E), signer=CA),
    "case and spaces": files.certificate(KEY, issuer=b" ROOT ", signer=CA),
    "the issuer's name": files.certificate(KEY, b"root", signer=CA),
}


@pytest.mark.parametrize("name", LEAVES)
def test_an_issuer_is_not_trusted_however_it_is_named(name):
    der = LEAVES[name]
    for leaf in files.pem("CERTIFICATE", der), files.pem("PKCS7", files.pkcs7(der)):
        for text in leaf + ROOT, ROOT + leaf:
            assert keys_of(text) == [PUBLIC]
            assert dl.load_public_key(text) == PUBLIC


def test_an_issuer_s_key_is_not_trusted_under_a_second_name():
    assert keys_of(LEAF + ROOT + certificate(CA, b"alias", b"alias")) == [PUBLIC]


def test_two_leaves_with_their_issuer_s_name_both_count():
    options = {"signer": CA, "extensions": [files.constraints(False)]}
    leaves = (certificate(key, b"root", **options) for key in (KEY, OTHER))
    assert keys_of(ROOT + "".join(leaves)) == [PUBLIC, OTHER_PUBLIC]


@pytest.mark.parametrize("mark", MARKS)
def test_an_issuer_does_not_replace_a_leaf_that_is_commented_out(mark):
    for leaf in mark + LEAF, textwrap.indent(LEAF, mark), mark + one_line(LEAF):
        assert keys_of(leaf + ROOT + OTHER_PEM) == [OTHER_PUBLIC]
        with pytest.raises(dl.InvalidKey, match="leaf is commented out"):
            dl.load_public_key(leaf + ROOT)


def test_composite_certificates_of_one_name():
    name, oid = "MLDSA44-Ed25519-SHA512", "1.3.6.1.5.5.7.6.39"
    first, second = (composite.PrivateKey.generate(name) for _ in range(2))

    def issued(key, signer):
        info = key.public_key().to_der()
        return certificate(key, b"root", signer=signer, key_info=info, signature_oid=oid)

    assert composite.load_public_key(issued(first, first) + issued(second, first)) == (
        second.public_key()
    )
    both = _loading.trusted(_loading.set_entries(issued(first, first) + issued(second, second)))
    assert len(both) == 2


@pytest.mark.parametrize("name", COMMENTED)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-32", "latin-1"])
def test_a_comment_that_was_appended_in_another_encoding(name, encoding):
    revoked = COMMENTED[name]("\xa0# " if encoding == "latin-1" else "# ")
    assert keys_of(PEM.encode() + revoked.encode(encoding)) == [PUBLIC]


@pytest.mark.parametrize("use", ["sig", "enc"])
def test_an_issuer_is_not_trusted_beside_a_leaf_in_a_json_web_key(use):
    leaf = base64.b64encode(files.certificate(KEY, signer=CA)).decode()
    text = json.dumps(PUBLIC.to_jwk() | {"use": use, "x5c": [leaf]})
    assert keys_of(f"{text}\n{ROOT}") == [PUBLIC] * (use == "sig")


@pytest.mark.parametrize("chain", [["!"], ["AAAA"], [7], "text"])
def test_a_damaged_x5c_spoils_no_key(chain):
    assert keys_of({"keys": [PUBLIC.to_jwk() | {"x5c": chain}]}) == [PUBLIC]


def test_der_that_is_joined_to_pem_is_not_dropped():
    root, leaf = ROOT.encode(), files.certificate(KEY, signer=CA)
    for der in files.seed_file(KEY), leaf, files.pkcs7(leaf):
        assert dl.load_public_key(root + der) == PUBLIC
    assert keys_of(root + leaf) == [PUBLIC]
    with pytest.raises(dl.InvalidKey, match="no private key"):
        dl.load_key_set(PEM.encode() + files.seed_file(OTHER))
