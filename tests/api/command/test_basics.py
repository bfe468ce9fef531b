"""The command line, called in this process."""

import base64
import errno
import hashlib
import json
import os
import stat
from pathlib import Path

import pytest

import pydilithium as dl

from harness import key_files as files
from harness import systems
from harness.command import KEY, MESSAGE, read


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


@pytest.mark.parametrize("name", files.OIDS)
def test_from_keygen_to_verify(run, name):
    run(f"keygen -o k --params {name.lower()}")
    run("pubkey k -o p")
    run("sign -k k m")
    public = dl.load_public_key(read("p"))
    assert public.params.name == name
    public.verify(read("m.sig"), MESSAGE)
    assert run("verify -k p m").out == b"m: OK\n"
    Path("m").write_bytes(MESSAGE + b"!")
    assert run("verify -k p m", status=1).out.startswith(b"m: FAILED")


@pytest.mark.parametrize(("format", "start"), [("pem", b"-----"), ("der", b"0"), ("jwk", b"{")])
def test_key_formats(run, format, start):
    private = run(f"keygen -o - --format {format}").out
    public = run(f"pubkey - --format {format}", stdin=private).out
    assert private.startswith(start)
    assert public.startswith(start)
    assert dl.load_private_key(private).public_key() == dl.load_public_key(public)
    assert dl.load_public_key(public).params is dl.ML_DSA_65
    assert format != "jwk" or "priv" not in json.loads(public)


def test_pubkey_prefers_the_private_key_to_a_certificate_beside_it(run):
    authority = files.pem("CERTIFICATE", files.certificate(dl.PrivateKey.generate()))
    assert run("pubkey -", stdin=authority.encode() + read("key")).out == read("pub")


def test_pipes_contexts_and_determinism(run):
    signature = run("sign -k key - --deterministic --context é", stdin=MESSAGE).out
    assert signature == KEY.sign(MESSAGE, "é".encode(), deterministic=True)
    run("verify -k pub m -s - --context-hex c3a9", stdin=signature)
    run("verify -k pub m -s -", stdin=signature, status=1)
    Path("s").write_bytes(signature)
    run("verify -k key - -s s --context é", stdin=MESSAGE)
    assert run("sign -k key m -o -").out != run("sign -k key m -o -").out


@pytest.mark.parametrize(
    ("spelling", "name", "digest"),
    [
        ("SHA-512", "sha512", hashlib.sha512(MESSAGE).digest()),
        ("sha3-256", "sha3_256", hashlib.sha3_256(MESSAGE).digest()),
        ("SHA2-512/256", "sha512_256", hashlib.new("sha512_256", MESSAGE).digest()),
        ("shake256", "shake_256", hashlib.shake_256(MESSAGE).digest(64)),
    ],
)
def test_prehash(run, spelling, name, digest):
    run(f"sign -k key m --context c --prehash {spelling}")
    KEY.public_key().verify_prehashed(read("m.sig"), digest, name, b"c")
    run(f"verify -k pub m --context c --prehash {name}")
    run("verify -k pub m --context c", status=1)


@pytest.mark.filterwarnings("default")
def test_a_weak_prehash_is_one_line_of_warning(run):
    assert run("sign -k key m --prehash sha224").err.startswith("pydilithium: warning: sha224")


@pytest.mark.parametrize(
    "write",
    [
        lambda s: s.hex().encode(),
        lambda s: f"0x{s.hex().upper()}\r\n".encode("utf-16"),
        lambda s: s.hex(":").encode(),
        lambda s: f"ML-DSA-44(my file)= {s.hex()}\n".encode(),
        lambda s: base64.encodebytes(s),
        lambda s: b"\xef\xbb\xbf" + base64.urlsafe_b64encode(s).rstrip(b"="),
        lambda s: files.pem("SIGNATURE", s).encode(),
    ],
)
def test_signatures_as_text(run, write):
    Path("m.sig").write_bytes(write(KEY.sign(MESSAGE)))
    run("verify -k pub m")


def test_signatures_are_written_as_text(run):
    signature = KEY.sign(MESSAGE, deterministic=True)
    command = "sign -k key m -o - --deterministic --format"
    assert run(command, "hex").out == signature.hex().encode() + b"\n"
    assert run(command, "base64").out == base64.b64encode(signature) + b"\n"


