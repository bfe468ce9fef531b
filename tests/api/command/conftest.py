import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from pydilithium import cli
from pydilithium._formats import encryption

from harness import key_files as files
from harness.command import KEY, MESSAGE


class Result(NamedTuple):
    status: int
    out: bytes
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Runs a command in a folder that holds `key`, `pub` and the message `m`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(encryption, "ITERATIONS", 10)
    Path("key").write_bytes(files.pem("PRIVATE KEY", files.seed_file(KEY)).encode())
    Path("pub").write_bytes(files.pem("PUBLIC KEY", files.public_file(KEY)).encode())
    Path("m").write_bytes(MESSAGE)

    def run(line, *more, stdin=b"", status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            returned = cli.main([*line.split(), *more])
        except SystemExit as exit:
            returned = exit.code
        out, err = capsysbinary.readouterr()
        assert status in (returned, None), (out, err)
        assert b"unexpected" not in err
        return Result(returned, out, err.decode())

    return run
