"""Raw, bundled, HashML-DSA and composite keys in every command, and `convert` between them."""

import base64
import hashlib
import json
import stat
from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium import composite

from harness import key_files as files
from harness import systems
from harness.command import KEY, MESSAGE, read

SEED, EXPANDED, PUBLIC = KEY.to_seed(), KEY.to_expanded_bytes(), KEY.public_key().to_bytes()
HASH_OID = "2.16.840.1.101.3.4.3.32"
COMPOSITE = "MLDSA44-ECDSA-P256-SHA256"
NOTATIONS = {
    "binary": bytes,
    "hex": lambda data: f"{data.hex()}\n".encode(),
    "hex from Windows": lambda data: f"0x{data.hex().upper()}\r\n".encode("utf-16"),
    "base64": base64.encodebytes,
    "base64url": lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
}


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("secret", [SEED, EXPANDED, EXPANDED + PUBLIC], ids=len)
def test_raw_keys_work_in_every_command(run, notation, secret):
    Path("k").write_bytes(NOTATIONS[notation](secret))
    Path("p").write_bytes(NOTATIONS[notation](PUBLIC))
    Path("d").mkdir()
    Path("d/f").touch()
    for line in (
        *("sign -k k m", "verify -k p m", "verify --keyring p m", "mu -k p m -o mu"),
        *("sign -k k --mu mu -o s", "sign-tree -k k d", "verify-tree -k p d", "inspect k p"),
        *("pubkey k -o p2", "convert k -o k2"),
    ):
        assert "give --params" in run(line, status=2).err
        run(f"{line} --params ML-DSA-44")
    for name in "m.sig", "s":
        KEY.public_key().verify(read(name), MESSAGE)
    assert read("p2") == read("pub")
    assert dl.load_private_key(read("k2")).to_expanded_bytes() == EXPANDED


@pytest.mark.parametrize("name", files.OIDS)
@pytest.mark.parametrize("start", [b"\x30\x82", b"\x30\x1e\x02", b"{", b"\xff\xfe", b"\0" * 31])
def test_a_seed_is_for_the_set_that_is_named_whatever_it_looks_like(run, name, start):
    seed = (start + hashlib.sha256().digest())[:32]
    public = run(f"pubkey - --format raw --params {name}", stdin=seed).out
    assert public == dl.PrivateKey.from_seed(name, seed).public_key().to_bytes()


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (PUBLIC, "", "--params one of ML-DSA-44, Dilithium2, Dilithium2-AES\n"),
        (EXPANDED, "", "--params one of ML-DSA-44\n"),
        (EXPANDED, "--params Dilithium2", "but not for Dilithium2"),
        (SEED + b"\n", "--params ML-DSA-44", "a line ending was added"),
        (SEED.hex()[:32].encode(), "--params ML-DSA-44", "as hex it has 16 bytes"),
        (files.seed_file(KEY)[:32], "--params ML-DSA-44", "truncated"),
        (KEY.to_private_pem(form="both")[:1312], "--params ML-DSA-44", "truncated"),
        (files.seed_file(KEY), "--params Dilithium2", "for ML-DSA-44, but --params says"),
        (PUBLIC, f"--params {COMPOSITE}", "not a raw public key"),
    ],
    ids=lambda value: value if isinstance(value, str) else len(value),
)
def test_nothing_is_guessed_about_a_raw_key(run, data, options, cause):
    assert cause in run(f"pubkey - {options}", stdin=data, status=2).err


def test_a_bundle(run, monkeypatch):
    monkeypatch.setenv("P", "sesame")
    for name, password in ("locked", "sesame"), ("open", ""):
        bag = files.key_bag(files.seed_file(KEY), password)
        Path(name).write_bytes(files.pkcs12(files.safe(bag), password=password))
    run("sign -k locked m --password-env P")
    run("verify -k pub m")
    assert b"unknown without --password" in run("inspect locked").out
    assert b"ML-DSA-44" in run("inspect open").out
    run("convert locked -o k --password-env P")
    assert b"ENCRYPTED" in read("k")
    assert dl.load_private_key(read("k"), "sesame").to_seed() == SEED


