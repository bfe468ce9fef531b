"""Only the bytes that a caller holds are signed, whatever holds them and whenever they are read."""

import array
import ctypes
import mmap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pydilithium as dl
from pydilithium._native import batches
from pydilithium.hazmat import OfflineSigner

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))
PUBLIC = KEY.public_key()

# Each makes a buffer from a bytearray, and sees later changes to it unless it is a copy.
BUFFERS = [
    bytes,
    lambda store: store,
    memoryview,
    lambda store: memoryview(store).toreadonly(),
    lambda store: memoryview(store)[::-1][::-1],
    lambda store: np.frombuffer(store, np.uint8),
    lambda store: np.frombuffer(store, np.uint16).reshape(2, -1),
    lambda store: np.repeat(np.frombuffer(store, np.uint8), 2)[::2],
    lambda store: (ctypes.c_char * len(store)).from_buffer(store),
    lambda store: array.array("I", store),
]


def refilled(records, wrap):
    store = bytearray(len(records[0]))
    for record in records:
        store[:] = record
        yield wrap(store)


class LazyList(list):
    def __init__(self, records, wrap):
        super().__init__([None] * len(records))
        self._items = refilled(records, wrap)

    def __iter__(self):
        return self._items


ITERABLES = [
    lambda records, wrap: [wrap(bytearray(record)) for record in records],
    lambda records, wrap: tuple(wrap(bytearray(record)) for record in records),
    lambda records, wrap: dict(enumerate(wrap(bytearray(r)) for r in records)).values(),
    lambda records, wrap: np.array([list(record) for record in records], np.uint8),
    lambda records, wrap: np.array([[0, *record, 0] for record in records], np.uint8)[:, 1:-1],
    lambda records, wrap: np.array([list(record) for record in records[::-1]], np.uint8)[::-1],
    lambda records, wrap: np.array([list(record) for record in records], np.uint8, order="F"),
    lambda records, wrap: list(refilled(records, wrap)),
    refilled,
    LazyList,
]
shapes = st.tuples(st.sampled_from(ITERABLES), st.sampled_from(BUFFERS))


def failing_in_a_loop(signatures, messages):
    failed = []
    for index, (signature, message) in enumerate(zip(signatures, messages, strict=True)):
        try:
            PUBLIC.verify(signature, message)
        except dl.InvalidSignature:
            failed.append(index)
    return failed


def failing_in_a_batch(verify, *iterables, **options):
    try:
        verify(*iterables, **options)
    except dl.InvalidSignature as error:
        return error.indices
    return []


@settings(max_examples=10 * settings().max_examples)
@given(
    st.lists(st.binary(min_size=8, max_size=8), min_size=1, max_size=5), shapes, shapes, st.data()
)
def test_a_batch_equals_a_loop_of_single_calls(records, message_shape, signature_shape, data):
    def messages():
        return message_shape[0](records, message_shape[1])

    def signatures():
        return signature_shape[0](claimed, signature_shape[1])

    signed = [KEY.sign(message, deterministic=True) for message in messages()]
    threads = data.draw(st.integers(1, 2))
    assert KEY.sign_many(messages(), deterministic=True, threads=threads) == signed
    claimed = [data.draw(st.sampled_from(signed)) for _ in records]
    expected = failing_in_a_loop(signatures(), messages())
    assert (
        failing_in_a_batch(PUBLIC.verify_many, signatures(), messages(), threads=threads)
        == expected
    )
    keys = [PUBLIC] * len(records)
    assert failing_in_a_batch(dl.verify_many, keys, signatures(), messages()) == expected
    assert PUBLIC.verify_each(signatures(), messages(), threads=threads).failed == expected
    assert dl.verify_each(keys, signatures(), messages(), threads=threads).failed == expected


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(st.booleans(), min_size=1, max_size=5), shapes, st.integers(1, 2))
def test_raw_keys_are_read_as_a_loop_reads_them(is_right, shape, threads):
    def keys():
        return shape[0]([PUBLIC.to_bytes() if each else bytes(1312) for each in is_right], shape[1])

    expected = [dl.PublicKey.from_bytes(KEY.params, key) == PUBLIC for key in keys()]
    rows = [KEY.sign(b"m")] * len(is_right), [b"m"] * len(is_right)
    assert list(dl.verify_each(keys(), *rows, params=KEY.params, threads=threads)) == expected


