"""What other producers put inside a key file."""

import subprocess
import sys

import pytest

import pydilithium as dl

from harness import key_files as files
from harness.key_files import bits, integer, octets, pem, pkcs8, sequence, spki, tlv


@pytest.fixture(params=files.OIDS)
def params(request):
    return dl.ParameterSet(request.param)


def bouncy_castle(sk, params, *more):
    tr = 64 if params.name.startswith("ML") else 32
    eta_size = 96 if params.eta == 2 else 128
    parts = []
    for size in (32, 32, tr, eta_size * params.l, eta_size * params.k, 416 * params.k):
        parts.append(sk[:size])
        sk = sk[size:]
    return sequence(integer(0), *map(bits, [*parts, *more]))


LAYOUTS = {
    "seed": lambda seed, sk, pk, params: tlv(0x80, seed),
    "expanded": lambda seed, sk, pk, params: octets(sk),
    "both": lambda seed, sk, pk, params: sequence(octets(seed), octets(sk)),
    "bare seed": lambda seed, sk, pk, params: seed,
    "seed in octets": lambda seed, sk, pk, params: octets(seed),
    "bare sk": lambda seed, sk, pk, params: sk,
    "bare sk and pk": lambda seed, sk, pk, params: sk + pk,
    "sk and pk": lambda seed, sk, pk, params: octets(sk + pk),
    "parts": lambda seed, sk, pk, params: bouncy_castle(sk, params),
    "parts and pk": lambda seed, sk, pk, params: bouncy_castle(sk, params, pk[32:]),
}


def values(key):
    return key.to_seed(), key.to_expanded_bytes(), key.public_key().to_bytes()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_key(key, params, layout):
    seed, sk, pk = values(key)
    field = LAYOUTS[layout](seed, sk, pk, params)
    for der in (pkcs8(params, field), pkcs8(params, field, pk)):
        loaded = dl.load_private_key(der)
        assert (loaded.params, loaded.to_expanded_bytes()) == (params, sk)
        if seed in field:
            assert loaded.to_seed() == seed


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stranger_s_public_key_is_refused(key, params, layout):
    seed, sk, pk = values(key)
    other = pk[:-1] + bytes([pk[-1] ^ 1])
    with pytest.raises(dl.InvalidKey, match="public key stored with it"):
        dl.load_private_key(pkcs8(params, LAYOUTS[layout](seed, sk, pk, params), other))
    if "pk" in layout:
        with pytest.raises(dl.InvalidKey, match="public key stored with it"):
            dl.load_private_key(pkcs8(params, LAYOUTS[layout](seed, sk, other, params)))


@pytest.mark.parametrize("position", [0, 40, 70, -1], ids=["rho", "K", "tr", "t0"])
def test_both_forms_must_agree_in_every_part(key, params, position):
    sk = bytearray(key.to_expanded_bytes())
    sk[position] ^= 1
    with pytest.raises(dl.InvalidKey, match="the seed does not give the expanded key"):
        dl.load_private_key(pkcs8(params, sequence(octets(key.to_seed()), octets(sk))))


@pytest.mark.parametrize("start", [b"\x80\x1e", b"\x04\x1e", b"\x30\x1e"])
def test_a_bare_seed_that_looks_like_der_is_a_seed(start):
    seed = start + bytes(30)
    assert dl.load_private_key(pkcs8("ML-DSA-44", seed)).to_seed() == seed


@pytest.mark.parametrize("count", [0, 1, 2])
def test_attributes_are_passed_over(count):
    key = dl.PrivateKey.generate()
    attributes = tlv(0xA0, files.algorithm("2.5.29.15", tlv(0x31, bits(b"\x80"))) * count)
    for public in (None, key.public_key().to_bytes()):
        der = pkcs8(key.params, key.to_seed(), public, attributes)
        assert dl.load_private_key(der).to_seed() == key.to_seed()


def test_public_keys_and_certificates(key):
    for der in (
        files.public_file(key),
        files.certificate(key),
        files.certificate(key, version=False),
    ):
        assert dl.load_public_key(der) == key.public_key()


def test_bouncy_castle_s_early_public_key():
    key = dl.PrivateKey.generate("Dilithium3")
    _, sk, pk = values(key)
    parts = sequence(octets(pk[:32]), octets(pk[32:]))
    assert dl.load_public_key(spki(key.params, parts)) == key.public_key()
    der = pkcs8(key.params, bouncy_castle(sk, key.params), parts)
    assert dl.load_private_key(der).to_expanded_bytes() == sk


def test_a_chain_gives_its_leaf_in_any_order():
    leaf, middle, root = (dl.PrivateKey.generate() for _ in range(3))
    chain = [
        pem("CERTIFICATE", files.certificate(leaf, b"leaf", b"middle")),
        pem("CERTIFICATE", files.certificate(middle, b"middle", b"root")),
        pem("CERTIFICATE", files.certificate(root, b"root", b"root")),
    ]
    assert dl.load_public_key("".join(chain)) == leaf.public_key()
    assert dl.load_public_key("".join(reversed(chain))) == leaf.public_key()
    with pytest.raises(dl.InvalidKey, match="2 certificates that are not one chain"):
        dl.load_public_key(chain[0] + chain[2])


def test_pem_inside_a_certificate_is_not_the_key():
    key, decoy = dl.PrivateKey.generate(), dl.PrivateKey.generate()
    extension = pem("PUBLIC KEY", files.public_file(decoy)).encode()
    assert dl.load_public_key(files.certificate(key, extension=extension)) == key.public_key()


@pytest.mark.parametrize("last_byte", [0x00, 0x80, 0xBC])
def test_an_attached_public_key_whose_last_zero_bits_are_trimmed(last_byte):
    keys = (dl.PrivateKey.from_seed("ML-DSA-44", n.to_bytes(32)) for n in range(10**4))
    key = next(key for key in keys if key.public_key().to_bytes()[-1] == last_byte)
    trimmed = key.public_key().to_bytes().rstrip(b"\0")
    unused = (trimmed[-1] & -trimmed[-1]).bit_length() - 1
    start = integer(1), files.algorithm(key.params), octets(key.to_seed())
    loaded = dl.load_private_key(sequence(*start, tlv(0x81, bytes([unused]), trimmed)))
    assert loaded.to_seed() == key.to_seed()
    with pytest.raises(dl.InvalidKey, match="not its own"):
        dl.load_private_key(sequence(*start, tlv(0x81, b"\0", trimmed[:-1])))


def test_plain_keys_and_certificates_do_without_slow_imports():
    program = """
import sys, pydilithium as dl, pydilithium.cli
key = dl.load_private_key(dl.PrivateKey.generate(dl.ML_DSA_44).to_private_pem())
public = key.public_key()
for data in public.to_pem(), public.to_der(), public.to_jwk(), sys.stdin.buffer.read():
    dl.load_public_key(data), dl.load_key_set(data)
sys.exit(" ".join({"pyasn1", "dataclasses", "logging"} & set(sys.modules)) or 0)
"""
    certificate = files.certificate(dl.PrivateKey.generate())
    subprocess.run([sys.executable, "-c", program], input=certificate, check=True)
