"""Writing results without loss: a file appears whole or not at all, and a stream is added to."""

from __future__ import annotations

import errno
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from . import _files
from ._files import PIPE, Identity
from ._names import shown
from ._terminal import Failure, concerning, noticing_a_closed_pipe

_NO_HARD_LINKS = {errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL}
_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
]
_BINARY_ON_TERMINAL = "not writing binary to a terminal; use -o FILE or another --format"


class Output:
    """Where a result goes. It is checked when it is made, ahead of any prompt or long read."""

    def __init__(
        self,
        name: str,
        *,
        force: bool,
        binary: bool,
        inputs: set[Identity],
        secret: bool = False,
    ) -> None:
        self._name, self._force, self._binary, self._secret = name, force, binary, secret
        if name == PIPE:
            if sys.stdout is None:
                raise Failure("standard output is closed")
            if binary and sys.stdout.isatty():
                raise Failure(_BINARY_ON_TERMINAL)
            return
        with concerning(name):
            self._check(inputs)

    def _check(self, inputs: set[Identity]) -> None:
        name, path = self._name, Path(self._name)
        if path.is_dir():
            raise Failure(f"{name} is a directory")
        if name.endswith(("/", os.sep)) or not path.parent.is_dir():
            raise Failure(f"{shown(name)}: its directory does not exist")
        kind = stat.S_IFMT(path.stat().st_mode) if path.exists() else stat.S_IFREG
        self._descriptor = _files.descriptor(name)
        self._is_stream = self._descriptor is not None or kind in (stat.S_IFIFO, stat.S_IFCHR)
        if kind == stat.S_IFREG and _files.identities(name) & inputs:
            raise Failure(f"{name} is an input of this command, so it cannot be its output")
        if not self._is_stream and kind != stat.S_IFREG:
            raise Failure(f"{name} is not a file, a pipe or a terminal")
        if os.path.lexists(name) and not self._force and (self._secret or not self._is_stream):
            raise self._exists()
        if not self._is_stream:
            self._target = Path(os.path.realpath(name) if self._force else name)
            # Is the folder writable? If not, tempfile would retry for hours on Windows.
            with _stop_signals_held():
                (trial := self._temporary()).touch(exist_ok=False)
                trial.unlink()
        elif self._descriptor is not None and self._descriptor.is_ours:
            os.write(self._descriptor.number, b"")  # Is it open for writing?
        elif not os.access(name, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    def write(self, data: bytes) -> None:
        with concerning("standard output" if self._name == PIPE else self._name):
            if self._name == PIPE:
                with noticing_a_closed_pipe():
                    sys.stdout.buffer.write(data)
                    sys.stdout.buffer.flush()
            elif self._is_stream:
                self._append(data)
            else:
                self._write_atomically(data)

    def _append(self, data: bytes) -> None:
        # Opening /dev/stdout anew would give it a position of its own, apart from the shell's.
        if self._descriptor is not None and self._descriptor.is_ours:
            descriptor = os.dup(self._descriptor.number)
        else:
            descriptor = os.open(self._name, os.O_WRONLY | os.O_APPEND)
        with os.fdopen(descriptor, "wb") as file:
            if self._binary and file.isatty() and os.name == "posix":  # Windows calls NUL one.
                raise Failure(_BINARY_ON_TERMINAL)
            file.write(data)

    def _temporary(self) -> Path:
        return self._target.with_name(f".pydilithium-{os.urandom(8).hex()}")

    def _write_atomically(self, data: bytes) -> None:
        temporary = self._temporary()
        mode = 0o600 if self._secret else 0o666
        with _stop_signals_held() as received:
            try:
                with open(temporary, "xb", opener=lambda p, flags: os.open(p, flags, mode)) as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                if received:
                    raise InterruptedError(errno.EINTR, "stopped by a signal")
                if self._force:
                    temporary.replace(self._target)
                else:
                    _rename_without_replacing(temporary, self._target)
            except FileExistsError:
                raise self._exists() from None
            finally:
                temporary.unlink(missing_ok=True)

    def _exists(self) -> Failure:
        return Failure(f"{self._name} exists; use --force to replace it")


@contextmanager
def _stop_signals_held() -> Iterator[list[int]]:
    """Collects the signals that would end the process, and delivers them after the block."""
    received: list[int] = []
    usual = {}
    try:
        if threading.current_thread() is threading.main_thread():
            for number in _STOP_SIGNALS:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    usual[number] = signal.signal(number, lambda n, frame: received.append(n))
        yield received
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        for number in received:
            signal.raise_signal(number)


def _rename_without_replacing(source: Path, target: Path) -> None:
    try:
        os.link(source, target)
    except OSError as error:
        if error.errno not in _NO_HARD_LINKS:
            raise
        target.touch(0o600, exist_ok=False)  # On FAT and the like, reserve the name instead.
        source.replace(target)