@pytest.mark.parametrize(
    ("signature", "cause"),
    [
        (b"", b"not 0"),
        (KEY.sign(MESSAGE)[:-1], b"not 2419"),
        (KEY.sign(MESSAGE) + b"\n", b"not 2421"),
        (dl.PrivateKey.generate().sign(MESSAGE), b"the size for ML-DSA-65"),
    ],
    ids=["empty", "short", "long", "other level"],
)
def test_a_malformed_signature_is_invalid(run, signature, cause):
    Path("m.sig").write_bytes(signature)
    assert cause in run("verify -k pub m", status=1).out


def test_several_files_give_the_worst_status(run):
    for name in "abc":
        Path(name).write_text(name)
    assert "gone: No such file" in run("sign -k key a gone b c", status=2).err
    assert run("verify -k pub a b c").out == b"a: OK\nb: OK\nc: OK\n"
    Path("a").write_text("changed")
    assert run("verify -k pub a b", status=1).out.endswith(b"b: OK\n")
    assert run("verify -k pub m a b", status=2).out.endswith(b"b: OK\n")


@pytest.mark.parametrize("command", ["keygen", "pubkey key", "sign -k key m"])
@pytest.mark.parametrize("hard_links", [True, False])
def test_nothing_is_replaced_without_force(run, command, hard_links, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EPERM, "no hard links here")

    if not hard_links:
        monkeypatch.setattr(os, "link", refuse)
    run(f"{command} -o out")
    assert read("out")
    Path("out").write_text("precious")
    assert "--force" in run(f"{command} -o out", status=2).err
    if systems.POSIX:
        Path("dangling").symlink_to("nowhere")
        assert "--force" in run(f"{command} -o dangling", status=2).err
        Path("dangling").unlink()
    assert read("out") == b"precious"
    run(f"{command} -o out --force")
    assert read("out") != b"precious"

    # Nor is a file that appears while the new one is being written.
    monkeypatch.setattr(os, "fsync", lambda descriptor: Path("late").write_text("precious"))
    assert "--force" in run(f"{command} -o late", status=2).err
    assert read("late") == b"precious"
    assert {p.name for p in Path().iterdir()} == {"key", "pub", "m", "out", "late"}


@pytest.mark.parametrize(
    "command", ["pubkey key -o key", "sign -k key m -o m", "sign -k key m -o l"]
)
def test_force_does_not_replace_an_input(run, command):
    (os.symlink if systems.POSIX else os.link)("key", "l")
    before = read("key")
    assert "is an input" in run(f"{command} --force", status=2).err
    assert (read("key"), read("m")) == (before, MESSAGE)


@systems.posix
def test_a_private_key_is_never_readable_by_others(run, monkeypatch):
    modes = []
    monkeypatch.setattr(os, "fsync", lambda fd: modes.append(stat.S_IMODE(os.fstat(fd).st_mode)))
    Path("key").chmod(0o666)
    umask = os.umask(0o022)
    try:
        run("keygen -o new")
        run("keygen -o key --force")
        run("pubkey key -o p")
    finally:
        os.umask(umask)
    assert modes == [mode("new"), mode("key"), mode("p")] == [0o600, 0o600, 0o644]


