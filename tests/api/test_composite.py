"""Composite ML-DSA: the draft's cases, and keys and signatures put together here from halves."""

import copy
import hashlib
import io
import pickle
import re
import sys
from base64 import b64decode
from functools import cache
from itertools import count

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives import serialization as theirs
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, padding, rsa

import pydilithium as dl
from pydilithium import composite

from harness import ROOT, toolchain, vectors
from harness import key_files as files

ED25519, P256 = "MLDSA65-Ed25519-SHA512", "MLDSA65-ECDSA-P256-SHA512"
PSS, PKCS15 = "MLDSA44-RSA2048-PSS-SHA256", "MLDSA44-RSA2048-PKCS15-SHA256"
CURVES = {
    "P256": (ec.SECP256R1(), "1.2.840.10045.3.1.7"),
    "P384": (ec.SECP384R1(), "1.3.132.0.34"),
    "P521": (ec.SECP521R1(), "1.3.132.0.35"),
    "BP256": (ec.BrainpoolP256R1(), "1.3.36.3.3.2.8.1.1.7"),
    "BP384": (ec.BrainpoolP384R1(), "1.3.36.3.3.2.8.1.1.11"),
}
DER, SEED = theirs.Encoding.DER, bytes(range(32))

every_algorithm = pytest.mark.parametrize("name", composite.ALGORITHMS)
every_scheme = pytest.mark.parametrize("name", [ED25519, P256, PSS, PKCS15])


class Halves:
    """The construction again, from the algorithm's name alone, sharing no code with the package."""

    def __init__(self, name):
        level, *middle, self.prehash = name.split("-")
        self.label = b"COMPSIG-" + name.encode()
        self.ml_dsa = dl.PrivateKey.from_seed(f"ML-DSA-{level[-2:]}", SEED)
        self.size = self.ml_dsa.params.signature_size
        self.group = middle[-1] if middle[0] == "ECDSA" else middle[0]
        self.classical, secret, public = classical_key(self.group)
        self.secret, self.public = SEED + secret, self.ml_dsa.public_key().to_bytes() + public
        inner = {"384": hashes.SHA384, "096": hashes.SHA384, "521": hashes.SHA512}
        self.hash = inner.get(self.group[-3:], hashes.SHA256)()
        self.options = {
            "ECDSA": [ec.ECDSA(self.hash)],
            "PKCS15": [padding.PKCS1v15(), self.hash],
            "PSS": [padding.PSS(padding.MGF1(self.hash), self.hash.digest_size), self.hash],
        }.get(middle[-1] if "RSA" in name else middle[0], [])

    def representative(self, message, context=b""):
        if self.prehash == "SHAKE256":
            digest = hashlib.shake_256(message).digest(64)
        else:
            digest = hashlib.new(self.prehash, message).digest()
        start = b"CompositeAlgorithmSignatures2025" + self.label
        return start + bytes([len(context)]) + context + digest

    def sign(self, message, context=b""):
        signed = self.representative(message, context)
        return self.ml_dsa.sign(signed, self.label) + self.classical.sign(signed, *self.options)

    def verify(self, signature, message, context=b""):
        signed = self.representative(message, context)
        self.ml_dsa.public_key().verify(signature[: self.size], signed, self.label)
        self.classical.public_key().verify(signature[self.size :], signed, *self.options)


def private_der(key, form=theirs.PrivateFormat.TraditionalOpenSSL):
    return key.private_bytes(DER, form, theirs.NoEncryption())


