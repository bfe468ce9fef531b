"""ExternalKey, against a signer in another process that uses `cryptography`'s ML-DSA."""

import http.client
import io
import re
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from types import SimpleNamespace

import cryptography
import jwt
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization

import pydilithium as dl
from pydilithium.integrations import pyjwt
from pydilithium.integrations.cryptography import from_cryptography, signer, to_cryptography

from harness import ROOT

pytestmark = pytest.mark.skipif(
    int(cryptography.__version__.split(".")[0]) < 49, reason="needs cryptography 49"
)

SERVICE = """
import sys, threading
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey

key, other = MLDSA65PrivateKey.generate(), MLDSA65PrivateKey.generate()
REPLIES = {
    "/sign": key.sign_mu,
    "/wrong-key": other.sign_mu,
    "/as-a-message": key.sign,
    "/stale": lambda mu: key.sign_mu(bytes(64)),
    "/short": lambda mu: key.sign_mu(mu)[:-1],
    "/silent": lambda mu: threading.Event().wait(),
}

class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        reply = REPLIES[self.path](self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(reply)

server = ThreadingTCPServer(("127.0.0.1", 0), Handler)
server.daemon_threads = True
threading.Thread(target=server.serve_forever, daemon=True).start()
print(server.server_address[1], key.public_key().public_bytes_raw().hex(), flush=True)
sys.stdin.read()
"""
NAME = x509.Name.from_rfc4514_string("CN=example")
START, END = datetime(2030, 1, 1, tzinfo=UTC), datetime(2031, 1, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def remote():
    """Makes an ExternalKey that calls one path of the service."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVICE], text=True, **pipes) as service:
        port, encoded = service.stdout.readline().split()
        public = dl.PublicKey.from_bytes("ML-DSA-65", bytes.fromhex(encoded))

        def post(path, timeout, mu):
            with closing(http.client.HTTPConnection("127.0.0.1", int(port), timeout)) as connection:
                connection.request("POST", path, mu)
                return connection.getresponse().read()

        yield lambda path="/sign", timeout=60: dl.ExternalKey(public, partial(post, path, timeout))


def token(key, **options):
    jws = jwt.PyJWS()
    pyjwt.register(jws, **options)
    encoded = jws.encode(b"payload", key, "ML-DSA-65")
    assert jws.decode(encoded, key.public_key(), ["ML-DSA-65"]) == b"payload"
    assert jws.decode(encoded, key, ["ML-DSA-65"]) == b"payload"


def certificate(key):
    builder = x509.CertificateBuilder(NAME, NAME, to_cryptography(key.public_key()), 1, START, END)
    made = builder.sign(signer(key), None)
    made.verify_directly_issued_by(made)


def message(key):
    to_cryptography(key.public_key()).verify(key.sign(bytes(10**5), b"c"), bytes(10**5), b"c")


def stream(key):
    key.public_key().verify(key.sign_stream(io.BytesIO(b"data"), b"c"), b"data", b"c")


every_use = pytest.mark.parametrize("use", [message, stream, token, certificate])


@every_use
def test_a_key_in_another_process_signs(remote, use):
    use(remote())


@every_use
@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/wrong-key", "does not verify"),
        ("/as-a-message", "does not verify"),
        ("/stale", "does not verify"),
        ("/short", "returned 3308 bytes, but a signature of ML-DSA-65 has 3309"),
    ],
)
def test_a_bad_reply_is_never_returned(remote, use, path, cause):
    with pytest.raises(dl.InvalidSignature, match=cause):
        use(remote(path))


@every_use
def test_a_timeout_passes_through(remote, use):
    with pytest.raises(TimeoutError):
        use(remote("/silent", timeout=0.05))


@pytest.mark.parametrize("name", ["ML-DSA-44", "ML-DSA-87", "Dilithium3"])
def test_the_function_gets_only_mu_and_only_once(name):
    key, calls, reply = dl.PrivateKey.generate(name), [], bytearray()

    def sign_mu(mu):
        calls.append(mu)
        reply[:] = key.sign_mu(mu, deterministic=True)
        return reply

    external = dl.ExternalKey(key.public_key(), sign_mu)
    signature = external.sign(b"m")
    reply.clear()
    assert signature == key.sign(b"m", deterministic=True)
    assert [(type(mu), len(mu)) for mu in calls] == [(bytes, 64)]
    assert (external.params, external.public_key()) == (key.params, key.public_key())
    assert "sign_mu" not in repr(external)


def test_the_manuals_example_with_a_stand_in_for_the_service():
    key, names = dl.PrivateKey.generate(), {"dl": dl}
    page = (ROOT / "docs/integrations.md").read_text(encoding="utf-8")
    exec(re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)[-1], names)

    def sign(**request):
        mu = request.pop("Message")
        kind = {"MessageType": "EXTERNAL_MU", "SigningAlgorithm": "ML_DSA_SHAKE_256"}
        assert request == {"KeyId": "alias/example", **kind}
        return {"Signature": key.sign_mu(mu)}

    reply = {"PublicKey": key.public_key().to_der()}
    kms = SimpleNamespace(sign=sign, get_public_key=lambda **request: reply)
    token(names["kms_key"](kms, "alias/example"))


def test_misuse(remote):
    key = remote()
    public, spent = key.public_key(), io.BytesIO(b"data")
    spent.read()
    options = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, None
    for error, cause, misuse in [
        (TypeError, "not bytes; load_public_key", lambda: dl.ExternalKey(public.to_der(), bytes)),
        (TypeError, "must be a function, not str", lambda: dl.ExternalKey(public, "name")),
        (TypeError, "reply of sign_mu .* not str", lambda: dl.ExternalKey(public, str).sign(b"")),
        (TypeError, "message must be bytes-like", lambda: key.sign("text")),
        (ValueError, "mu must be 64 bytes", lambda: key.sign_mu(bytes(32))),
        (ValueError, "at most 255", lambda: key.sign(b"", bytes(256))),
        (ValueError, "rewind", lambda: key.sign_stream(spent)),
        (ValueError, "deterministic", lambda: signer(key, deterministic=True)),
        (jwt.InvalidKeyError, "deterministic", lambda: token(key, deterministic=True)),
        (TypeError, "use signer", lambda: to_cryptography(key)),
        (TypeError, "held elsewhere", signer(key).private_bytes_raw),
        (TypeError, "held elsewhere", lambda: signer(key).private_bytes(*options)),
        (TypeError, "held elsewhere", lambda: from_cryptography(signer(key))),
    ]:
        with pytest.raises(error, match=cause):
            misuse()
