"""Keyrings, results for scripts, mu, and what a failed signature is said to be."""

import base64
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import pydilithium as dl
from pydilithium import composite

from harness import key_files as files
from harness.command import KEY, MESSAGE, read

OLD, STRANGER = (dl.PrivateKey.from_seed("ML-DSA-44", bytes([n]) * 32) for n in (1, 2))
SIGNATURE = KEY.sign(MESSAGE, deterministic=True)
BASE64 = base64.b64encode(SIGNATURE).decode()
CMS = files.pkcs7(files.certificate(KEY), signature=SIGNATURE)
TR = hashlib.shake_256(KEY.public_key().to_bytes()).digest(64)


def fingerprint(key):
    return f"sha256:{hashlib.sha256(files.public_file(key)).hexdigest()}"


URL_SAFE = base64.urlsafe_b64encode(SIGNATURE).decode().rstrip("=")
COSE_BODY = b"\xa0\xf6\x59" + len(SIGNATURE).to_bytes(2) + SIGNATURE
MARKED = {
    "DER": (CMS, "CMS"),
    "BER": (files.indefinite(CMS), "CMS"),
    "PEM": (files.pem("CMS", CMS), "CMS"),
    "S/MIME": ('Content-Type: application/pkcs7-mime; name="smime.p7m"\n\nMII=', "CMS"),
    "token": (f"eyJhbGciOiJNTC1EU0EtNDQifQ.e30.{URL_SAFE}\n", "JWT"),
    "COSE": (b"\xd2\x84\x44\xa1\x01\x38\x2f" + COSE_BODY, "COSE"),
    "COSE, untagged": ((b"\x84\x44\xa1\x01\x38\x2f" + COSE_BODY).hex(), "COSE"),
    "armour": (files.pem("PGP SIGNATURE", b"packet"), "OpenPGP"),
    "packet": (b"\xc2\xcc\xc5\x06\x00\x1e\x0a\x00" + SIGNATURE, "OpenPGP"),
    "SSH": (files.pem("SSH SIGNATURE", b"SSHSIG" + SIGNATURE), "ssh-keygen -Y verify"),
}
# Each is made from a signature and its base64.
INSIDE = {
    "followed by 13 bytes, which are the message: a signed message": lambda s, _: s + MESSAGE,
    "followed by 13 bytes, which": lambda s, _: (s + MESSAGE).hex(),
    "followed by 13 bytes;": lambda s, _: s + MESSAGE[::-1],
    "followed by a line ending": lambda s, _: s + b"\r\n",
    "followed by 1 byte of zero padding": lambda s, _: s + b"\0",
    "followed by 64 bytes of zero padding": lambda s, _: s + bytes(64),
    "after a prefix of 5 bytes;": lambda s, _: b"\1\0\0\0\7" + s,
    "after a prefix of 4 bytes, followed by 2 bytes;": lambda s, _: b"\0\0\t\x74" + s + b"\1\2",
    'as base64 in the JSON member "Sig"': lambda _, t: json.dumps({"KeyId": "k", "Sig": t}),
    'as base64 in the JSON member "s"': lambda _, t: json.dumps({"data": {"s": f"vault:v1:{t}"}}),
    "as base64 in other text": lambda _, t: json.dumps([t]).replace("/", "\\/").encode("utf-16"),
    "as base64 in other text, after a prefix of 10 characters": lambda _, t: f"vault:v12:{t}\n",
    "as hex in other text": lambda s, _: f"arn:key/1\t{s.hex()}\tML_DSA_SHAKE_256\n",
}


def save_signature(data):
    Path("m.sig").write_bytes(data.encode() if isinstance(data, str) else data)


@pytest.mark.parametrize("name", MARKED)
def test_another_format_is_named_by_its_marker_and_still_fails(run, name):
    data, cause = MARKED[name]
    save_signature(data)
    told = run("verify -k pub m", status=1).out.decode()
    assert told.startswith("m: FAILED: it is ")
    assert cause in told
    assert cause in run("inspect m.sig", status=2).err


@pytest.mark.parametrize("place", INSIDE)
def test_a_signature_inside_other_data_is_named_only_if_it_is_valid(run, place):
    save_signature(INSIDE[place](SIGNATURE, BASE64))
    assert f"; it holds a valid signature {place}" in run("verify -k pub m", status=1).out.decode()
    assert "the form of a signature" in run("inspect m.sig", status=2).err
    wrong = STRANGER.sign(MESSAGE, deterministic=True)
    save_signature(INSIDE[place](wrong, base64.b64encode(wrong).decode()))
    assert b";" not in run("verify -k pub m", status=1).out