def test_the_last_records_signature_does_not_cover_the_others():
    records = [b"pay 0001", b"pay 9999", b"pay 0002"]
    signatures = [KEY.sign(records[-1])] * 3
    assert failing_in_a_batch(PUBLIC.verify_many, signatures, refilled(records, memoryview)) == [
        0,
        1,
    ]


def test_one_iterator_may_fill_the_buffer_of_another():
    store, records = bytearray(1), [b"a", b"b", b"c"]

    def signatures():
        for record in records:
            store[:] = record
            yield KEY.sign(b"b")

    assert failing_in_a_batch(PUBLIC.verify_many, signatures(), [store] * 3) == [0, 2]
    matrix = np.broadcast_to(np.frombuffer(store, np.uint8), (3, 1))
    assert PUBLIC.verify_each(signatures(), matrix).failed == [0, 2]


def test_streams_of_unequal_length():
    with pytest.raises(ValueError, match="equally long, but signatures ended after 1"):
        PUBLIC.verify_many(iter([b""]), iter(lambda: b"endless", None))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("kind", [bytes, bytearray, "refilled"])
def test_messages_of_every_size_keep_their_places(monkeypatch, kind, threads):
    monkeypatch.setattr(batches, "STEP_BYTES", 100)
    sizes = [40, 40, 40, 101, 0, 100, 1, 300, 101, 101, 90]
    records = [bytes([n]) * size for n, size in enumerate(sizes)]

    def reusing_one_buffer():
        store = bytearray()
        for record in records:
            store[:] = record
            yield store

    def messages():
        return reusing_one_buffer() if kind == "refilled" else list(map(kind, records))

    signatures = KEY.sign_many(messages(), deterministic=True, threads=threads)
    assert signatures == [KEY.sign(record, deterministic=True) for record in records]
    signatures[1], signatures[3], signatures[7] = signatures[0], signatures[8], b"short"
    assert PUBLIC.verify_each(signatures, messages(), threads=threads).failed == [1, 3, 7]
    keys = [PUBLIC.to_bytes()] * 8 + [bytes(1312), PUBLIC.to_bytes(), None]
    verdicts = dl.verify_each(keys, signatures, messages(), params=KEY.params, threads=threads)
    assert verdicts.failed == [1, 3, 7, 8, 10]


class Packed(ctypes.Structure):
    _pack_ = 1
    _layout_ = "ms"
    _fields_ = (("size", ctypes.c_uint8), ("text", ctypes.c_char_p))


class Either(ctypes.Union):
    _fields_ = (("number", ctypes.c_int), ("address", ctypes.c_void_p))


class Derived(Packed):
    _fields_ = (("more", ctypes.c_int),)


