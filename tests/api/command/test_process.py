"""The command line as a process: terminals, pipes, signals and memory."""

import os
import select
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

import pydilithium as dl

from harness import key_files as files
from harness import systems
from harness.command import COMMAND, KEY, PATIENCE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key").write_bytes(files.seed_file(KEY))


class Terminal:
    def __init__(self, descriptor, process):
        self.descriptor, self.process, self.shown = descriptor, process, b""

    def shows(self, text):
        if select.select([self.descriptor], [], [], 0.05)[0]:
            self.shown += os.read(self.descriptor, 4096)
        return text in self.shown

    def wait_for(self, text, meanwhile=lambda: None):
        deadline = time.monotonic() + PATIENCE
        while not self.shows(text):
            assert time.monotonic() < deadline, self.shown
            meanwhile()

    def answer(self, prompt, reply):
        self.wait_for(prompt)
        os.write(self.descriptor, reply)


@contextmanager
def on_a_terminal(line):
    """The command with a terminal of its own, and a pipe for its standard input."""
    fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))

    def take_control():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        fcntl.ioctl(1, termios.TIOCSCTTY, 0)

    with subprocess.Popen(
        [*COMMAND, *line.split()],
        stdin=subprocess.PIPE,
        stdout=theirs,
        stderr=theirs,
        bufsize=0,
        start_new_session=True,
        preexec_fn=take_control,
    ) as process:
        try:
            yield Terminal(ours, process)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_the_installed_script_runs():
    script = shutil.which("pydilithium", path=sysconfig.get_path("scripts")) or "pydilithium"
    printed = subprocess.check_output([script, "--version"], timeout=PATIENCE)
    assert printed.split()[1].decode() == dl.__version__


def test_passwords_are_asked_for_on_the_terminal_alone():
    with on_a_terminal("keygen -o k --encrypt") as terminal:
        terminal.answer(b"New password", b"sesame\n")
        terminal.answer(b"again", b"sesame\n")
        assert terminal.process.wait(PATIENCE) == 0
        assert not terminal.shows(b"sesame")
    with on_a_terminal("sign -k k - -o s") as terminal:
        terminal.answer(b"Password for k", b"sesame\n")
        terminal.process.communicate(b"one\ntwo\n", PATIENCE)
    public = dl.load_private_key(Path("k").read_bytes(), b"sesame").public_key()
    public.verify(Path("s").read_bytes(), b"one\ntwo\n")


def test_without_a_terminal_no_password_is_taken_from_the_message():
    Path("k").write_bytes(KEY.to_private_pem(password=b"sesame"))
    result = subprocess.run(
        [*COMMAND, "sign", "-k", "k", "-"],
        input=b"sesame\nmessage",
        capture_output=True,
        start_new_session=True,
        timeout=PATIENCE,
    )
    assert (result.returncode, result.stdout) == (2, b"")
    assert b"no terminal" in result.stderr


def test_a_mistyped_password_makes_no_key():
    with on_a_terminal("keygen -o k --encrypt") as terminal:
        terminal.answer(b"New password", b"sesame\n")
        terminal.answer(b"again", b"sesami\n")
        terminal.wait_for(b"the passwords differ")
        assert terminal.process.wait(PATIENCE) == 2
    assert not Path("k").exists()


def test_binary_is_kept_off_the_terminal():
    with on_a_terminal("sign -k key -") as terminal:
        terminal.wait_for(b"not writing binary")
        assert terminal.process.wait(PATIENCE) == 2


def test_a_long_read_shows_progress_and_can_be_interrupted():
    with on_a_terminal("sign -k key - -o s") as terminal:
        terminal.wait_for(b"B/s", lambda: terminal.process.stdin.write(bytes(2**18)))
        os.write(terminal.descriptor, b"\x03")
        assert terminal.process.wait(PATIENCE) == 130
        assert not terminal.shows(b"Traceback")
    assert [path.name for path in Path().iterdir()] == ["key"]


@systems.posix
def test_a_large_folder_shows_progress_and_can_be_interrupted():
    Path("dist").mkdir()
    with Path("dist/large").open("wb") as file:
        file.truncate(2**38)
    with on_a_terminal("sign-tree -k key dist") as terminal:
        terminal.wait_for(b"/275G")
        os.write(terminal.descriptor, b"\x03")
        assert terminal.process.wait(PATIENCE) == 130
    assert [path.name for path in Path("dist").iterdir()] == ["large"]
    Path("dist/large").unlink()


def test_a_closed_pipe_is_a_quiet_error():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*COMMAND, "pubkey", "key"], stdout=writer, stderr=subprocess.PIPE, timeout=PATIENCE
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (2, b"")


@systems.posix
def test_a_large_file_takes_little_memory():
    # A child's peak starts from its parent's, so a small process stands between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    unit = 1 if sys.platform == "darwin" else 1024
    Path("d").mkdir()
    with Path("d/large").open("wb") as file:
        file.truncate(2**27)
    for line in ("sign d/large", "verify d/large", "sign-tree d", "verify-tree d"):
        arguments = [sys.executable, "-c", measure, *COMMAND, *line.split(), "-k", "key"]
        assert int(subprocess.check_output(arguments, timeout=PATIENCE).split()[-1]) * unit < 64e6
    KEY.public_key().verify_stream(Path("d/large.sig").read_bytes(), [bytes(2**20)] * 2**7)
