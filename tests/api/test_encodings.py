"""Signatures and raw keys as hex or base64 give the verdicts of their bytes."""

import base64
import tracemalloc

import numpy as np
import pytest

import pydilithium as dl
from pydilithium._batch import runner

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))
PUBLIC = KEY.public_key()
RAW, GOOD = PUBLIC.to_bytes(), KEY.sign(b"m", deterministic=True)


def in_base64(data):
    return base64.b64encode(data).decode()


NOTATIONS = {
    "hex": ("hex", bytes.hex),
    "upper case": ("hex", lambda data: data.hex().upper()),
    "0x": ("hex", lambda data: f" 0x{data.hex()}\n"),
    "PostgreSQL's bytea": ("hex", lambda data: "\\x" + data.hex()),
    "hex as bytes": ("hex", base64.b16encode),
    "raw beside hex": ("hex", bytes),
    "base64": ("base64", in_base64),
    "unpadded": ("base64", lambda data: in_base64(data).rstrip("=")),
    "padded to spare": ("base64", lambda data: in_base64(data) + "=="),
    "URL-safe": ("base64", lambda data: base64.urlsafe_b64encode(data).decode()),
    "JOSE's": ("base64", lambda data: base64.urlsafe_b64encode(data).decode().rstrip("=")),
    "in lines": ("base64", lambda data: base64.encodebytes(data).decode().replace("\n", "\r\n")),
    "base64 as a buffer": ("base64", lambda data: bytearray(base64.b64encode(data))),
    "raw beside base64": ("base64", memoryview),
}


@pytest.mark.parametrize("form", [list, iter])
@pytest.mark.parametrize(("encoding", "write"), NOTATIONS.values(), ids=NOTATIONS)
def test_every_notation(encoding, write, form):
    keys = [write(RAW), PUBLIC, write(RAW), write(RAW[:-1]), None, write(RAW)]
    signatures, messages = [write(GOOD)] * 5 + [None], [b"m", b"m", b"n", b"m", b"m", b"m"]
    options = {"params": "ML-DSA-44", "encoding": encoding}
    assert dl.verify_each(form(keys), form(signatures), messages, **options).failed == [2, 3, 4, 5]
    assert PUBLIC.verify_each(form(signatures), messages, encoding=encoding).failed == [2, 5]
    dl.verify_many(form(keys[:2]), form(signatures[:2]), messages[:2], **options)
    with pytest.raises(dl.InvalidSignature, match="1 of 3 signatures failed, at 2"):
        PUBLIC.verify_many(form(signatures[:3]), messages[:3], encoding=encoding)


@pytest.mark.parametrize(("encoding", "write"), [NOTATIONS["hex"], NOTATIONS["base64"]])
def test_a_cell_that_does_not_decode_fails_its_own_row(encoding, write):
    def spoiled(text):
        return [
            "",
            "NULL",
            text[:-3],
            text + "A",
            text * 9,
            text[:9] + "!" + text[9:],
            "é" + text,
            "\ud800",
        ]

    key, signature = write(RAW), write(GOOD)
    bad = [(each, signature) for each in spoiled(key)] + [
        (key, each) for each in spoiled(signature)
    ]
    keys, signatures = zip(*(row for each in bad for row in (each, (key, signature))), strict=True)
    messages, options = [b"m"] * len(keys), {"params": "ML-DSA-44", "encoding": encoding}
    assert list(dl.verify_each(keys, signatures, messages, **options)) == [False, True] * len(bad)
    with pytest.raises(dl.InvalidKey, match=rf"keys\[1\] is not a key in {encoding}"):
        dl.verify_many([key, "!" * len(RAW)], [signature] * 2, [b"m"] * 2, **options)
    with pytest.raises(dl.InvalidSignature, match="at 1"):
        dl.verify_many([key] * 2, [signature, "!"], [b"m"] * 2, **options)


@pytest.mark.parametrize("form", [list, iter, np.array])
def test_text_without_an_encoding_is_an_error(form):
    for verify in (dl.verify_each, dl.verify_many):
        with pytest.raises(TypeError, match=r"signatures\[0\] is text.* encoding="):
            verify([PUBLIC], form([GOOD.hex()]), [b"m"])
        with pytest.raises(TypeError, match=r"keys\[0\] is text.* encoding="):
            verify(form([RAW.hex()]), [GOOD], [b"m"], params="ML-DSA-44")


def test_messages_are_never_decoded():
    signatures = [KEY.sign(b"6d").hex(), GOOD.hex()]
    assert PUBLIC.verify_each(signatures, [b"6d"] * 2, encoding="hex").failed == [1]
    with pytest.raises(TypeError, match=r"messages\[0\] must be bytes-like, not str"):
        PUBLIC.verify_each(signatures, ["6d"] * 2, encoding="hex")


def test_bad_arguments():
    with pytest.raises(ValueError, match="unknown encoding 'utf-8'; choose from hex, base64"):
        PUBLIC.verify_each([], [], encoding="utf-8")
    with pytest.raises(TypeError, match="encoding must be str or None, not bytes"):
        PUBLIC.verify_each([], [], encoding=b"hex")
    with pytest.raises(ValueError, match="1 signatures, 2 messages"):
        PUBLIC.verify_each([GOOD.hex()], [b"m"] * 2, encoding="hex")
    with pytest.raises(TypeError, match=r"signatures\[0\] is null"):
        PUBLIC.verify_many([None], [b"m"], encoding="hex")


def test_text_is_decoded_a_window_at_a_time(monkeypatch):
    monkeypatch.setattr(runner, "_WINDOW_BYTES", 100 * len(GOOD))
    signatures, messages = [GOOD.hex()] * 2000, [b"m"] * 1999 + [b"n"]
    PUBLIC.verify_each(signatures[:1], messages[:1], encoding="hex")
    tracemalloc.start()
    verdicts = PUBLIC.verify_each(signatures, messages, encoding="hex")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdicts.failed == [1999]
    assert peak < 300 * len(GOOD)
