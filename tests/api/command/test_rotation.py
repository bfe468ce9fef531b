"""Carrying signed files and releases from one key to the next."""

import base64
import hashlib
import json
from pathlib import Path

import pytest

import pydilithium as dl

from harness import key_files as files
from harness import systems
from harness.command import KEY, MESSAGE, read

NEW = dl.PrivateKey.from_seed("ML-DSA-65", b"n" * 32)
STRANGER = dl.PrivateKey.from_seed("ML-DSA-65", b"s" * 32)
SOMEONE_S = "SHA512SUMS.0123456789abcdef.sig"
WELL_FORMED = STRANGER.sign(MESSAGE, deterministic=True)


def added_name(key):
    return f"SHA512SUMS.{hashlib.sha256(files.public_file(key)).hexdigest()[:16]}.sig"


def result(run, key, status=0):
    return json.loads(run(f"verify-tree -k {key} d --json", status=status).out)


@pytest.fixture(autouse=True)
def folder(run):
    Path("new").write_bytes(NEW.to_private_pem())
    Path("stranger").write_bytes(STRANGER.to_private_pem())
    Path("d").mkdir()
    for name in "a", "b":
        Path("d", name).write_text(name)


@pytest.fixture
def rotated(run):
    run("sign-tree -k key d")
    run("sign-tree --add -k new d")


def test_a_pattern_that_names_the_signatures_too(run):
    def everything():
        return sorted(path.as_posix() for path in Path("d").iterdir())

    run("sign -k key", *everything())
    assert run("sign -k new --force", *everything()).err == ""
    assert everything() == ["d/a", "d/a.sig", "d/b", "d/b.sig"]
    assert run("verify -k new", *everything()).out == b"d/a: OK\nd/b: OK\n"
    run("verify -k new ./d/a.sig d/a")
    run("sign-tree -k new d")
    run("sign-tree --add -k key d")
    assert run("verify -k new", *everything()).out == b"d/SHA512SUMS: OK\nd/a: OK\nd/b: OK\n"
    run("verify -k pub", *everything(), status=1)
    Path("d/b").unlink()
    assert "d/b.sig is named like a signature" in run("verify -k new", *everything(), status=2).err


@pytest.mark.parametrize("notation", ["raw", "hex", "base64"])
@pytest.mark.parametrize("params", ["ML-DSA-44", "Dilithium5", "MLDSA65-ECDSA-P256-SHA512"])
def test_either_key_verifies_a_release_with_a_further_signature(run, params, notation):
    run(f"keygen -o next --params {params}")
    run("sign-tree -k key d")
    before = read("d/SHA512SUMS"), read("d/SHA512SUMS.sig")
    path = run(f"sign-tree --add -k next d --format {notation}").err.split()[2][:-1]
    assert (read("d/SHA512SUMS"), read("d/SHA512SUMS.sig")) == before
    run(f"verify -k next d/SHA512SUMS -s {path}")
    assert result(run, "pub")["unchecked"] == [Path(path).name]
    assert result(run, "next")["unchecked"] == ["SHA512SUMS.sig"]
    assert f"unchecked: {path}" in run("verify-tree -k pub d").out.decode()
    assert result(run, "stranger", 1)["key"] is None

    run("pubkey key next -o ring")
    assert b"unchecked" not in run("verify-tree --keyring ring d").out
    Path("d/SHA512SUMS.sig").unlink()
    assert result(run, "next")["unchecked"] == []
    run("verify-tree -k pub d", status=2)


def test_a_further_signature_vouches_for_nothing_without_its_key(run):
    run("sign-tree -k key d")
    old = read("d/SHA512SUMS.sig")
    Path("d/a").write_text("altered")
    run("sign-tree -k stranger d --force")
    for name in added_name(STRANGER), added_name(KEY):
        Path("d", name).write_bytes(read("d/SHA512SUMS.sig"))
    Path("d/SHA512SUMS.sig").write_bytes(old)
    assert result(run, "pub", 1)["key"] is None


LOOK_ALIKES = {
    "empty": b"",
    "script": b"#!/bin/sh\n".ljust(len(WELL_FORMED), b"#"),
    "zeros": bytes(len(WELL_FORMED)),
    "noise": hashlib.shake_128().digest(len(WELL_FORMED)),
    "longer": WELL_FORMED + b"payload",
    "in text": b"payload\n" + files.pem("SIGNATURE", WELL_FORMED).encode(),
    "after a name": b"A(payload)= " + WELL_FORMED.hex().encode(),
    "spaced out": base64.b64encode(WELL_FORMED) + b" " * 2**14,
}


