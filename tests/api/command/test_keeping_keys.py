"""No command loses a private key or a certificate, or publishes the signing key."""

import base64
import errno
import json
import os
import stat
import subprocess
from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium import composite

from harness import key_files as files
from harness import systems
from harness.command import COMMAND, KEY, MESSAGE, PATIENCE, read

OTHER = dl.PrivateKey.from_seed("ML-DSA-44", b"\xaa" * 32)
LEAF, ROOT = files.certificate(KEY, signer=OTHER), files.certificate(OTHER, b"root")
CHAIN = (files.pem("CERTIFICATE", LEAF) + files.pem("CERTIFICATE", ROOT)).encode()
PEM, DER = KEY.to_private_pem(), files.seed_file(KEY)


def encrypted(password):
    scheme, ciphertext = files.locked(DER, password)
    return files.sequence(scheme, files.octets(ciphertext))


def bundle(password):
    bags = map(files.certificate_bag, (LEAF, ROOT))
    parts = files.safe(*bags, password=password), files.safe(files.key_bag(DER, password))
    return files.pkcs12(*parts, password=password)


COPIES = {
    "PEM": PEM,
    "UTF-16": PEM.decode().encode("utf-16"),
    "after its chain": CHAIN + PEM,
    "in a variable": b'A=1\nKEY="%s"\n' % PEM.replace(b"\n", b"\\n"),
    "base64 of PEM": base64.encodebytes(PEM),
    "DER": DER,
    "expanded": KEY.to_private_der(form="expanded"),
    "JWK": json.dumps(KEY.to_private_jwk()).encode(),
    "JWK Set": json.dumps({"keys": [OTHER.public_key().to_jwk(), KEY.to_private_jwk()]}).encode(),
    "seed": KEY.to_seed(),
    "seed in hex": f"# Release key\n{KEY.to_seed().hex()}\n".encode(),
    "sk in base64": base64.encodebytes(KEY.to_expanded_bytes()),
    "bundle": bundle(""),
}
SECRETS = COPIES | {
    "encrypted": encrypted("sesame"),
    "locked bundle": bundle("sesame"),
    "truncated": PEM[:-30],
    "OpenSSH": files.pem("OPENSSH PRIVATE KEY", b"key").encode(),
    "RSA JWK": b'{"kty": "RSA", "n": "AQAB", "e": "AQAB", "d": "AQAB"}',
    "commented out": b"# " + PEM.replace(b"\n", b"\n# "),
    "damaged JWK": COPIES["JWK"][:-1] + b",}",
    "JWK in settings": b'{"signing": %s}' % COPIES["JWK"],
    "seed and a line ending": KEY.to_seed() + b"\r\n",
    "JKS": b"\xfe\xed\xfe\xed\0\0\0\2",
}


@pytest.mark.parametrize("kind", SECRETS)
def test_only_a_private_key_replaces_one(run, kind):
    for name in "only", "m.sig":
        Path(name).write_bytes(SECRETS[kind])
    for line in "convert pub", "pubkey key", "sign -k key m", "mu -k pub m":
        for force in "", "--force":
            assert "only a private key may" in run(f"{line} -o only {force}", status=2).err
    run("sign -k key m m.sig --force", status=2)
    assert read("only") == read("m.sig") == SECRETS[kind]
    for line in "keygen", "convert key":
        run(f"{line} -o only --force")
    assert read("only") == PEM


@pytest.mark.parametrize("classical", ["Ed25519-SHA512", "ECDSA-P256-SHA256", "RSA2048-PSS-SHA256"])
def test_a_raw_composite_key_is_spared(run, classical):
    data = composite.PrivateKey.generate(f"MLDSA44-{classical}").to_private_bytes()
    Path("only").write_bytes(data)
    run("pubkey key -o only --force", status=2)
    assert read("only") == data


@pytest.mark.parametrize("notation", ["raw", "hex", "base64"])
@pytest.mark.parametrize("line", ["pubkey key", "sign -k key m", "mu -k pub m"])
def test_a_result_can_still_be_replaced(run, line, notation):
    for _ in range(2):
        run(f"{line} -o out --force --format {notation}")


