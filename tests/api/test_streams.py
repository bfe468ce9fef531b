import gzip
import io
import mmap
import os
import tempfile
import tracemalloc
from pathlib import Path

import pytest

import pydilithium as dl

from harness import systems

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))


@pytest.mark.parametrize("size", [0, 1, 2**18, 2**18 + 1, 10**6])
def test_files_and_chunks_give_the_signature_of_the_whole(size, tmp_path):
    data = os.urandom(size)
    signature = KEY.sign(data, b"c", deterministic=True)
    (tmp_path / "file").write_bytes(data)
    with (tmp_path / "file").open("rb", buffering=0) as file:
        assert KEY.sign_stream(file, b"c", deterministic=True) == signature
    assert KEY.sign_stream([data[:5], b"", data[5:]], b"c", deterministic=True) == signature
    KEY.public_key().verify_stream(signature, io.BytesIO(data), b"c")
    with pytest.raises(dl.InvalidSignature):
        KEY.public_key().verify_stream(signature, [data, b"\0"], b"c")


def test_memory_does_not_grow_with_the_file(tmp_path):
    with (tmp_path / "file").open("w+b") as file:
        file.truncate(2**25)
        tracemalloc.start()
        KEY.sign_stream(file)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 2**21


def composite_key():
    from pydilithium import composite

    return composite.PrivateKey.generate("MLDSA44-Ed25519-SHA512")


# s390x has no cryptography, and leaves out the cases that are named after it.
@pytest.mark.parametrize("new_key", [lambda: KEY, composite_key], ids=["plain", "cryptography"])
@pytest.mark.parametrize(
    "make",
    [io.BytesIO, tempfile.TemporaryFile, tempfile.SpooledTemporaryFile, lambda: mmap.mmap(-1, 4)],
)
def test_a_file_at_its_end_is_not_the_empty_message(new_key, make):
    key = new_key()
    public = key.public_key()
    with make() as file:
        file.write(b"data")
        with pytest.raises(ValueError, match=r"at its end, at byte 4; rewind it with seek\(0\)"):
            key.sign_stream(file)
        with pytest.raises(ValueError, match="rewind"):
            public.verify_stream(key.sign(b""), file)
        file.seek(0)
        public.verify(key.sign_stream(file), b"data")
        file.seek(3)
        public.verify_stream(key.sign(b"a"), file)


def test_a_compressed_file_is_read_once():
    with gzip.open(io.BytesIO(gzip.compress(b"data"))) as file:
        signature = KEY.sign_stream(file)
        with pytest.raises(ValueError, match="rewind"):
            KEY.public_key().verify_stream(signature, file)


def test_an_empty_pipe_is_the_empty_message():
    reading, writing = os.pipe()
    os.close(writing)
    with os.fdopen(reading, "rb") as source:
        KEY.public_key().verify(KEY.sign_stream(source), b"")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (io.StringIO("text"), "binary mode"),
        (io.StringIO(""), "binary mode"),
        (["text"], "binary mode"),
        ([1], "chunk of source must be bytes-like, not int"),
        (b"", "iterable of chunks, not bytes"),
        ("name.txt", "iterable of chunks, not str"),
        (Path("name.txt"), "iterable of chunks, not .*Path"),
    ],
)
def test_sources_that_are_not_binary_streams(source, cause):
    with pytest.raises(TypeError, match=cause):
        KEY.sign_stream(source)


@systems.posix
def test_a_pause_in_a_non_blocking_stream_is_not_its_end():
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    with os.fdopen(reading, "rb", 0) as source, os.fdopen(writing, "wb", 0) as sink:
        sink.write(b"the first part")
        with pytest.raises(BlockingIOError):
            KEY.sign_stream(source)