@pytest.mark.parametrize("name", ["ML-DSA-87", "Dilithium3", "MLDSA65-ECDSA-P384-SHA512"])
def test_the_search_serves_every_kind_of_key_in_a_keyring(run, name):
    run(f"keygen -o k --params {name}")
    run("pubkey pub k -o ring")
    save_signature(b"12345" + run("sign -k k m -o -").out + bytes(3))
    told = run("verify --keyring ring m", status=1).out
    assert b"after a prefix of 5 bytes, followed by 3 bytes of zero padding" in told


def test_a_verification_loads_only_what_it_needs(run):
    program = "import sys; from pydilithium import cli; cli.main(); print(*sys.modules)"

    def loaded(signature):
        save_signature(signature)
        arguments = [sys.executable, "-S", "-c", program, "verify", "-k", "pub", "m"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        return set(subprocess.check_output(arguments, env=environment, text=True).split())

    slow = {"pathlib", "shutil", "threading", "platform", "getpass", "pyasn1", "tqdm"}
    assert loaded(SIGNATURE) & {"OK", "pydilithium.cli._diagnosis", *slow} == {"OK"}
    assert loaded(SIGNATURE + b"\0") & {"padding;", "pydilithium.reference"} == {"padding;"}


def with_round3_twin():
    key = dl.PrivateKey.from_seed("Dilithium2", bytes(32))
    Path("pub").write_bytes(files.spki("ML-DSA-44", key.public_key().to_bytes()))
    return key.sign(MESSAGE)


OTHER_WAYS = {
    "left out FIPS 204's two-byte prefix": lambda: KEY.sign_mu(
        hashlib.shake_256(TR + MESSAGE).digest(64)
    ),
    "needs --prehash sha512": lambda: KEY.sign_prehashed(
        hashlib.sha512(MESSAGE).digest(), "sha512"
    ),
    "needs --prehash shake_128": lambda: KEY.sign_prehashed(
        hashlib.shake_128(MESSAGE).digest(32), "shake_128"
    ),
    "sha256 and signed that digest": lambda: KEY.sign(hashlib.sha256(MESSAGE).digest()),
    "line endings are changed to LF": lambda: KEY.sign(MESSAGE.replace(b"\r", b"")),
    "made with Dilithium2, another parameter set": with_round3_twin,
    "the size for Dilithium3": lambda: dl.PrivateKey.generate("Dilithium3").sign(MESSAGE),
}


@pytest.mark.parametrize("cause", OTHER_WAYS)
def test_another_way_of_signing_is_named_and_still_fails(run, cause):
    Path("m.sig").write_bytes(OTHER_WAYS[cause]())
    assert cause in run("verify -k pub m", status=1).out.decode()
    assert cause in run("verify -k pub - -s m.sig", stdin=MESSAGE, status=1).out.decode()
    assert run("verify -k pub m --quiet", status=1).out == b""


def test_a_mode_that_the_signer_did_not_use_is_named(run):
    Path("m.sig").write_bytes(SIGNATURE)
    assert b"leave out --prehash" in run("verify -k pub m --prehash sha512", status=1).out
    assert b"without a context" in run("verify -k pub m --context c", status=1).out


@pytest.mark.parametrize(
    "signature",
    [
        STRANGER.sign(MESSAGE),
        bytes(5000),
        hashlib.shake_128().digest(5001),
        b'{"a": "b"}',
        b"P" * 2**20,
    ],
    ids=len,
)
def test_nothing_is_said_where_nothing_can_be_told(run, signature):
    Path("m.sig").write_bytes(signature)
    assert b";" not in run("verify -k pub m", status=1).out


def test_a_long_stream_is_not_read_again(run):
    large = bytes(2**22 + 1)
    Path("s").write_bytes(KEY.sign_prehashed(hashlib.sha512(b"").digest(), "sha512"))
    assert b";" not in run("verify -k pub - -s s", stdin=large, status=1).out

    keys = [composite.PrivateKey.generate("MLDSA44-Ed25519-SHA512") for _ in range(2)]
    Path("ring").write_bytes(b"".join(key.public_key().to_pem() for key in keys))
    Path("s").write_bytes(keys[1].sign(b""))
    assert "save it as a file" in run("verify --keyring ring - -s s", stdin=large, status=2).err
    Path("s").write_bytes(keys[1].sign(MESSAGE))
    run("verify --keyring ring - -s s", stdin=MESSAGE)


@pytest.mark.parametrize("mode", ["", "--context c", "--prehash sha512"])
def test_a_keyring_says_which_key_signed(run, mode):
    Path("ring/nested").mkdir(parents=True)
    Path("ring/nested/ignored.pem").write_bytes(STRANGER.public_key().to_pem())
    Path("ring/.hidden.pem").write_bytes(STRANGER.public_key().to_pem())
    Path("ring/README").write_text("Our release keys.")
    Path("ring/new.crt").write_bytes(files.certificate(KEY))
    Path("ring/round3.pem").write_bytes(dl.PrivateKey.generate("Dilithium2").public_key().to_pem())
    members = [{"kty": "RSA", "n": "AQAB", "e": "AQAB"}, OLD.public_key().to_jwk(kid="2025\x1b")]
    Path("ring/old.json").write_text(json.dumps({"keys": members}))
    for key, told in (
        (KEY, f"OK, signed by ring/new.crt (ML-DSA-44, {fingerprint(KEY)})"),
        (OLD, rf"OK, signed by ring/old.json, kid 2025\x1b (ML-DSA-44, {fingerprint(OLD)})"),
        (STRANGER, "FAILED: the signature is by none of the keyring's"),
    ):
        run(f"sign -k - m --force {mode}", stdin=key.to_private_pem())
        result = run(f"verify --keyring ring m {mode}", status=int(key is STRANGER))
        assert result.out.decode().startswith(f"m: {told}".replace("ring/", f"ring{os.sep}"))
        assert f"passed over ring{os.sep}README" in result.err


def test_a_keyring_of_pem_blocks_reads_a_long_stream_once(run):
    large = bytes(2**22 + 1)
    Path("ring").write_bytes(OLD.public_key().to_pem() + read("pub"))
    Path("s").write_bytes(KEY.sign(large))
    assert fingerprint(KEY) in run("verify --keyring ring - -s s", stdin=large).out.decode()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--keyring empty", "empty holds no"),
        ("--keyring gone", "gone: No such file"),
        ("--keyring pub --keyring m", "m: no key found"),
        ("--keyring key", "no private key"),
        ("--keyring pub -k pub", "not allowed with"),
    ],
)
def test_a_bad_keyring_is_an_error(run, options, cause):
    Path("empty").mkdir()
    Path("m.sig").write_bytes(SIGNATURE)
    assert cause in run(f"verify m {options}", status=2).err


