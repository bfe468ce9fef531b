"""Writing results without loss: a file appears whole or not at all, and a stream is added to."""

from __future__ import annotations

import errno
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from .._formats.listing import MAX_SIZE
from .._native import MU_SIZE
from . import _files, _notations, _secrets
from ._files import PIPE, Identity
from ._names import shown
from ._terminal import Failure, concerning, noticing_a_closed_pipe

TEMPORARY_PREFIX = ".pydilithium-"

_NO_HARD_LINKS = {errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EINVAL}
_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    if hasattr(signal, name)
]
_BINARY_ON_TERMINAL = "not writing binary to a terminal; use -o FILE or another --format"


class Output:
    """Where a result goes. It is checked when it is made, ahead of any prompt or long read.

    Only a `secret` result may replace a private key. A link is followed only if the user gave its
    name, and otherwise is itself replaced.
    """

    def __init__(
        self,
        name: str,
        *,
        force: bool,
        binary: bool,
        inputs: set[Identity],
        secret: bool = False,
        is_given: bool = True,
        is_mu: bool = False,
    ) -> None:
        self.name, self._force, self._binary, self._secret = name, force, binary, secret
        self._follows_links, self._is_mu = is_given, is_mu
        if name == PIPE:
            if sys.stdout is None:
                raise Failure("standard output is closed")
            if binary and sys.stdout.isatty():
                raise Failure(_BINARY_ON_TERMINAL)
            return
        with concerning(name):
            self._check(inputs)

    def _check(self, inputs: set[Identity]) -> None:
        name, path = self.name, Path(self.name)
        if path.is_dir():
            raise Failure(f"{name} is a directory")
        if name.endswith(("/", os.sep)) or not path.parent.is_dir():
            raise Failure(f"{shown(name)}: its directory does not exist")
        kind = stat.S_IFMT(path.stat().st_mode) if path.exists() else stat.S_IFREG
        self._descriptor = _files.descriptor(name)
        if path.is_symlink() and not self._follows_links:
            kind, self._descriptor = stat.S_IFREG, None
        self._is_stream = self._descriptor is not None or kind in (stat.S_IFIFO, stat.S_IFCHR)
        if kind == stat.S_IFREG and _files.identities(name) & inputs:
            raise Failure(f"{name} is an input of this command, so it cannot be its output")
        if not self._is_stream and kind != stat.S_IFREG:
            raise Failure(f"{name} is not a file, a pipe or a terminal")
        if not self._secret and not self._is_stream and path.is_file():
            self._spare_private_key()
        if os.path.lexists(name) and not self._force and (self._secret or not self._is_stream):
            raise self._exists()
        if not self._is_stream:
            self._target = Path(
                os.path.realpath(name) if self._force and self._follows_links else name
            )
            # Is the folder writable? If not, tempfile would retry for hours on Windows.
            with _stop_signals_held():
                (trial := _beside(self._target)).touch(exist_ok=False)
                trial.unlink()
        elif self._descriptor is not None and self._descriptor.is_ours:
            os.write(self._descriptor.number, b"")  # Is it open for writing?
        elif not os.access(name, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))

    def _spare_private_key(self) -> None:
        if Path(self.name).stat().st_size > MAX_SIZE:
            return
        data = _files.read_small(self.name)
        if self._is_mu and len(_notations.decode(data)[0]) == MU_SIZE:
            return  # Nothing tells an earlier mu from a raw composite key with Ed25519.
        if kind := _secrets.kind_in(data):
            raise Failure(
                f"{self.name} {kind}, which only a private key may replace, even with --force; "
                "choose another name, or remove it yourself"
            )

    def write(self, data: bytes) -> None:
        with concerning("standard output" if self.name == PIPE else self.name):
            if self.name == PIPE:
                with noticing_a_closed_pipe():
                    self._send(sys.stdout.buffer, data)
            elif self._is_stream:
                self._append(data)
            else:
                write_together({self: data})

    def _append(self, data: bytes) -> None:
        # Opening /dev/stdout anew would give it a position of its own, apart from the shell's.
        if self._descriptor is not None and self._descriptor.is_ours:
            descriptor = os.dup(self._descriptor.number)
        else:
            descriptor = os.open(self.name, os.O_WRONLY | os.O_APPEND)
        with os.fdopen(descriptor, "wb") as file:
            if self._binary and file.isatty() and os.name == "posix":  # Windows calls NUL one.
                raise Failure(_BINARY_ON_TERMINAL)
            self._send(file, data)

    def _send(self, stream: BinaryIO, data: bytes) -> None:
        if self._secret and os.name == "posix":
            _keep_to_owner(stream)
        stream.write(data)
        stream.flush()

    def _stage(self, data: bytes, cleanup: ExitStack) -> Path:
        """Writes the whole file beside its place."""
        staged, mode = _beside(self._target), 0o600 if self._secret else 0o666
        cleanup.callback(staged.unlink, missing_ok=True)
        with (
            concerning(self.name),
            open(staged, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file,
        ):
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        return staged

    def _move_in(self, staged: Path) -> None:
        with concerning(self.name):
            try:
                if self._force:
                    staged.replace(self._target)
                else:
                    _rename_without_replacing(staged, self._target)
            except FileExistsError:
                raise self._exists() from None

    def _exists(self) -> Failure:
        return Failure(f"{self.name} exists; use --force to replace it")


def write_together(contents: Mapping[Output, bytes], removed: Sequence[str] = ()) -> None:
    """Writes these files and removes those, or else leaves them all as they were."""
    with _stop_signals_held() as received, ExitStack() as cleanup:
        staged = {output: output._stage(data, cleanup) for output, data in contents.items()}
        if received:
            raise InterruptedError(errno.EINTR, "stopped by a signal")
        *earlier, last = staged  # Once the last is in place, there is nothing to undo.
        replaced = [output._target for output in earlier if output._force]
        old = {path: _beside(path) for path in (*map(Path, removed), *replaced) if path.exists()}
        with ExitStack() as undo:
            for path, aside in old.items():
                with concerning(str(path)):
                    path.rename(aside)
                undo.callback(aside.replace, path)
            for output in earlier:
                output._move_in(staged[output])
                undo.callback(output._target.unlink)
            last._move_in(staged[last])
            undo.pop_all()
        for aside in old.values():
            aside.unlink()


def _beside(path: Path) -> Path:
    return path.with_name(f"{TEMPORARY_PREFIX}{os.urandom(8).hex()}")


def _keep_to_owner(stream: BinaryIO) -> None:
    """The shell makes the file of `> key.pem` readable by others."""
    try:
        descriptor = stream.fileno()
    except OSError:  # A program that calls main may give a stream with no descriptor.
        return
    if stat.S_ISREG(mode := os.fstat(descriptor).st_mode) and mode & 0o177:
        try:
            os.fchmod(descriptor, 0o600)
        except OSError as error:
            raise OSError(error.errno, "its mode cannot be set to 0600; use -o FILE") from None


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