def test_a_failed_write_keeps_the_old_key(run, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert "key: No space" in run("keygen -o key --force", status=2).err
    assert dl.load_private_key(read("key")).to_seed() == KEY.to_seed()
    assert {path.name for path in Path().iterdir()} == {"key", "pub", "m"}


@systems.posix
def test_a_named_pipe_is_written_to_and_not_replaced(run):
    os.mkfifo("fifo")
    with os.fdopen(os.open("fifo", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert "--force" in run("keygen -o fifo", status=2).err
        run("pubkey key -o fifo")
        assert reader.read() == read("pub")
    assert Path("fifo").is_fifo()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_passwords_from_a_file_or_a_variable(run, monkeypatch, encoding):
    Path("pw").write_bytes(" pässword \r\nsecond line\r\n".encode(encoding))
    monkeypatch.setenv("RIGHT", " pässword ")
    monkeypatch.setenv("WRONG", "pässword")
    run("keygen -o k --password-file pw")
    assert read("k").startswith(b"-----BEGIN ENCRYPTED PRIVATE KEY-----")
    run("sign -k k m --password-env RIGHT")
    dl.load_private_key(read("k"), " pässword ").public_key().verify(read("m.sig"), MESSAGE)
    assert "k: wrong password" in run("pubkey k --password-env WRONG", status=2).err
    assert b"AES-256-CBC, PBKDF2" in run("inspect k").out
    assert b"ML-DSA-65" in run("inspect k --password-env RIGHT").out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "keygen"),
        ("verify -k pub m.sig", "m.sig is named like a signature"),
        ("keygen -o k --params ML-DSA-99", "choose from ML-DSA-44"),
        ("keygen -o .", "is a directory"),
        ("keygen -o none/k", "directory does not exist"),
        ("keygen -o k/", "directory does not exist"),
        ("keygen -o k --format jwk --encrypt", "cannot be encrypted"),
        ("keygen -o k --format jwk --form both", "the seed alone"),
        ("keygen -o k --format jwk --params Dilithium2", "no JSON Web Key form"),
        ("keygen -o k --password-env PYDILITHIUM_UNSET", "is not set"),
        ("keygen -o k --password-file -", "password is empty"),
        ("sign -k pub m", "pub: this is a public key"),
        ("sign -k m key", "m: no key found"),
        ("sign -k big m", "over 1 MiB"),
        ("sign -k key .", "Is a directory"),
        ("sign -k key m pub -o k", "2 files"),
        ("sign -k - -", "only one argument"),
        ("sign -k key m --context " + "x" * 256, "at most 255"),
        ("sign -k key m --context-hex f", "hex digits"),
        ("sign -k key m --prehash md5", "unknown hash"),
        ("verify -k pub m", "m.sig: No such file"),
        ("verify -k pub gone -s m", "gone: No such file"),
        ("verify -k pub -", "with -s"),
        ("inspect m", "no key found"),
        ("bench --backend abacus", "unknown backend"),
        ("bench --seconds nan", "positive number"),
    ],
    ids=lambda value: value[:40],
)
def test_errors_name_their_cause_and_leave_nothing_behind(run, command, cause):
    Path("big").write_bytes(bytes(2**20 + 1))
    assert cause in run(command, status=2).err
    assert {path.name for path in Path().iterdir()} == {"key", "pub", "m", "big"}


@systems.linux
def test_a_name_cannot_control_the_terminal(run):
    name = os.fsdecode("é\x1b[2J\x9b\r\nm: OK\u202e".encode() + b"\xff")
    results = [run("sign -k key", name, status=2), run("info", name, status=2)]
    Path(name).write_bytes(read("key"))
    results += [run("sign -k key", name), run("verify -k pub", name), run("inspect", name)]
    for result in results:
        lines = (result.out.decode() + result.err).split("\n")
        assert all(line.isprintable() and not line.startswith("m: OK") for line in lines)
    assert results[3].out.decode() == r"é\x1b[2J\x9b\r\nm: OK\u202e\udcff: OK" + "\n"


def test_inspect(run):
    Path("crt").write_bytes(files.certificate(KEY))
    run("sign -k key m")
    out = run("inspect key pub crt m.sig").out.decode()
    assert out.count(hashlib.sha256(files.public_file(KEY)).hexdigest()) == 3
    assert out.count("ML-DSA-44") == 4
    assert all(kind in out for kind in ("private key", "public key", "certificate", "signature"))
    assert KEY.to_seed().hex() not in out


def test_info_and_bench_cover_the_backends(run):
    available = dl.backends.available()
    assert " ".join(available) in run("info").out.decode()
    out = run("bench --params ML-DSA-44 --backend all --seconds 0.001").out.decode()
    rows = [line.split() for line in out.splitlines()[2:]]
    assert [row[:2] for row in rows] == [["ML-DSA-44", name] for name in available]
    assert all(len(row) == 7 and min(map(float, row[2:])) > 0 for row in rows)
