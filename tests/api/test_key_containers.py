"""PKCS#12 bundles, PKCS#7 chains and certificate requests."""

import base64
import contextlib
import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pydilithium as dl

from harness import key_files as files
from harness.key_files import certificate_bag, indefinite, key_bag, pem, pkcs7, pkcs12, safe

KEY, ISSUER = (dl.PrivateKey.from_seed("ML-DSA-44", bytes([n]) * 32) for n in (1, 2))
PRIVATE, OTHER = files.seed_file(KEY), files.seed_file(ISSUER)
ED25519 = files.pkcs8("1.3.101.112", files.octets(bytes(32)))
CHAIN = [files.certificate(ISSUER, b"root", b"root"), files.certificate(KEY)]
CERTIFICATES = [certificate_bag(der) for der in CHAIN]
OLD_BAG = files.shrouded_bag(files.algorithm(files.PBE_3DES), bytes(8))
PASSWORD = "sésame \N{KEY}"


def bundle(password=PASSWORD, encode=bytes):
    return pkcs12(
        safe(*CERTIFICATES, password=password, encode=encode),
        safe(key_bag(PRIVATE, password), encode=encode),
        password=password,
        encode=encode,
    )


BUNDLES = {
    "usual": bundle(),
    "BER": bundle(encode=indefinite),
    "base64": base64.encodebytes(bundle()),
    "armoured": pem("PKCS12", bundle()),
    "no MAC": pkcs12(safe(key_bag(PRIVATE, PASSWORD))),
    "no encryption": pkcs12(safe(key_bag(PRIVATE)), password=PASSWORD),
    "key in an encrypted part": pkcs12(
        safe(key_bag(PRIVATE), password=PASSWORD, encode=indefinite), password=PASSWORD
    ),
    "another algorithm too": pkcs12(
        safe(key_bag(ED25519, PASSWORD), key_bag(PRIVATE, PASSWORD)), password=PASSWORD
    ),
}


@pytest.mark.parametrize("name", BUNDLES)
def test_a_bundle_gives_both_keys_for_its_password_alone(name):
    data = BUNDLES[name]
    assert dl.load_private_key(data, PASSWORD).to_seed() == KEY.to_seed()
    assert dl.load_public_key(data, PASSWORD) == KEY.public_key()
    for load in dl.load_private_key, dl.load_public_key:
        with pytest.raises(dl.InvalidKey, match="wrong password"):
            load(data, "sesame")
        with pytest.raises(dl.InvalidKey, match="no password was given"):
            load(data)


@pytest.mark.parametrize(
    "data",
    [
        pkcs12(safe(key_bag(PRIVATE, ""))),
        bundle(""),
        pkcs12(safe(key_bag(PRIVATE, "")), password=b""),
        pkcs12(safe(key_bag(PRIVATE))),
    ],
    ids=["no MAC", "terminated", "unterminated", "unprotected"],
)
@pytest.mark.parametrize("password", [None, ""])
def test_a_bundle_without_a_password(data, password):
    assert dl.load_private_key(data, password).to_seed() == KEY.to_seed()


def test_a_password_that_is_not_utf_8_is_latin_1_for_the_mac():
    data = pkcs12(safe(key_bag(PRIVATE, b"p\xe4ss")), password="päss")
    assert dl.load_private_key(data, b"p\xe4ss").to_seed() == KEY.to_seed()
    with pytest.raises(dl.InvalidKey, match="fails its MAC"):
        dl.load_private_key(data, b"p\xf6ss")


def test_openssl_is_not_advised_for_a_cipher_that_it_cannot_read():
    gcm = files.encrypted(files.pbkdf2(1), cipher="2.16.840.1.101.3.4.1.46")
    with pytest.raises(dl.InvalidKey, match="AES-256-GCM") as caught:
        dl.load_private_key(pkcs12(safe(files.tagged("1.2.840.113549.1.12.10.1.2", gcm))), "p")
    assert "openssl" not in str(caught.value)


