"""No message shows an argument that could be a secret, wherever it was given."""

import base64
import json
import re
from pathlib import Path

import pytest

import pydilithium as dl

from harness.command import KEY, MESSAGE

SEED = base64.b64decode("/q3Zr+Xk7mB/w9TfLp2Vc8Ns5HyGd1Ju4Ea6Ro0iKxQ=")
SECRET_KEY = dl.PrivateKey.from_seed("ML-DSA-44", SEED)
SECRETS = {
    "pem": SECRET_KEY.to_private_pem().decode(),
    "escaped pem": SECRET_KEY.to_private_pem().decode().replace("\n", "\\n"),
    "base64 of pem": base64.encodebytes(SECRET_KEY.to_private_pem(form="both")).decode(),
    "base64 of der": base64.encodebytes(SECRET_KEY.to_private_der()).decode(),
    "jwk": json.dumps(SECRET_KEY.to_private_jwk()),
    "base64": base64.b64encode(SEED).decode(),
    "base64url": "-" + base64.urlsafe_b64encode(SEED).decode().rstrip("=")[1:],
    "hex": SEED.hex(),
    "hex with colons": SEED.hex(":"),
    "hex with a suffix": SEED.hex() + ".pem",
    "python": repr(SEED),
}
WORKING = [
    "keygen -o new",
    "pubkey key",
    "sign -k key m",
    "verify -k pub m",
    "convert key -o new",
    "sign -k key --mu m",
    "mu -k pub m",
    "sign-tree -k key .",
    "verify-tree -k pub .",
    "verify m",
    "inspect key",
    "info",
    "bench --backend abacus",
]


def pieces(secret):
    return {secret[i : i + 8].lower() for i in range(len(secret) - 7)}


def assert_hidden(secret, result):
    shown = (result.out.decode(errors="replace") + result.err).lower()
    body = re.sub(r"-----[A-Z ]+-----|ML-DSA-44", "", secret)
    assert not pieces(body) & pieces(shown), shown


@pytest.mark.parametrize("line", WORKING)
def test_no_option_shows_a_secret(run, line):
    command = line.split()[0]
    options = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", run(f"{command} -h").out.decode()))
    for secret in SECRETS["pem"], SECRETS["base64"]:
        for option in options - {"-h"}:
            assert_hidden(secret, run(line, option, secret, status=None))
            assert_hidden(secret, run(line, f"{option}={secret}", status=None))


@pytest.mark.parametrize("notation", SECRETS)
def test_no_notation_is_shown(run, notation):
    secret = SECRETS[notation]
    for line in "", "inspect", "info", "sign -k key", "verify -k pub", "verify -k pub m -s":
        assert_hidden(secret, run(line, secret, status=2))
        assert_hidden(secret, run(line, *secret.split(), status=2))
    for line in (
        *("sign-tree -k key", "verify-tree -k pub --json", "verify -k pub --json", "mu -k pub"),
        *("sign -k key --mu", "verify m --keyring", "verify-tree . --keyring"),
    ):
        assert_hidden(secret, run(line, secret, status=2))
        assert_hidden(secret, run(line, *secret.split(), status=2))
    for line in "sign m -k", "verify m -k", "sign-tree . -k", "verify-tree . -k", "mu m -k":
        result = run(line, secret, status=2)
        assert_hidden(secret, result)
        assert "use --key-env NAME" in result.err


@pytest.mark.parametrize(
    "line",
    [
        "sign -k key m --password hunter2",
        "sign -k key m --password=hunter2",
        "sign -k key m -phunter2",
        "--password hunter2 sign -k key m",
        "sign -k key m --force=hunter2",
        "keygen -o k --encrypt hunter2",
        "keygen -o k --password-file hunter2",
        "keygen -o k --password-env hunter2",
        "sign m --key-env hunter2",
        "convert key -o k --new-password-file hunter2",
        "convert key -o k --new-password-env hunter2",
        "convert key -o k --encrypt hunter2",
    ],
)
def test_a_misplaced_password_is_not_shown(run, line):
    assert "hunter2" not in run(line, status=2).err


def test_ordinary_names_are_shown(run, tmp_path):
    digest = "0123456789abcdef" * 4
    Path(digest).touch()
    for name in "kye.pem", str(tmp_path / "gone"), "dist/tool-1.2.3-x86_64-unknown-linux.tar.gz":
        assert f"{name}: No such file" in run("sign m -k", name, status=2).err
    assert f"{digest}.sig: No such file" in run("verify -k pub", digest, status=2).err
    assert "arguments: --froce" in run("sign -k key m --froce", status=2).err


def test_a_key_from_a_variable(run, monkeypatch):
    monkeypatch.setenv("KEY", Path("key").read_text().replace("\n", "\\n"))
    monkeypatch.setenv("EMPTY", "")
    run("sign --key-env KEY m")
    KEY.public_key().verify(Path("m.sig").read_bytes(), MESSAGE)
    run("verify --key-env KEY m")
    assert run("pubkey --key-env KEY").out == Path("pub").read_bytes()
    assert "$EMPTY: no key found: the data is empty" in run("pubkey --key-env EMPTY", status=2).err
    assert "not allowed with" in run("sign --key-env KEY -k key m", status=2).err
