"""Descriptors, signals, folders and password files, where data could be lost or misread."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import pydilithium as dl

from harness import systems
from harness.command import COMMAND, KEY, PATIENCE


@systems.posix
@pytest.mark.parametrize("flags", ["ab", "wb"])
@pytest.mark.parametrize("force", ["", "--force"])
def test_a_descriptor_is_written_where_it_stands(run, flags, force):
    with Path("log").open(flags, buffering=0) as log:
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        log.write(b"before\n")
        run(f"pubkey key -o /dev/fd/{log.fileno()} {force}")
        run(f"pubkey key -o link {force}")
        log.write(b"after\n")
    assert Path("log").read_bytes() == b"before\n" + 2 * Path("pub").read_bytes() + b"after\n"


@systems.linux
def test_standard_output_by_name_is_appended_to(run):
    with Path("log").open("ab", buffering=0) as log:
        log.write(b"before\n")
        for name in "/dev/stdout", f"/proc/{os.getpid()}/fd/{log.fileno()}":
            arguments = [*COMMAND, "pubkey", "key", "-o", name, "--force"]
            subprocess.run(arguments, stdout=log, check=True, timeout=PATIENCE)
    assert Path("log").read_bytes() == b"before\n" + 2 * Path("pub").read_bytes()


@systems.posix
def test_what_cannot_take_a_result_is_left_alone(run):
    with socket.socket(socket.AF_UNIX) as listener, Path("pub").open("rb") as reader:
        listener.bind("socket")
        assert "is not a file" in run("pubkey key -o socket --force", status=2).err
        assert "Bad file" in run(f"pubkey key -o /dev/fd/{reader.fileno()}", status=2).err
    assert Path("socket").is_socket()


@systems.posix
def test_one_stream_cannot_be_read_twice(run):
    Path("link").symlink_to("/dev/stdin")
    os.mkfifo("fifo")
    reader, writer = os.pipe()
    twin = os.dup(reader)
    os.close(writer)
    for names in (
        "/dev/fd/0 -",
        "link -",
        "/dev/../dev/stdin /dev/fd/0",
        "fifo ./fifo",
        "key - --password-file /dev/fd/0",
        f"/dev/fd/{reader} /dev/fd/{twin}",
    ):
        assert "only one argument" in run(f"sign -o s -k {names}", status=2).err
    os.close(reader)
    os.close(twin)
    for line in (
        "sign -k - --mu /dev/fd/0",
        "mu -k /dev/fd/0 -",
        "convert - -o k --new-password-file link",
        "verify --keyring /dev/fd/0 - -s m",
        "sign-tree -k - --password-file link .",
        "verify-tree --keyring - --keyring link .",
    ):
        assert "only one argument" in run(line, status=2).err
    run("sign -k key key -o s")


@pytest.mark.parametrize("encoding", ["utf-32", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["sesame\r\n", "sesame", "пароль", "密码\n"])
def test_a_password_in_a_wide_encoding_locks_no_key(run, encoding, text):
    Path("pw").write_bytes(text.encode(encoding))
    for line in "keygen -o k --password-file pw", "convert key -o k --new-password-file pw":
        assert encoding[:6].upper() in run(line, status=2).err
    assert not Path("k").exists()


def test_a_key_that_was_locked_with_such_a_file_still_opens(run):
    Path("pw").write_bytes("sesame".encode("utf-16-le"))
    Path("k").write_bytes(KEY.to_private_pem(password=Path("pw").read_bytes()))
    result = run("pubkey k --password-file pw")
    assert result.out == Path("pub").read_bytes()
    assert "UTF-16" in result.err


def test_a_password_in_a_code_page_is_used_with_a_warning(run):
    Path("pw").write_bytes(b"p\xe4ss\n")
    assert "not UTF-8" in run("keygen -o k --password-file pw").err
    assert dl.load_private_key(Path("k").read_bytes(), b"p\xe4ss").params is dl.ML_DSA_65


@systems.posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_during_a_write_leaves_no_key_behind(run, name):
    script = (
        "import os, signal, sys; from pydilithium import cli;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        f"os.fsync = lambda descriptor: signal.raise_signal(signal.{name});"
        "sys.exit(cli.main(['keygen', '-o', 'key', '--force']))"
    )
    status = subprocess.run([sys.executable, "-c", script], timeout=PATIENCE).returncode
    assert status == (130 if name == "SIGINT" else -getattr(signal, name))
    assert {path.name for path in Path().iterdir()} == {"key", "pub", "m"}
    assert dl.load_private_key(Path("key").read_bytes()).to_seed() == KEY.to_seed()


@systems.linux
def test_a_folder_that_cannot_be_written_is_noticed_before_the_input_is_read(run):
    Path("locked").mkdir(0o555)
    folder = "/proc" if os.geteuid() == 0 else "locked"  # Modes do not stop root.
    assert f"{folder}/s: " in run(f"sign -k key - -o {folder}/s", stdin=b"data", status=2).err
    assert sys.stdin.buffer.tell() == 0


@pytest.mark.parametrize("line", ["sign -k key - -o out", "verify -k pub - -s empty.sig"])
def test_a_file_that_was_read_to_its_end_is_not_the_empty_message(run, line):
    Path("empty.sig").write_bytes(KEY.sign(b""))
    with Path("m").open("rb") as file:
        file.read()
        done = subprocess.run(
            [*COMMAND, *line.split()], stdin=file, capture_output=True, timeout=PATIENCE
        )
    assert (done.returncode, Path("out").exists()) == (2, False)
    assert b"at its end" in done.stderr
    run(line, stdin=b"")