def test_a_bundle_of_certificates_gives_the_leaf():
    data = pkcs12(safe(*CERTIFICATES, password="p"), password="p")
    assert dl.load_public_key(data, "p") == KEY.public_key()
    with pytest.raises(dl.InvalidKey, match="certificates alone, but a private key is needed"):
        dl.load_private_key(data, "p")


def test_the_mac_notices_a_replaced_key():
    data = pkcs12(safe(key_bag(PRIVATE)), password="p").replace(PRIVATE, OTHER)
    with pytest.raises(dl.InvalidKey, match="fails its MAC"):
        dl.load_private_key(data, "p")


def test_a_damaged_key_does_not_hand_over_to_the_next():
    damaged = files.pkcs8(KEY.params, files.octets(bytes(33)))
    with pytest.raises(dl.InvalidKey, match="no known layout"):
        dl.load_private_key(pkcs12(safe(key_bag(damaged), key_bag(OTHER))))


@pytest.mark.parametrize(
    ("cause", "keys"),
    [("2 private keys.*-srcalias", [PRIVATE, OTHER]), ("Ed25519", [ED25519]), ("no key", [])],
)
def test_a_bundle_needs_one_key(cause, keys):
    with pytest.raises(dl.InvalidKey, match=cause):
        dl.load_private_key(pkcs12(safe(*map(key_bag, keys))))


REFUSED = [
    ("PKCS#12.*PBE-SHA1-3DES.*openssl pkcs12 -legacy", pkcs12(safe(OLD_BAG), encode=indefinite)),
    ("cost of 10,000,001", pkcs12(safe(), password="p", iterations=10**7 + 1)),
    ("cost of so many", pkcs12(safe(), password="p", iterations=2**99999)),
    ("cost of 0", pkcs12(safe(), password="p", iterations=0)),
    ("cost of 10,000,001", pkcs12(safe(key_bag(PRIVATE, "p", 10**7 + 1)), password="p")),
    ("together", pkcs12(safe(*[key_bag(PRIVATE, "p", 10**6)] * 10), password="p")),
    ("over 8 parts", pkcs12(*[safe()] * 9, password="p")),
    ("truncated", bundle()[:-1]),
    ("truncated", bundle(encode=indefinite)[:-2]),
    ("4 stray bytes", bundle() + b"more"),
]


@pytest.mark.parametrize(("cause", "data"), REFUSED, ids=[cause for cause, _ in REFUSED])
def test_a_bundle_is_refused_before_any_key_is_derived(cause, data, monkeypatch):
    for derivation in ("pbkdf2_hmac", "new"):
        monkeypatch.setattr(hashlib, derivation, lambda *a, **k: pytest.fail("derived a key"))
    with pytest.raises(dl.InvalidKey, match=cause):
        dl.load_private_key(data, "p")


@pytest.mark.parametrize(
    ("label", "der"),
    [
        ("CERTIFICATE REQUEST", files.request(KEY)),
        ("NEW CERTIFICATE REQUEST", files.request(KEY)),
        ("PKCS7", pkcs7(*CHAIN)),
        ("CERTIFICATE", pkcs7(*reversed(CHAIN))),
        ("PKCS #7 SIGNED DATA", indefinite(pkcs7(*CHAIN))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_requests_and_chains_give_their_public_key(label, der):
    assert dl.load_public_key(der) == dl.load_public_key(pem(label, der)) == KEY.public_key()


@pytest.mark.parametrize(
    "sample",
    [pkcs12(safe(key_bag(PRIVATE, "p"))), bundle("p"), indefinite(pkcs7(files.sequence()))],
    ids=["no MAC", "MAC", "chain"],
)
@given(random=st.randoms(use_true_random=True))
def test_damage_gives_the_same_key_or_invalid_key(sample, random):
    for _ in range(5):
        data = bytearray(sample)
        place = random.randrange(-40, min(len(data), 150))
        data[place] = random.choice([random.randrange(256), random.randrange(7), 0x30, 0x80])
        with contextlib.suppress(dl.InvalidKey):
            key = dl.load_private_key(data, "p")
            assert sample != bundle("p") or key.to_seed() == KEY.to_seed()