def ec_private(group, value):
    curve, oid = CURVES[group]
    named = files.tlv(0xA0, files.algorithm(oid)[2:])
    scalar = files.octets(value.to_bytes(-(-curve.key_size // 8)))
    return files.sequence(files.integer(1), scalar, named)


@cache
def classical_key(group):
    """A key of cryptography's, and its private and public encodings."""
    if group.startswith("Ed"):
        key = (
            ed25519.Ed25519PrivateKey if group == "Ed25519" else ed448.Ed448PrivateKey
        ).generate()
        return key, key.private_bytes_raw(), key.public_key().public_bytes_raw()
    if group.startswith("RSA"):
        key = rsa.generate_private_key(65537, int(group[3:]))
        return key, private_der(key), key.public_key().public_bytes(DER, theirs.PublicFormat.PKCS1)
    value = 2**200 + 1  # Its encoding starts with zeros.
    key = ec.derive_private_key(value, CURVES[group][0])
    form = theirs.Encoding.X962, theirs.PublicFormat.UncompressedPoint
    return key, ec_private(group, value), key.public_key().public_bytes(*form)


@cache
def key_of(name):
    return composite.PrivateKey.from_bytes(name, Halves(name).secret)


def oid_of(name):
    return f"1.3.6.1.5.5.7.6.{37 + composite.ALGORITHMS.index(name)}"


@pytest.mark.parametrize("number", range(13))
def test_the_draft_s_cases(number):
    published = vectors.load("composite/vectors.json.gz")
    message, context = b64decode(published["m"]), b64decode(published["ctx"])
    case = dict(published["tests"][number])
    name = case.pop("tcId")
    case = {field: b64decode(value) for field, value in case.items()}

    key = composite.load_private_key(case["sk_pkcs8"])
    public = composite.PublicKey.from_bytes(name, case["pk"])
    assert key.public_key() == public == composite.load_public_key(case["x5c"])
    assert (key.to_private_bytes(), key.to_private_der()) == (case["sk"], case["sk_pkcs8"])
    assert public.to_bytes() == case["pk"]
    assert public.to_der() in case["x5c"]
    public.verify(case["s"], message)
    public.verify(case["sWithContext"], message, context)
    public.verify(key.sign(message, context), message, context)
    with pytest.raises(dl.InvalidSignature):
        public.verify(case["sWithContext"], message)


@every_algorithm
def test_against_the_construction_written_out(name):
    halves, key = Halves(name), key_of(name)
    public = key.public_key()
    assert (key.algorithm, public.algorithm) == (name, name)
    assert public.to_der() == files.spki(oid_of(name), halves.public)
    assert key.to_private_der() == files.pkcs8(oid_of(name), halves.secret)
    for context in (b"", b"c" * 255):
        halves.verify(key.sign(b"message", context), b"message", context)
        public.verify(halves.sign(b"message", context), b"message", context)


@every_algorithm
def test_both_halves_must_verify_exactly(name):
    key, size = key_of(name), Halves(name).size
    public, good, other = key.public_key(), key.sign(b"m", b"c"), key.sign(b"other", b"c")
    first, second = good[:size], good[size:]
    public.verify(good, b"m", b"c")
    bad = [b"", first, second, second + first, first + other[size:], other[:size] + second]
    bad += [good[:-1], good[1:], good + b"\0", good + second, first + b"\0" + second]
    bad += [first + bytes(len(second)), first + b"\xff" * len(second), bytes(size) + second]
    for at in (0, size - 1, size, size + 1, len(good) - 1):
        bad.append(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
    for signature in bad:
        with pytest.raises(dl.InvalidSignature):
            public.verify(signature, b"m", b"c")
        with pytest.raises(dl.InvalidSignature):
            public.verify_stream(signature, [b"m"], b"c")
    for message, context in ((b"m", b""), (b"", b"cm"), (b"n", b"c")):
        with pytest.raises(dl.InvalidSignature):
            public.verify(good, message, context)
    with pytest.raises(dl.InvalidSignature):
        Halves(name).ml_dsa.public_key().verify(first, b"m", b"c")


def test_a_signature_belongs_to_one_algorithm():
    assert key_of(PSS).public_key().to_bytes() == key_of(PKCS15).public_key().to_bytes()
    assert key_of(PSS).public_key() != key_of(PKCS15).public_key()
    with pytest.raises(dl.InvalidSignature):
        key_of(PSS).public_key().verify(key_of(PKCS15).sign(b"m"), b"m")


def test_pss_keeps_its_leading_zero_and_its_salt_s_length():
    halves, public = Halves(PSS), key_of(PSS).public_key()
    first, signed = halves.sign(b"m")[: halves.size], halves.representative(b"m")
    signatures = (halves.classical.sign(signed, *halves.options) for _ in count())
    second = next(each for each in signatures if each[0] == 0)
    public.verify(first + second, b"m")
    unsalted = halves.classical.sign(signed, padding.PSS(padding.MGF1(halves.hash), 0), halves.hash)
    for wrong in (second[1:], unsalted):
        with pytest.raises(dl.InvalidSignature, match="classical half"):
            public.verify(first + wrong, b"m")


@pytest.mark.parametrize("name", [n for n in composite.ALGORITHMS if not re.search("RSA[34]", n)])
def test_generated_halves_are_fresh(name):
    first, second = (composite.PrivateKey.generate(name.lower()) for _ in range(2))
    secrets = first.to_private_bytes(), second.to_private_bytes()
    assert secrets[0][:32] != secrets[1][:32]
    assert secrets[0][32:] != secrets[1][32:]
    assert secrets[0][:32] not in secrets[0][32:]
    loaded = composite.PrivateKey.from_bytes(name, secrets[0])
    first.public_key().verify(loaded.sign(b"m"), b"m")


def test_a_generated_rsa_key_has_the_size_in_its_name():
    secret = composite.PrivateKey.generate("MLDSA65-RSA3072-PSS-SHA512").to_private_bytes()
    assert theirs.load_der_private_key(secret[32:], None).key_size == 3072


@every_scheme
def test_streams_buffers_and_contexts(name):
    key, message = key_of(name), bytes(range(256)) * 2000
    public = key.public_key()
    public.verify(key.sign_stream(io.BytesIO(message), None), bytearray(message), b"")
    signature = memoryview(key.sign(memoryview(message), bytearray(b"c")))
    public.verify_stream(signature, [message[:7], b"", message[7:]], b"c")
    public.verify(key.sign(b""), b"", None)
    with pytest.raises(ValueError, match="at most 255"):
        key.sign(b"m", bytes(256))
    with pytest.raises(TypeError, match="message must be bytes-like"):
        key.sign("text")
    with pytest.raises(TypeError, match="binary mode"):
        key.sign_stream(io.StringIO("text"))
    with pytest.raises(TypeError, match="iterable of chunks"):
        public.verify_stream(signature, message)


@every_scheme
def test_deterministic_signing(name):
    key, size = key_of(name), Halves(name).size
    assert key.sign(b"m")[:size] != key.sign(b"m")[:size]
    if name == PSS:
        with pytest.raises(ValueError, match="PSS takes a salt"):
            key.sign(b"m", deterministic=True)
    else:
        signature = key.sign(b"m", deterministic=True)
        assert signature == key.sign_stream([b"m"], deterministic=True)
        key.public_key().verify(signature, b"m")


@every_scheme
def test_files(name):
    key, halves = key_of(name), Halves(name)
    public = key.public_key()
    digest = hashlib.sha256(files.spki(oid_of(name), halves.public)).hexdigest()
    assert public.fingerprint() == f"sha256:{digest}"
    attached = files.pkcs8(oid_of(name), halves.secret, halves.public)
    for data in (key.to_private_pem(), key.to_private_der().hex(), attached):
        assert composite.load_private_key(data).to_private_bytes() == halves.secret
    for data in (public.to_pem().decode(), public.to_der(), key.to_private_pem() + public.to_pem()):
        assert composite.load_public_key(data) == public
    with pytest.raises(dl.InvalidKey, match="not its own"):
        composite.load_private_key(files.pkcs8(oid_of(name), halves.secret, halves.public[::-1]))
    with pytest.raises(dl.InvalidKey, match="must have no parameters"):
        composite.load_public_key(
            files.sequence(files.algorithm(oid_of(name), b"\5\0"), files.bits(halves.public))
        )


def test_a_pkcs12_bundle():
    key = key_of(P256)
    bundle = files.pkcs12(files.safe(files.key_bag(key.to_private_der(), "pass")), password="pass")
    assert composite.load_private_key(bundle, "pass").public_key() == key.public_key()
    assert composite.load_public_key(bundle, "pass") == key.public_key()
    with pytest.raises(dl.InvalidKey, match=r"composite\.load_private_key"):
        dl.load_private_key(bundle, "pass")


def test_passwords():
    key = key_of(ED25519)
    pem = key.to_private_pem(password="correct horse")
    assert pem.startswith(b"-----BEGIN ENCRYPTED PRIVATE KEY-----")
    assert composite.load_private_key(pem, b"correct horse").public_key() == key.public_key()
    for password, cause in ((None, "no password was given"), ("wrong", "wrong password")):
        with pytest.raises(dl.InvalidKey, match=cause):
            composite.load_private_key(pem, password)


def test_each_loader_points_to_the_right_one():
    key, plain = key_of(ED25519), dl.PrivateKey.generate()
    private, public = key.to_private_pem(), key.public_key().to_pem()
    for load, data, advice in [
        (dl.load_private_key, private, f"{ED25519}; use pydilithium.composite.load_private_key"),
        (dl.load_private_key, public, "use pydilithium.composite.load_public_key"),
        (dl.load_public_key, public, f"{ED25519}; use pydilithium.composite.load_public_key"),
        (dl.load_public_key, private, "use pydilithium.composite.load_private_key"),
        (composite.load_private_key, plain.to_private_pem(), "use pydilithium.load_private_key"),
        (composite.load_public_key, plain.public_key().to_jwk(), "use pydilithium.load_public_key"),
        (composite.load_private_key, public, "a private key is needed"),
        (composite.load_public_key, private, "a public key is needed"),
    ]:
        with pytest.raises(dl.InvalidKey, match=advice):
            load(data)


def test_a_half_does_not_pass_for_a_plain_key():
    halves = Halves(ED25519)
    for loaders in (dl, composite):
        with pytest.raises(dl.InvalidKey):
            loaders.load_private_key(files.pkcs8(oid_of(ED25519), SEED))
        with pytest.raises(dl.InvalidKey):
            loaders.load_public_key(files.spki(oid_of(ED25519), halves.public[:-32]))
    with pytest.raises(TypeError, match="not CompositePublicKey"):
        dl.verify_many([key_of(ED25519).public_key()], [halves.sign(b"m")], [b"m"])


@pytest.mark.parametrize(
    ("name", "group", "private_cause", "public_cause"),
    [
        (PSS, "RSA3072", "2048 bits, not 3072", "2048 bits, not 3072"),
        ("MLDSA87-RSA4096-PSS-SHA512", "RSA2048", "4096 bits, not 2048", "4096 bits, not 2048"),
        (PSS, "P256", "an RSAPrivateKey", "an RSAPublicKey"),
        (P256, "BP256", "on secp256r1, not brainpoolP256r1", "point on secp256r1"),
        (P256, "P384", "on secp256r1, not secp384r1", "65 bytes, not 97"),
        (P256, "RSA2048", "an ECPrivateKey", "point on secp256r1"),
        (ED25519, "Ed448", "32 bytes, not 57", "32 bytes, not 57"),
    ],
)
def test_a_classical_key_of_the_wrong_kind(name, group, private_cause, public_cause):
    _, secret, public = classical_key(group)
    with pytest.raises(dl.InvalidKey, match=private_cause):
        composite.PrivateKey.from_bytes(name, SEED + secret)
    with pytest.raises(dl.InvalidKey, match=public_cause):
        composite.PublicKey.from_bytes(name, Halves(name).ml_dsa.public_key().to_bytes() + public)


@every_scheme
def test_keys_of_the_wrong_length(name):
    halves = Halves(name)
    for kind, data in ((composite.PrivateKey, halves.secret), (composite.PublicKey, halves.public)):
        for wrong in (b"", data[:32], data[:-1], data[1:], data + b"\0", data + bytes(2**20)):
            with pytest.raises(dl.InvalidKey, match=name) as caught:
                kind.from_bytes(name, wrong)
            assert caught.value.__context__ is None


def public_point(key):
    return key.public_key().public_bytes(
        theirs.Encoding.X962, theirs.PublicFormat.UncompressedPoint
    )


def test_an_ec_key_that_carries_its_public_key_is_written_back_without():
    ec_key, secret, _ = classical_key("P256")
    assert private_der(ec_key).endswith(public_point(ec_key))
    key = composite.load_private_key(files.pkcs8(oid_of(P256), SEED + private_der(ec_key)))
    assert key.to_private_bytes() == SEED + secret


def test_an_expanded_half_is_named():
    halves = Halves(ED25519)
    data = files.pkcs8(oid_of(ED25519), halves.ml_dsa.to_expanded_bytes() + halves.secret[32:])
    with pytest.raises(dl.InvalidKey, match=r"ML-DSA half .* is expanded"):
        composite.load_private_key(data)


def test_classical_keys_that_are_unsound_or_in_another_encoding():
    (rsa_key, _, _), (ec_key, _, point) = classical_key("RSA2048"), classical_key("P256")
    numbers, n = rsa_key.private_numbers(), rsa_key.public_key().public_numbers().n
    other_point = public_point(ec.generate_private_key(ec.SECP256R1()))
    sound = [0, n, 65537, numbers.d, numbers.p, numbers.q, numbers.dmp1, numbers.dmq1, numbers.iqmp]
    changed = ([*sound[:at], sound[at] + 2, *sound[at + 1 :]] for at in range(len(sound)))
    for name, secret in [
        *((PSS, files.sequence(*map(files.integer, each))) for each in changed),
        (PSS, private_der(rsa_key, theirs.PrivateFormat.PKCS8)),
        (P256, private_der(ec_key)[:-64] + other_point[1:]),
        (P256, ec_private("P256", 0)),
        (P256, ec_private("P256", ec_key.curve.group_order + 1)),
    ]:
        with pytest.raises(dl.InvalidKey, match="classical half"):
            composite.PrivateKey.from_bytes(name, SEED + secret)
    for name, public in [
        (PSS, rsa_key.public_key().public_bytes(DER, theirs.PublicFormat.SubjectPublicKeyInfo)),
        *((PSS, files.sequence(files.integer(n), files.integer(e))) for e in (0, 1, 4, n)),
        (P256, bytes([2 + point[-1] % 2]) + point[1:33]),
        (P256, bytes([6 + point[-1] % 2]) + point[1:]),
        (P256, b"\4" + bytes(64)),
    ]:
        first = Halves(name).ml_dsa.public_key().to_bytes()
        with pytest.raises(dl.InvalidKey, match="classical half"):
            composite.PublicKey.from_bytes(name, first + public)


def test_names():
    assert len(set(composite.ALGORITHMS)) == 18
    page = (ROOT / "docs/composite.md").read_text(encoding="utf-8")
    assert tuple(re.findall(r"`(MLDSA[\w-]+)`", page)) == composite.ALGORITHMS
    secret = key_of(ED25519).to_private_pem()
    with pytest.raises(ValueError, match=f"choose from .*{ED25519}") as caught:
        composite.PrivateKey.generate(secret.decode())
    assert "PRIVATE" not in str(caught.value)
    with pytest.raises(TypeError, match="ALGORITHMS, not bytes"):
        composite.PrivateKey.from_bytes(secret, ED25519)
    for kind in (composite.PrivateKey, composite.PublicKey):
        with pytest.raises(TypeError, match="from_bytes"):
            kind(dl.PrivateKey.generate(), classical_key("Ed25519")[0])


def test_closing_pickling_and_printing():
    with composite.PrivateKey.generate(ED25519) as key:
        public, signature = key.public_key(), key.sign(b"m")
        assert repr(key) == f"<composite.PrivateKey {ED25519}>"
        for duplicate in (pickle.dumps, copy.copy, copy.deepcopy):
            with pytest.raises(TypeError, match="cannot be pickled"):
                duplicate(key)
    for use in (lambda: key.sign(b"m"), key.to_private_bytes, key.to_private_pem, key.__enter__):
        with pytest.raises(ValueError, match="closed"):
            use()
    assert {pickle.loads(pickle.dumps(public)), copy.deepcopy(public)} == {public}
    public.verify(signature, b"m")


def test_only_keys_need_cryptography():
    program = """
import sys
sys.modules["cryptography"] = None
from pydilithium import composite
try:
    composite.PrivateKey.generate(composite.ALGORITHMS[0])
except ImportError as error:
    print(error)
"""
    assert "pydilithium[cryptography]" in toolchain.run(sys.executable, "-c", program)