@systems.posix
def test_a_link_at_the_default_name_is_not_written_through(run):
    Path("notes").write_text("precious")
    for target in "notes", "nowhere", os.devnull:
        Path("m.sig").symlink_to(target)
        run("sign -k key m", status=2)
        run("sign -k key m --force")
        assert not Path("m.sig").is_symlink()
        KEY.public_key().verify(read("m.sig"), MESSAGE)
        Path("m.sig").unlink()
    assert (read("notes"), Path("nowhere").exists()) == (b"precious", False)


WITH_CERTIFICATES = {
    "PEM": CHAIN + PEM,
    "PKCS#7": PEM + files.pem("PKCS7", files.pkcs7(LEAF, ROOT)).encode(),
    "bundle": bundle(""),
    "x5c": json.dumps(
        KEY.to_private_jwk() | {"x5c": [base64.b64encode(each).decode() for each in (LEAF, ROOT)]}
    ).encode(),
}


@pytest.mark.parametrize("kind", WITH_CERTIFICATES)
def test_convert_keeps_certificates_or_refuses(run, kind):
    Path("in").write_bytes(WITH_CERTIFICATES[kind])
    assert run("convert in -o -").out == PEM + CHAIN
    assert "add --key-only" in run("convert in -o out --format der", status=2).err
    assert not Path("out").exists()
    assert run("convert in -o - --format der --key-only").out == DER
    assert run("convert in -o - --key-only").out == PEM
    assert "x5c" not in json.loads(run("convert in -o - --key-only --format jwk").out)


def test_a_bundle_gets_a_new_password_as_pem_with_its_chain(run):
    for name, data in ("in", bundle("old")), ("old", b"old"), ("new", b"new"):
        Path(name).write_bytes(data)
    line = "convert in --password-file old --new-password-file new"
    for refused in f"{line} -o new.p12", f"{line} -o NEW.PFX --format der", "keygen -o new.p12":
        assert "openssl pkcs12 -export" in run(refused, status=2).err
    assert not list(Path().glob("*.[pP]*"))
    assert (
        run(f"{line} -o out").err == "pydilithium: wrote a private key, with a password, to out\n"
    )
    assert read("out").endswith(b"-----END ENCRYPTED PRIVATE KEY-----\n" + CHAIN)
    assert dl.load_private_key(read("out"), "new").to_seed() == KEY.to_seed()


@systems.posix
def test_pem_does_not_replace_a_bundle_through_a_link(run):
    Path("store.p12").write_bytes(bundle(""))
    Path("current").symlink_to("store.p12")
    assert "PKCS#12" in run("convert key -o current --force", status=2).err
    assert read("store.p12").startswith(b"\x30")


def test_a_certificate_that_cannot_be_read_is_not_dropped(run):
    assert "add --key-only" in run("convert - -o -", stdin=PEM + CHAIN[:-40], status=2).err
    assert run("convert - -o - --key-only", stdin=PEM + CHAIN[:-40]).out == PEM


def test_convert_says_when_it_writes_a_private_key(run):
    assert "private key, without a password, to standard output" in run("convert key -o -").err
    assert run("convert pub -o -").err == ""


@systems.posix
@pytest.mark.parametrize(
    ("line", "mode"),
    [("keygen -o -", 0o600), ("convert key -o /dev/stdout --force", 0o600), ("pubkey key", 0o644)],
)
def test_the_mode_of_a_file_that_the_shell_made(run, line, mode):
    with Path("out").open("wb") as file:
        Path("out").chmod(0o644)
        subprocess.run([*COMMAND, *line.split()], stdout=file, check=True, timeout=PATIENCE)
    assert read("out").startswith(b"-----BEGIN")
    assert stat.S_IMODE(Path("out").stat().st_mode) == mode


@systems.posix
def test_no_key_is_written_if_the_mode_cannot_be_set(run, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EPERM, "not the owner")

    monkeypatch.setattr(os, "fchmod", refuse)
    with Path("out").open("wb") as file:
        Path("out").chmod(0o644)
        assert "0600" in run(f"keygen -o /dev/fd/{file.fileno()} --force", status=2).err
    assert read("out") == b""


@pytest.fixture
def dist(run):
    Path("d/sub").mkdir(parents=True)
    Path("d/app").write_bytes(MESSAGE)


