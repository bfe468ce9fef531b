"""Whose signatures the command accepts, and what it keeps of a key."""

import json
import textwrap
from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium.cli import _keyring

from harness import key_files as files
from harness.command import KEY, MESSAGE, read

CA = dl.PrivateKey.from_seed("ML-DSA-44", b"c" * 32)
PUBLIC = KEY.public_key()


def certificate(key=KEY, *names, **options):
    return files.pem("CERTIFICATE", files.certificate(key, *names, signer=CA, **options))


ROOT = certificate(CA, b"root", extensions=[files.constraints(True)])


def accepted(run, options):
    """The keys whose signatures pass."""
    statuses = {
        key: run(f"verify {options} m -s -", stdin=key.sign(MESSAGE), status=None).status
        for key in (KEY, CA)
    }
    assert 2 not in statuses.values()
    return [key for key, status in statuses.items() if status == 0]


def test_a_key_that_is_commented_out_is_revoked(run):
    revoked = CA.public_key()
    jwk, pem = json.dumps(revoked.to_jwk()), revoked.to_pem().decode()
    for comment in f"# {pem}", textwrap.indent(pem, "# "), f"// {jwk}\n":
        Path("ring").write_text(comment + Path("pub").read_text())
        assert accepted(run, "--keyring ring") == [KEY]


def test_a_private_key_beside_its_authority_s_certificate(run, monkeypatch):
    monkeypatch.setenv("P", "p")
    run("convert key -o locked --new-password-env P")
    for name, more in ("key", ""), ("locked", "--password-env P"):
        Path("both").write_text(Path(name).read_text() + ROOT)
        assert accepted(run, f"-k both {more}") == [KEY]
        run(f"mu -k both m -o mu --force {more}")
        PUBLIC.verify(run(f"sign -k both --mu mu {more}").out, MESSAGE)

    monkeypatch.setattr("getpass.getpass", lambda question: "wrong")
    monkeypatch.setattr("pydilithium.cli._passwords._has_console", lambda: True)
    assert "wrong password" in run("mu -k both m", status=2).err
    Path("both").write_text(Path("locked").read_text() + certificate() + ROOT)
    assert accepted(run, "-k both") == [KEY]


def test_an_issuer_in_another_file_of_the_keyring_does_not_count(run):
    Path("ring").mkdir()
    Path("ring/leaf.p7b").write_bytes(files.pkcs7(files.certificate(KEY, signer=CA)))
    Path("ring/root.pem").write_text(ROOT)
    assert accepted(run, "--keyring ring") == [KEY]
    assert accepted(run, "--keyring ring/root.pem") == [CA]


def test_params_binds_every_key_of_a_keyring(run):
    run("sign -k key m")
    assert "--params says" in run("verify --keyring pub --params ML-DSA-87 m", status=2).err
    Path("big").write_bytes(dl.PrivateKey.generate("ML-DSA-87").public_key().to_pem())
    run("verify --keyring pub --keyring big --params ML-DSA-87 m", status=1)
    run("verify --keyring pub --keyring big --params ML-DSA-44 m")


def test_no_file_in_a_folder_is_a_key_by_its_length(run):
    Path("ring").mkdir()
    Path("ring/pub").write_bytes(read("pub"))
    Path("ring/raw").write_bytes(CA.public_key().to_bytes())
    Path("ring/hex").write_text(CA.public_key().to_bytes().hex())
    assert accepted(run, "--keyring ring --params ML-DSA-44") == [KEY]


@pytest.mark.parametrize("zeros", [bytes(1312), b"00" * 1312, bytes(32)], ids=len)
def test_a_raw_key_of_zeros_is_refused(run, zeros):
    Path("zeros").write_bytes(zeros)
    for option in "-k", "--keyring":
        assert "all zeros" in run(f"verify {option} zeros --params ML-DSA-44 m", status=2).err


def test_a_private_key_in_a_keyring_is_an_error(run):
    Path("ring").mkdir()
    Path("ring/pub").write_bytes(read("pub"))
    openpgp = bytes.fromhex("c5 c70a 06 6b35e768 1e") + bytes(1988)
    for secret in json.dumps(CA.to_private_jwk()).encode(), CA.to_private_der(), openpgp:
        Path("ring/leak").write_bytes(secret)
        assert "no private key" in run("verify --keyring ring m", status=2).err
        run("verify --keyring ring/leak m", status=2)