def test_a_hash_ml_dsa_key_works_in_one_mode(run):
    Path("k").write_bytes(files.pkcs8(HASH_OID, files.tlv(0x80, SEED)))
    run("pubkey k -o p --format der")
    assert read("p") == files.spki(HASH_OID, PUBLIC)
    assert run("convert k -o - --format der").out == read("k")
    run("sign -k k m --prehash sha512")
    KEY.public_key().verify_prehashed(read("m.sig"), hashlib.sha512(MESSAGE).digest(), "sha512")
    run("verify -k p m --prehash sha512")
    run("verify --keyring p m --prehash sha512")

    run("sign -k key m --force")
    run("mu -k pub m -o mu")
    for line in "sign -k k m", "verify -k p m", "verify --keyring p m", "sign-tree -k k .":
        for mode in "", "--prehash sha256":
            assert "only with --prehash sha512" in run(f"{line} {mode}", status=2).err
    for line in "mu -k p m", "sign -k k --mu mu":
        assert "only with --prehash sha512" in run(line, status=2).err
    for line in "pubkey k --format jwk", "convert k -o - --format hex":
        assert "HashML-DSA-44" in run(line, status=2).err
    Path("other").write_bytes(dl.PrivateKey.generate("ML-DSA-44").public_key().to_pem())
    run("verify --keyring p --keyring other m", status=1)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", KEY.to_private_pem(form="both")),
        ("--form seed --format der", files.seed_file(KEY)),
        ("--form expanded --format der", files.pkcs8(KEY.params, files.octets(EXPANDED))),
        ("--format raw", SEED),
        ("--format raw --form expanded", EXPANDED),
        ("--format hex", f"{SEED.hex()}\n".encode()),
        ("--format base64", base64.b64encode(SEED) + b"\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_convert_a_private_key(run, options, expected):
    run(f"convert - -o out {options}", stdin=KEY.to_private_der(form="both"))
    assert read("out") == expected
    if systems.POSIX:
        assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


def test_convert_a_public_key_and_json(run):
    assert run("convert - -o - --format raw", stdin=files.certificate(KEY)).out == PUBLIC
    assert json.loads(run("convert pub -o - --format jwk").out) == KEY.public_key().to_jwk()
    assert json.loads(run("convert key -o - --format jwk").out) == KEY.to_private_jwk()


def test_convert_drops_a_password_only_when_told_to(run, monkeypatch):
    monkeypatch.setenv("OLD", "old")
    monkeypatch.setenv("NEW", "new")
    run("convert key -o k --new-password-env OLD")
    line = "convert k -o - --password-env OLD"
    for options, password in ("", "old"), ("--new-password-env NEW", "new"):
        written = run(f"{line} {options}").out
        assert b"ENCRYPTED" in written
        assert dl.load_private_key(written, password).to_seed() == SEED
    assert run(f"{line} --decrypt").out == read("key")
    assert "add --decrypt" in run(f"{line} --format raw", status=2).err
    assert run(f"{line} --format raw --decrypt").out == SEED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("key --password-file m", "to give it one, use --new-password"),
        ("key --format raw --encrypt", "cannot be encrypted"),
        ("key --format raw --form both", "never both"),
        ("key --decrypt --encrypt", "not allowed with"),
        ("expanded --form seed", "does not give its seed"),
        ("expanded --format jwk", "does not give its seed"),
        ("pub --form seed", "holds a public key"),
        ("pub --encrypt", "holds a public key"),
        ("key -o key --force", "is an input"),
        ("key -o pub", "--force"),
    ],
)
def test_convert_refuses(run, line, cause):
    Path("expanded").write_bytes(KEY.to_private_pem(form="expanded"))
    assert cause in run(f"convert -o out {line}", status=2).err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "name", [COMPOSITE, "MLDSA44-RSA2048-PSS-SHA256", "MLDSA87-Ed448-SHAKE256"]
)
def test_composite_keys_in_every_command(run, name, monkeypatch):
    monkeypatch.setenv("P", "sesame")
    run(f"keygen -o locked --params {name.lower()} --password-env P")
    run("convert locked -o k --password-env P --decrypt")
    run("pubkey k -o p")
    key = composite.load_private_key(read("locked"), "sesame")
    assert (key.algorithm, key.public_key()) == (name, composite.load_public_key(read("p")))

    run("sign -k k m --context c --format base64")
    key.public_key().verify(base64.b64decode(read("m.sig")), MESSAGE, b"c")
    run("verify -k p m --context c")
    run("verify -k p m", status=1)
    assert name in run("verify --keyring pub --keyring p m --context c").out.decode()
    assert b"composite" in run("verify -k pub m", status=1).out
    assert run("inspect k p").out.decode().count(name) == 2
    assert b"composite signature" in run("inspect m.sig").out

    for source, data in ("k", key.to_private_bytes()), ("p", key.public_key().to_bytes()):
        assert run(f"convert {source} -o - --format raw").out == data
        assert run(f"convert - -o - --params {name}", stdin=data).out == read(source)
        assert "--params" in run("convert - -o -", stdin=data, status=2).err
    Path("d").mkdir()
    Path("d/f").touch()
    run("sign-tree -k k d")
    run("verify-tree -k p d")


@pytest.mark.parametrize(
    "line",
    [
        "mu -k k m",
        "sign -k k --mu mu",
        "sign -k k m --prehash sha512",
        "verify -k k m --prehash sha512",
        "pubkey k --format jwk",
        "convert k -o - --format jwk",
        "convert k -o - --form expanded",
        f"keygen -o - --format jwk --params {COMPOSITE}",
    ],
)
def test_what_a_composite_key_cannot_do(run, line):
    run(f"keygen -o k --params {COMPOSITE}")
    run("mu -k pub m -o mu")
    assert "composite" in run(line, status=2).err