@pytest.mark.parametrize("kind", COPIES)
def test_a_copy_of_the_signing_key_is_not_released(run, dist, monkeypatch, kind):
    monkeypatch.setenv("KEY", KEY.to_private_pem(form="expanded").decode())
    Path("d/sub/copy").write_bytes(COPIES[kind])
    for source in "-k key", "--key-env KEY":
        assert "d/sub/copy holds the signing key" in run(f"sign-tree {source} d", status=2).err
    assert sorted(path.name for path in Path("d").iterdir()) == ["app", "sub"]

    Path("other").write_bytes(OTHER.to_private_pem())
    assert run("sign-tree -k other d").err == ""  # To this signer it is a sample.
    assert "d/sub/copy holds the signing key" in run("sign-tree --add -k key d", status=2).err


def test_the_key_as_it_was_given_is_found_in_any_text(run, dist, monkeypatch):
    monkeypatch.setenv("KEY", base64.b64encode(PEM).decode())
    Path("d/.env").write_bytes(b"export DEBUG=(1)\nexport KEY=%s\n" % base64.b64encode(PEM))
    assert "d/.env holds the signing key" in run("sign-tree --key-env KEY d", status=2).err


EMBEDDED = {
    "hex": b"V=1.0\nSEED=%s\n" % KEY.to_seed().hex().encode(),
    "base64 of the file": b"data:\n  key.pem: %s\n" % base64.b64encode(PEM),
    "base64 of DER": b"key.der: %s\n" % base64.b64encode(DER),
    "archive": b"key.der".ljust(512, b"\0") + DER + bytes(512),
    "JSON in JSON": json.dumps({"value": COPIES["JWK"].decode()}).encode(),
    "commented out": SECRETS["commented out"],
    "JWK in settings": SECRETS["JWK in settings"],
}


@pytest.mark.parametrize("kind", EMBEDDED)
def test_the_signing_key_is_found_inside_other_data(run, dist, kind):
    Path("d/settings").write_bytes(EMBEDDED[kind])
    assert "d/settings holds the signing key" in run("sign-tree -k key d", status=2).err
    run("sign-tree -k - d", stdin=OTHER.to_private_pem())


def test_a_locked_copy_and_the_password_are_not_released(run, dist):
    Path("locked").write_bytes(encrypted("sesame"))
    Path("d/pw").write_text("sesame")
    Path("d/copy").write_bytes(bundle("sesame"))
    told = run("sign-tree -k locked --password-file d/pw d", status=2).err
    assert "d/copy holds the signing key" in told
    assert "d/pw is the signing key or its password" in told
    assert "d/copy is locked, and may hold a private key" in run("sign-tree -k key d").err


def snapshot():
    return {path: path.read_bytes() for path in Path("d").iterdir() if path.is_file()}


@pytest.mark.parametrize("is_first_run", [True, False])
@pytest.mark.parametrize("step", ["fsync", "move"])
@pytest.mark.parametrize("failing_call", [1, 2])
def test_a_failed_sign_tree_changes_nothing(run, dist, is_first_run, step, failing_call):
    line, calls = "sign-tree -k key d" + ("" if is_first_run else " --force"), []
    if not is_first_run:
        run(line)
        run("sign-tree --add -k - d", stdin=OTHER.to_private_pem())
        Path("d/app").write_text("new")
    before = snapshot()
    name = "fsync" if step == "fsync" else "link" if is_first_run else "replace"
    usual = getattr(os, name)

    def fail(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space")
        usual(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, name, fail)
        assert "No space" in run(line, status=2).err
    assert snapshot() == before
    run(line)
    run("verify-tree -k pub d")


def test_a_run_that_was_killed_can_be_retried(run, dist):
    run("sign-tree -k key d")
    Path("d/SHA512SUMS.sig").rename("d/.pydilithium-0123")
    assert ".pydilithium-0123 is left over" in run("sign-tree -k key d", status=2).err
    Path("d/.pydilithium-0123").unlink()
    run("sign-tree -k key d")
    run("verify-tree -k pub d")

    Path("d/SHA512SUMS.sig").unlink()
    Path("d/SHA512SUMS").write_text("someone else's")
    assert "SHA512SUMS exists" in run("sign-tree -k key d", status=2).err