def test_a_repeated_key_keeps_its_meaning_with_a_warning(run):
    Path("old").write_bytes(OLD.public_key().to_pem())
    assert "only the last counts\n" in run("sign -k old -k key m").err
    assert "use --keyring" in run("verify -k old -k pub m").err
    assert "use --keyring" in run("verify -k pub --key old m", status=1).err
    assert run("verify -k pub m").err == ""


def test_results_for_scripts(run):
    odd = 'é\x1b\x7f"\n\udcff' if sys.platform == "linux" else "é\x7f"
    for name in "m", "changed", odd:
        Path(name).write_bytes(b"other" if name == "changed" else MESSAGE)
        Path(f"{name}.sig").write_bytes(SIGNATURE)
    document = json.loads(run("verify -k pub --json m changed gone", odd, status=2).out)
    signer = {"source": "pub", "kid": None, "algorithm": "ML-DSA-44"}
    signer["fingerprint"] = fingerprint(KEY)
    good, changed, gone, last = document["files"]
    assert document["valid"] is False
    assert good == {"file": "m", "valid": True, "key": signer, "reason": None}
    assert last == good | {"file": odd}
    for entry, reason in (changed, "does not match"), (gone, "No such file"):
        assert (entry["valid"], entry["key"]) == (False, None)
        assert reason in entry["reason"]
    assert json.loads(run("verify -k pub --json m").out)["valid"] is True
    assert run("verify -k pub -q m")[1:] == (b"", "")
    assert run("verify -k pub -q changed", status=1)[1:] == (b"", "")
    assert "No such file" in run("verify -k pub -q gone", status=2).err


@pytest.mark.parametrize("notation", ["raw", "hex", "base64"])
def test_mu_travels_in_place_of_the_file(run, notation):
    expected = hashlib.shake_256(TR + b"\0\1c" + MESSAGE).digest(64)
    assert run("mu -k pub - --context c", stdin=MESSAGE).out == expected
    run(f"mu -k pub m --context c -o mu --format {notation}")
    signature = run("sign -k key --mu mu --deterministic").out
    assert signature == KEY.sign(MESSAGE, b"c", deterministic=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sign -k key --mu m", "mu must be 64 bytes, not 13"),
        ("sign -k key --mu sha256", "mu must be 64 bytes, not 32"),
        ("sign -k key --mu mu --context c", "takes neither"),
        ("sign -k key --mu mu --prehash sha512", "takes neither"),
        ("sign -k key --mu mu m", "not allowed with"),
        ("sign -k key --mu mu -o mu --force", "is an input"),
        ("sign -k key", "FILE --mu is required"),
        ("mu -k pub m -o m --force", "is an input"),
    ],
)
def test_mistakes_with_mu(run, line, cause):
    run("mu -k pub m -o mu")
    Path("sha256").write_text(hashlib.sha256().hexdigest())
    assert cause in run(line, status=2).err
