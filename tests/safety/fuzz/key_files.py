"""An atheris fuzzer: each reader refuses its input, or gives what survives a round trip.

The first argument is the corpus, a folder that this fills with files of every kind.
"""

import base64
import json
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pydilithium", "pyasn1"]):
    import pydilithium as dl
    from pydilithium import _loading, composite
    from pydilithium._formats import encryption, pkcs12  # noqa: F401
    from pydilithium.cli import _diagnosis, _manifest, _opening
    from pydilithium.cli._messages import Message

from harness import key_files as files

# Edited costs would spend the whole run in key derivation.
encryption._MAX_ITERATIONS = encryption._MAX_SCRYPT_WORK = 256

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))


def seeds():
    key, old = KEY, dl.PrivateKey.from_seed("Dilithium2", bytes(32))
    public = key.public_key()
    labelled = [
        ("PRIVATE KEY", files.seed_file(key)),
        ("PRIVATE KEY", key.to_private_der(form="both")),
        ("PRIVATE KEY", files.pkcs8(key.params, key.to_seed(), public.to_bytes())),
        ("PRIVATE KEY", files.pkcs8(old.params, files.octets(old.to_expanded_bytes()))),
        ("ENCRYPTED PRIVATE KEY", files.encrypted(files.pbkdf2(1, files.integer(32)))),
        ("ENCRYPTED PRIVATE KEY", files.encrypted(files.scrypt(2, 1, 1))),
        ("PUBLIC KEY", files.public_file(key)),
        ("CERTIFICATE", files.certificate(key)),
        ("CERTIFICATE REQUEST", files.request(key)),
        ("PKCS7", files.pkcs7(files.certificate(key))),
        ("CMS", files.indefinite(files.pkcs7(signature=b"signature"))),
    ]
    p256 = files.tlv(0xA0, files.identifier("1.2.840.10045.3.1.7"))
    ecdsa = files.sequence(files.integer(1), files.octets(bytes(range(32))), p256)
    rsa = files.sequence(files.integer(2**2047 + 1), files.integer(65537))
    labelled += [
        ("PRIVATE KEY", files.pkcs8("1.3.6.1.5.5.7.6.40", key.to_seed() + ecdsa)),
        ("PUBLIC KEY", files.spki("1.3.6.1.5.5.7.6.37", public.to_bytes() + rsa)),
    ]
    for label, der in labelled:
        yield from (der, files.pem(label, der).encode())
    issuer = dl.PrivateKey.from_seed("ML-DSA-44", b"i" * 32)
    extensions = files.key_usage(0x84), files.constraints(True)
    root = files.pem("CERTIFICATE", files.certificate(issuer, b"root", extensions=extensions))
    leaf = files.pem("CERTIFICATE", files.certificate(key, b"root", signer=issuer))
    commented = "".join(f"// {line}\n" for line in leaf.splitlines())
    for text in leaf + root, commented + root, f"{root}; note\n{json.dumps(public.to_jwk())}":
        yield text.encode()
    short = files.pem(*labelled[0])
    yield from (short.encode("utf-16"), base64.b64encode(short.encode()), repr(short).encode())
    for jwk in (key.to_private_jwk(), public.to_jwk(), {"keys": [public.to_jwk()]}):
        yield json.dumps(jwk).encode()


def bundles():
    """Most have no MAC, which would stop every edit at the door."""
    der = files.seed_file(KEY)
    certificate = files.certificate_bag(files.certificate(KEY))
    for encode in bytes, files.indefinite:
        for part in (
            files.safe(files.key_bag(der), encode=encode),
            files.safe(files.key_bag(der, "password"), certificate, encode=encode),
            files.safe(files.key_bag(der), password="password", encode=encode),
        ):
            yield files.pkcs12(part, encode=encode)
    yield files.pkcs12(files.safe(files.key_bag(der)), password="password")


def command_inputs():
    signature = KEY.sign(b"m", deterministic=True)
    text = base64.b64encode(signature)
    yield from (KEY.to_seed().hex().encode(), KEY.to_expanded_bytes(), KEY.public_key().to_bytes())
    yield from (signature + b"m", b"vault:v1:" + text, b'{"signature": "%s"}' % text)
    yield _manifest.encode({b"a/b": bytes(64), b"-": bytes(64), b"new\nline\\": bytes(64)})
    yield b"SHA512 (./a) = " + b"0" * 128 + b"\r\n"


def read_as_the_command_does(data):
    with suppress(dl.InvalidKey):
        entry = _loading.one_key(_opening.listed(data, KEY.params), may_stand_in=True)
        _opening.to_key("key", _loading.unlock(entry, lambda: b"password"))
        entry.objection()
    trusted = [_opening.Key("key", KEY.params, KEY.public_key())]
    cause = _diagnosis.of_failure(data, Message("m", b"m"), trusted, (b"", None))
    cause = cause or _diagnosis.of_format(data) or _diagnosis.without_key(data)
    assert cause is None or cause.isprintable()
    try:
        listed = _manifest.decode(data)
    except _manifest.MalformedManifest:
        return
    assert not any({b"", b".", b".."} & set(name.split(b"/")) for name in listed)
    assert _manifest.decode(_manifest.encode(listed)) == listed


def load(data):
    read_as_the_command_does(data)
    private = public = None
    with suppress(dl.InvalidKey):
        private = dl.load_private_key(data, b"password")
    with suppress(dl.InvalidKey):
        public = dl.load_public_key(data, b"password")
    if private:
        again = dl.load_private_key(private.to_private_der())
        assert again.to_expanded_bytes() == private.to_expanded_bytes()
    if public:
        assert dl.load_public_key(public.to_der()) == public
    for other_loader in (dl.load_key_set, composite.load_private_key, composite.load_public_key):
        with suppress(dl.InvalidKey):
            other_loader(data)


if __name__ == "__main__":
    for number, seed in enumerate([*seeds(), *bundles(), *command_inputs()]):
        Path(sys.argv[1], f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, load)
    atheris.Fuzz()