UNFIT = {
    "expired on 2001-02-03 04:05:06 UTC": {"dates": (b"990101000000Z", b"010203040506Z")},
    "not valid until 9998-01-01": {"dates": (b"99980101000000Z", b"99991231235959Z")},
    "key usage (keyEncipherment, keyCertSign) rules out": {"extensions": [files.key_usage(0x24)]},
    "malformed dates": {"dates": ()},
}


@pytest.mark.parametrize("cause", UNFIT)
def test_a_certificate_that_is_unfit_does_not_verify(run, cause):
    unfit = certificate(**UNFIT[cause])
    Path("c").write_text(unfit + ROOT)
    run("sign -k key m")
    for line in "verify -k c m", "verify --keyring c m", "verify-tree -k c .":
        told = run(line, status=2).err
        assert cause in told
        assert "pubkey" in told or cause == "malformed dates"
    assert run("pubkey c").out == read("pub")
    assert dl.load_public_key(unfit) == PUBLIC

    Path("c").write_text(unfit + certificate(extensions=[files.key_usage(0x80)]) + ROOT)
    assert accepted(run, "--keyring c") == [KEY]
    if cause != "malformed dates":
        assert accepted(run, "-k c") == [KEY]


def test_inspect_shows_what_a_certificate_says(run):
    dates = b"990101000000Z", b"010203040506Z"
    leaf = certificate(KEY, "Zoë\x1b".encode(), dates=dates, extensions=[files.key_usage(0xC0)])
    for text in leaf, Path("key").read_text() + ROOT + leaf:
        lines = run("inspect -", stdin=text.encode()).out.decode().splitlines()
        assert [" ".join(line.split()) for line in lines[-7:]] == [
            f"fingerprint: {PUBLIC.fingerprint()}",
            r"subject: CN=Zoë\x1b",
            "issuer: CN=root",
            "valid from: 1999-01-01 00:00:00 UTC",
            "valid until: 2001-02-03 04:05:06 UTC",
            "usage: digitalSignature, nonRepudiation",
            "warning: the certificate expired on 2001-02-03 04:05:06 UTC",
        ]


def test_a_json_web_key_keeps_what_it_says_of_itself(run):
    labels = {"kid": "2025", "use": "sig", "key_ops": ["sign"], "note": "ours"}
    private = KEY.to_private_jwk() | labels
    public = PUBLIC.to_jwk("2025") | {"use": "sig", "key_ops": ["verify"]}
    for line, given, expected in (
        ("convert - -o -", private, private),
        ("pubkey -", private, public),
        ("pubkey -", public | {"note": "ours"}, public | {"note": "ours"}),
        ("convert - -o -", public, public),
    ):
        written = run(f"{line} --format jwk", stdin=json.dumps(given).encode()).out
        assert json.loads(written) == expected


@pytest.mark.parametrize("mode", ["", "--prehash sha512"])
def test_a_large_keyring_keeps_no_key_expanded(run, monkeypatch, mode):
    ring = [dl.PrivateKey.from_seed("ML-DSA-44", n.to_bytes(32)).public_key() for n in range(40)]
    Path("ring").write_bytes(b"".join(key.to_pem() for key in ring) + read("pub"))
    held, trusted = [], _keyring.trusted
    monkeypatch.setattr(_keyring, "trusted", lambda options: held.extend(trusted(options)) or held)
    run(f"sign -k key m {mode}")
    run(f"verify --keyring ring m {mode}")
    assert [key.public._key.expansion for key in held] == [None] * 41


@pytest.mark.parametrize(
    "leaf",
    [
        certificate()[:-200].encode(),
        (certificate() + ROOT[:300]).encode(),
        certificate().encode() + PUBLIC.to_pem()[:300],
        files.certificate(KEY, signer=CA) + bytes(2),
    ],
    ids=["truncated", "before a damaged certificate", "before a damaged key", "stray bytes"],
)
def test_an_issuer_does_not_replace_a_leaf_whose_file_is_passed_over(run, leaf):
    Path("ring").mkdir()
    Path("ring/leaf").write_bytes(leaf)
    Path("ring/root").write_text(ROOT)
    assert (
        "passed over" in run("verify --keyring ring m -s -", stdin=CA.sign(MESSAGE), status=2).err
    )
    Path("ring/renewed").write_text(certificate(KEY, b"leaf", b"another root"))
    assert accepted(run, "--keyring ring") == [KEY]
