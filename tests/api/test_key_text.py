"""Key files as people save and paste them."""

import base64
import json
import textwrap

import pytest

import pydilithium as dl

from harness import key_files as files
from harness.key_files import pem

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(range(224, 256)))
PRIVATE, PUBLIC = files.seed_file(KEY), files.public_file(KEY)
CERTIFICATE = files.certificate(KEY)

ENCODINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in str": lambda text: "\ufeff" + text,
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without bom": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "indented": lambda text: textwrap.indent(text, "  \t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "no final newline": str.rstrip,
    "one line": lambda text: text.replace("\n", " "),
    "no line breaks": lambda text: text.replace("\n", ""),
    "dos end of file": lambda text: text + "\x1a",
    "bytearray": lambda text: bytearray(text.encode()),
    "memoryview": lambda text: memoryview(text.encode()),
}
QUOTINGS = {
    "escaped newlines": lambda text: text.replace("\n", "\\n"),
    "escaped crlf": lambda text: text.replace("\n", "\\r\\n"),
    "escaped twice": lambda text: text.replace("\n", "\\\\n"),
    "json string": lambda text: json.dumps(text).replace("/", "\\/"),
    "no-break spaces": lambda text: textwrap.indent(text, "\xa0\xa0"),
}
SURROUNDINGS = {
    "text around": lambda text: f"Bag Attributes\n  name: é\n{text}Regards\n".encode("cp1252"),
    "a zero first": lambda text: f"0 s:CN=example\n{text}".encode(),
    "env file": lambda text: 'KEY="' + text.replace("\n", "\\n") + '"\n',
    "inside json": lambda text: json.dumps({"key": text}),
    "inside ini": lambda text: f"[keys]\nkey = {text}",
    "twice": lambda text: text + text,
    "appended by powershell": lambda text: b"notes\r\n" + text.encode("utf-16-le"),
    "base64 of the file": lambda text: base64.b64encode(text.encode()),
}


def check(write):
    assert dl.load_private_key(write("PRIVATE KEY", PRIVATE)).to_seed() == KEY.to_seed()
    assert dl.load_public_key(write("PUBLIC KEY", PUBLIC)) == KEY.public_key()
    assert dl.load_public_key(write("CERTIFICATE", CERTIFICATE)) == KEY.public_key()


@pytest.mark.parametrize("name", ENCODINGS | QUOTINGS | SURROUNDINGS)
def test_pem(name):
    check(lambda label, der: (ENCODINGS | QUOTINGS | SURROUNDINGS)[name](pem(label, der)))


@pytest.mark.parametrize("width", [1, 63, 76, 10**6])
def test_line_lengths(width):
    check(lambda label, der: pem(label, der, width))


@pytest.mark.parametrize("name", ENCODINGS | QUOTINGS)
def test_base64_without_armour(name):
    check(lambda label, der: (ENCODINGS | QUOTINGS)[name](base64.encodebytes(der).decode()))


@pytest.mark.parametrize(
    "write",
    [
        lambda der: der + b"\r\n",
        lambda der: base64.urlsafe_b64encode(der).rstrip(b"="),
        bytes.hex,
        lambda der: der.hex(":").upper(),
    ],
)
def test_der_in_other_notations(write):
    check(lambda label, der: write(der))


AROUND_JSON = {
    "code fence": lambda text: f"```json\n{text}\n```\n",
    "comment": lambda text: f"// Signing key\n{text}",
    "env file": lambda text: f"KEY='{text}'",
    "other JSON": lambda text: f'{{"a": 1}}\n{text}\n{{"b": {{}}}}',
    "list of one": lambda text: f"[{text}]",
}


@pytest.mark.parametrize("name", ENCODINGS | AROUND_JSON)
def test_json_web_keys(name):
    members = {"pub": KEY.public_key().to_bytes(), "priv": KEY.to_seed()}
    jwk = {member: base64.urlsafe_b64encode(data).decode() for member, data in members.items()}
    jwk |= {"kty": "AKP", "alg": "ML-DSA-44", "use": "sig"}
    for document in (jwk, {"keys": [jwk]}):
        data = (ENCODINGS | AROUND_JSON)[name](json.dumps(document, indent=1))
        assert dl.load_private_key(data).to_seed() == KEY.to_seed()
        assert dl.load_public_key(data) == KEY.public_key()


@pytest.mark.parametrize("order", [1, -1])
def test_a_key_and_a_certificate_in_one_file(order):
    text = "".join([pem("PRIVATE KEY", PRIVATE), pem("CERTIFICATE", CERTIFICATE)][::order])
    assert dl.load_private_key(text).to_seed() == KEY.to_seed()
    assert dl.load_public_key(text) == KEY.public_key()


def test_openssl_s_trust_settings_are_passed_over():
    text = pem("TRUSTED CERTIFICATE", CERTIFICATE + files.sequence(files.sequence()))
    assert dl.load_public_key(text) == KEY.public_key()