@pytest.mark.parametrize(
    "references",
    [
        np.array([b"text"], object),
        np.zeros(2, [("id", "i4"), ("note", "O")]),
        np.zeros(2, [("id", "i4"), ("note", "O")])[["id"]],
        np.zeros(2, [("outer", [("inner", "O", 3)]), ("id", "i4")]),
        ctypes.c_char_p(b"text"),
        ctypes.c_wchar_p("text"),
        ctypes.c_void_p(8),
        ctypes.py_object("text"),
        ctypes.pointer(ctypes.c_int()),
        ctypes.CFUNCTYPE(None)(),
        (ctypes.c_char_p * 2)(),
        Packed(),
        Either(),
        Derived(),
        (Packed * 2)(),
        memoryview(Packed()),
        memoryview(bytes(8)).cast("P"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_references_are_not_data(references):
    for use in (
        KEY.sign,
        OfflineSigner(KEY, 1).sign,
        PUBLIC.mu_hasher().update,
        lambda data: KEY.sign(b"", data),
        lambda data: KEY.sign_many([data]),
        lambda data: KEY.sign_stream([data]),
        lambda data: PUBLIC.verify(bytes(2420), data),
        lambda data: PUBLIC.verify_many([b""], iter([data])),
        lambda data: PUBLIC.verify_each([b""], [data]),
        lambda data: dl.PrivateKey.from_seed("ML-DSA-44", data),
        dl.load_public_key,
    ):
        with pytest.raises(TypeError, match="objects or pointers"):
            use(references)


def test_numpys_dtype_s_is_refused_since_it_drops_trailing_zeros():
    digests = [b"ends in zero\0", b"ends in one \1"]
    column = np.array([(7, digest) for digest in digests], "i4, S13")["f1"]
    for use in (
        lambda: KEY.sign_many(column),
        lambda: KEY.sign_many(list(column)),
        lambda: KEY.sign(column[0]),
        lambda: KEY.sign_stream(column),
        lambda: PUBLIC.verify_each(column, digests),
        lambda: PUBLIC.verify_each([b""] * 2, column),
        lambda: dl.verify_each(column, digests, digests, params=KEY.params),
        lambda: dl.verify_each(iter(column), digests, digests, params=KEY.params),
    ):
        with pytest.raises(TypeError, match=r"dtype S, .*\[:, None\]\.view\('uint8'\)"):
            use()
    PUBLIC.verify_many(KEY.sign_many(np.asarray(column)[:, None].view("uint8")), digests)


@pytest.mark.parametrize(
    "data", [np.ones(2, [("Object", "i4"), ("Pz", "f8")]), np.ones(2, complex), ctypes.c_int(7)]
)
def test_plain_records_are_data(data):
    PUBLIC.verify(KEY.sign(data), memoryview(data).tobytes())


@pytest.mark.parametrize(
    "message",
    [np.arange(3, dtype=np.uint8), np.ones(3), array.array("B", b"abc"), mmap.mmap(-1, 3)],
    ids=lambda value: type(value).__name__,
)
def test_one_message_is_not_a_list_of_them(message):
    with pytest.raises(TypeError, match="messages must be a list"):
        KEY.sign_many(message)
    with pytest.raises(TypeError, match="messages must be a list"):
        PUBLIC.verify_many([b""] * 3, message)


@pytest.mark.parametrize(
    "misuse",
    [
        dl.load_private_key,
        dl.load_public_key,
        lambda buffer: dl.load_private_key(b"", buffer),
        lambda buffer: dl.PrivateKey.from_seed("ML-DSA-44", buffer),
        lambda buffer: dl.PrivateKey.from_expanded_bytes("ML-DSA-44", buffer),
        lambda buffer: dl.PublicKey.from_bytes("ML-DSA-44", buffer),
        lambda buffer: KEY.sign(b"", buffer),
        lambda buffer: KEY.sign_mu(buffer),
        lambda buffer: KEY.sign_many([buffer, "text"]),
        lambda buffer: KEY.sign_stream([buffer, "text"]),
        lambda buffer: PUBLIC.verify(buffer, buffer),
        lambda buffer: PUBLIC.verify(bytes(2420), buffer),
        lambda buffer: PUBLIC.verify_many([buffer], [buffer]),
        lambda buffer: PUBLIC.verify_each(iter([buffer] * 2), [buffer, "text"]),
        lambda buffer: dl.verify_many([PUBLIC, None], [buffer] * 2, [buffer] * 2),
    ],
)
@pytest.mark.parametrize("size", [2560, batches.STEP_BYTES + 1])
def test_a_traceback_leaves_a_buffer_free_to_clear(misuse, size):
    buffer = bytearray(b"\xff") * size
    with pytest.raises((dl.Error, TypeError, ValueError)) as kept:
        misuse(buffer)
    buffer.clear()
    assert (len(buffer), bool(kept.tb)) == (0, True)