@pytest.mark.parametrize("kind", LOOK_ALIKES)
def test_a_file_that_only_looks_like_a_signature_is_extra(run, rotated, kind):
    for name in SOMEONE_S, "SHA512SUMS.sig":
        Path("d", name).write_bytes(LOOK_ALIKES[kind])
    assert result(run, "new", 1)["extra"] == [SOMEONE_S, "SHA512SUMS.sig"]


@pytest.mark.parametrize(
    "name",
    [
        *("SHA512SUMS.new.sig", f"{SOMEONE_S}.exe", f"sub/{SOMEONE_S}", added_name(KEY)),
        SOMEONE_S.replace("512", "256"),
    ],
)
def test_a_signature_under_the_wrong_name_is_extra(run, rotated, name):
    Path("d/sub").mkdir()
    Path("d", name).write_bytes(WELL_FORMED)
    assert result(run, "pub", 1)["extra"] == [name]


def test_a_valid_signature_cannot_carry_other_text(run, rotated):
    copy = files.pem("SIGNATURE", read("d/SHA512SUMS.sig"))
    Path("d", added_name(KEY)).write_text(f"payload\n{copy}")
    assert result(run, "pub", 1)["extra"] == [added_name(KEY)]


@systems.posix
def test_a_link_or_a_folder_is_no_signature(run, rotated):
    Path("d", SOMEONE_S).symlink_to(added_name(NEW))
    Path("d", added_name(STRANGER)).mkdir()
    Path("d", added_name(STRANGER), "x").touch()
    assert set(result(run, "pub", 1)["extra"]) == {SOMEONE_S, f"{added_name(STRANGER)}/x"}


def test_only_a_few_signatures_go_unchecked(run):
    run("sign-tree -k key d")
    names = [f"SHA512SUMS.{number:016x}.sig" for number in range(9)]
    for name in names[:8]:
        Path("d", name).write_bytes(WELL_FORMED)
    assert result(run, "pub")["unchecked"] == names[:8]
    assert "the limit" in run("sign-tree --add -k new d", status=2).err
    Path("d", names[8]).write_bytes(WELL_FORMED)
    assert result(run, "pub", 1)["extra"] == names[8:]


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize("fault", ["changed", "missing", "extra"])
def test_add_is_for_an_unchanged_release(run, fault, force):
    assert "no signature to add to" in run("sign-tree --add -k new d", status=2).err
    run("sign-tree -k key d")
    path = Path("d/c" if fault == "extra" else "d/a")
    path.unlink() if fault == "missing" else path.write_text("altered")
    assert f"{fault}: d/" in run(f"sign-tree --add -k new d {force}", status=2).err
    assert not Path("d", added_name(NEW)).exists()


def test_signing_anew_removes_only_signatures_that_no_longer_hold(run, rotated):
    assert "--force" in run("sign-tree --add -k new d", status=2).err
    run("sign-tree --add -k new d --force")
    run("sign-tree -k key d --force")
    result(run, "new")

    Path("d", SOMEONE_S).write_text("not a signature")
    assert f"removed d/{added_name(NEW)}" in run("sign-tree -k key d --force").err
    assert (result(run, "pub")["listed"], read(f"d/{SOMEONE_S}")) == (3, b"not a signature")
    result(run, "new", 1)


def test_pubkey_of_several_keys(run):
    Path("named").write_text(json.dumps(NEW.to_private_jwk() | {"kid": "2027"}))
    assert run("pubkey key new pub").out == read("pub") + NEW.public_key().to_pem()
    assert json.loads(run("pubkey key named --format jwk").out) == {
        "keys": [KEY.public_key().to_jwk(), NEW.public_key().to_jwk(kid="2027")]
    }
    Path("twin").write_text(json.dumps(STRANGER.public_key().to_jwk(kid="2027")))
    assert "two different keys" in run("pubkey named twin --format jwk", status=2).err
    assert "holds one key" in run("pubkey key new --format der", status=2).err
    run("pubkey key gone -o ring", status=2)
    assert not Path("ring").exists()


def test_one_password_opens_several_keys(run):
    for name, key in ("one", KEY), ("two", NEW):
        Path(name).write_bytes(key.to_private_pem(password="sesame"))
    ring = run("pubkey one two --password-file -", stdin=b"sesame\n").out
    assert ring == read("pub") + NEW.public_key().to_pem()
