"""Columns of Arrow, Polars and pandas give the answers that lists of their rows give."""

import struct
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pydilithium as dl
from pydilithium._batch import signing, verifying

KEYS = [dl.PrivateKey.from_seed("ML-DSA-44", bytes([n]) * 32) for n in range(3)]
KEY, PUBLIC = KEYS[0], KEYS[0].public_key()
MESSAGES = [b"", b"short", b"twelve bytes", b"thirteen byte", bytes(range(200))]
SIGNED = {(n, m): key.sign(m, deterministic=True) for n, key in enumerate(KEYS) for m in MESSAGES}


def fixed_size(values):
    sizes = {len(value) for value in values if value is not None}
    return pa.array(values, pa.binary(sizes.pop() if len(sizes) == 1 else -1))


def dictionary_of(kind, index_kind):
    """Its nulls are in the dictionary, which is itself a slice."""

    def make(values):
        distinct = list(dict.fromkeys(values))
        indices = pa.array(map(distinct.index, values), index_kind)
        return pa.DictionaryArray.from_arrays(indices, pa.array([b"x", *distinct], kind)[1:])

    return make


def tagged(storage):
    return pa.ExtensionArray.from_storage(pa.opaque(storage.type, "tag", "vendor"), storage)


def runs_of_dictionary(values):
    runs = pc.run_end_encode(pa.array(values, pa.binary()), run_end_type=pa.int16())
    return pa.RunEndEncodedArray.from_arrays(runs.run_ends, runs.values.dictionary_encode())


ARRAYS = [
    lambda values: pa.array(values, pa.binary()),
    lambda values: pa.array(values, pa.large_binary()),
    lambda values: pa.array(values, pa.binary_view()),
    lambda values: pa.concat_arrays([pa.array([v], pa.binary_view()) for v in values]),
    fixed_size,
    lambda values: pa.array(values, pa.binary()).dictionary_encode(),
    dictionary_of(pa.large_binary(), pa.uint8()),
    dictionary_of(pa.binary_view(), pa.int64()),
    lambda values: pc.run_end_encode(pa.array(values, pa.binary())),
    runs_of_dictionary,
    lambda values: tagged(pa.array(values, pa.binary_view())),
    lambda values: tagged(pa.array(values, pa.binary()).dictionary_encode()),
]


def in_chunks(array):
    return pa.chunked_array([array[:0], array[:2], array[2:2], array[2:7], array[7:]])


HOLDERS = [
    lambda array: array,
    in_chunks,
    lambda array: pd.Series(pd.arrays.ArrowExtensionArray(in_chunks(array))),
    lambda array: pd.Series(array.to_pylist(), index=range(len(array), 0, -1), dtype=object),
    lambda array: pd.Series(array.to_pylist(), dtype="category"),
    lambda array: pl.Series(array.to_pylist(), dtype=pl.Binary),
    lambda array: pl.concat([pl.Series([v], dtype=pl.Binary) for v in array.to_pylist()]),
    lambda array: iter(array.to_pylist()),
    lambda array: iter(pa.array(array.to_pylist(), pa.binary())),
]


@st.composite
def column_of(draw, values):
    before = draw(st.integers(0, 9))
    array = draw(st.sampled_from(ARRAYS))([values[-1]] * before + list(values) + [None])
    return draw(st.sampled_from(HOLDERS))(array[before:-1])


@st.composite
def rows(draw):
    """A key, a signature, a message, and whether they belong together."""
    n, message = draw(st.sampled_from(list(SIGNED)))
    row = [KEYS[n].public_key().to_bytes(), SIGNED[n, message], message]
    if is_spoiled := draw(st.booleans()):
        at = draw(st.integers(0, 2))
        row[at] = draw(st.sampled_from([None, row[at] + b"\0", b"\1" * max(1, len(row[at]))]))
    return *row, not is_spoiled


@pytest.fixture(params=["one window", "small windows"])
def windows(request, monkeypatch):
    if request.param == "small windows":
        monkeypatch.setattr(signing, "_TASK_ROWS", 1)
        monkeypatch.setattr(verifying, "_WINDOW_ROWS_WITH_MANY_KEYS", 5)


@settings(max_examples=15 * settings().max_examples)
@given(st.lists(rows(), min_size=1, max_size=20), st.integers(1, 2), st.data())
def test_every_column_gives_the_verdicts_of_its_rows(windows, table, threads, data):
    *values, expected = zip(*table, strict=True)
    columns = [data.draw(column_of(each)) for each in values]
    assert tuple(dl.verify_each(*columns, params="ML-DSA-44", threads=threads)) == expected


@settings(max_examples=5 * settings().max_examples)
@given(st.lists(st.sampled_from(MESSAGES), min_size=1, max_size=20), st.data())
def test_every_column_can_be_signed(windows, messages, data):
    signatures = KEY.sign_many(data.draw(column_of(messages)), deterministic=True)
    assert signatures == [SIGNED[0, message] for message in messages]
    PUBLIC.verify_many(data.draw(column_of(signatures)), data.draw(column_of(messages)))


@pytest.mark.parametrize("hold", HOLDERS)
def test_the_calls_that_raise_give_the_row_of_a_null(windows, hold):
    array = pa.array([b"m"] * 11 + [None])
    with pytest.raises(TypeError, match=r"messages\[11\] is null"):
        KEY.sign_many(hold(array))
    with pytest.raises(TypeError, match=r"signatures\[11\] is null"):
        dl.verify_many([PUBLIC] * 12, hold(array), [b""] * 12)


def test_columns_without_values():
    for empty in (pa.array([], pa.binary()), pa.chunked_array([], pa.binary()), pl.Series([])):
        assert len(PUBLIC.verify_each(empty, empty)) == len(KEY.sign_many(empty)) == 0
    for nulls in (pa.nulls(2), pl.Series([None] * 2), pd.Series([np.nan] * 2), [pd.NA] * 2):
        assert PUBLIC.verify_each([SIGNED[0, b""]] * 2, nulls).failed == [0, 1]


def test_columns_of_other_types():
    for column in (pa.array([1]), pl.Series([1]), pd.Series([1]), pl.Series([object()])):
        with pytest.raises(TypeError, match=r"messages\[0\] must be bytes-like"):
            PUBLIC.verify_each([b""], column)
    for table in (pa.table({"m": [b"m"]}), pl.DataFrame({"m": [b"m"]}), pd.DataFrame({"m": [b""]})):
        with pytest.raises(TypeError, match="messages"):
            KEY.sign_many(table)
    for keys in (pl.Series([PUBLIC], dtype=pl.Object), pd.Series([PUBLIC])):
        assert list(dl.verify_each(keys, [SIGNED[0, b""]], [b""])) == [True]


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view()], ids=str)
def test_arrows_own_strings_are_their_utf8_as_in_a_single_call(kind):
    column = pa.array(["naïve", "a string that is too long to inline"], kind)
    expected = [KEY.sign(scalar, deterministic=True) for scalar in column]
    assert KEY.sign_many(column, deterministic=True) == expected


def spoiled(array, buffer, offset, layout, value):
    """A sound array over copies of its buffers, of which one is then overwritten."""
    stores = [each and bytearray(each) for each in array.buffers()]
    buffers = [each and pa.py_buffer(each) for each in stores]
    if pa.types.is_dictionary(array.type):
        copy = pa.DictionaryArray.from_buffers(array.type, len(array), buffers, array.dictionary)
    else:
        copy = pa.Array.from_buffers(array.type, len(array), buffers)
    struct.pack_into(layout, stores[buffer], offset, value)
    return copy


LONG = [b"the first long value", b"the second long value", b"the third long value"]


@pytest.mark.parametrize(
    ("array", "offset", "layout", "values"),
    [
        (pa.array(LONG), 8, "i", [-1, 19, 62, 2**31 - 1]),
        (pa.array(LONG, pa.large_binary()), 16, "q", [-(2**63), 19, 62, 2**32 + 41, 2**63 - 1]),
        (pa.array(LONG, pa.binary_view()), 16, "i", [-1, 2**20]),  # The length.
        (pa.array(LONG, pa.binary_view()), 24, "i", [-2, -1, 1]),  # The buffer.
        (pa.array(LONG, pa.binary_view()), 28, "i", [-1, 2**20]),  # The start.
        (pa.array(LONG).dictionary_encode(), 4, "i", [-1, 3, 2**31 - 1]),
    ],
    ids=["offsets", "large offsets", "view's length", "view's buffer", "view's start", "index"],
)
def test_a_corrupt_array_is_refused_at_its_row(array, offset, layout, values):
    for value in values:
        column = pa.chunked_array([array, spoiled(array, 1, offset, layout, value)])
        with pytest.raises(ValueError, match=r"messages\[4\] lies outside"):
            PUBLIC.verify_each([SIGNED[0, b""]] * 6, column)


@pytest.mark.parametrize(
    "make",
    [
        *ARRAYS[:3],
        fixed_size,
        ARRAYS[5],
        pl.Series,
        lambda values: pd.Series(values, dtype=pd.ArrowDtype(pa.binary())),
        lambda values: np.array(list(map(bytearray, values)))[::-1],
    ],
)
def test_a_column_is_read_in_place(make):
    count, message = 3000, MESSAGES[-1]
    columns = [make([each] * count) for each in (PUBLIC.to_bytes(), SIGNED[0, message], message)]
    dl.verify_many(*(column[:9] for column in columns), params="ML-DSA-44")
    allocated = pa.default_memory_pool().total_bytes_allocated()
    tracemalloc.start()
    verdicts = dl.verify_each(*columns, params="ML-DSA-44")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(verdicts), verdicts.failed) == (count, [])
    assert peak < 60 * count  # A row has three items, and the smallest object has 33 bytes.
    assert pa.default_memory_pool().total_bytes_allocated() - allocated < 100 * count


def test_slices_of_views_wrap_none_of_their_parents_buffers():
    parent = pa.concat_arrays([pa.array([MESSAGES[-1]], pa.binary_view())] * 2000)
    messages = pa.chunked_array([parent[start : start + 20] for start in range(0, 2000, 20)])
    signatures = [SIGNED[0, MESSAGES[-1]]] * 2000
    PUBLIC.verify_many(signatures[:1], messages[:1])
    tracemalloc.start()
    PUBLIC.verify_many(signatures, messages)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(messages.chunk(0).buffers()) > 2000
    assert peak < 200 * 2000  # A byte for each buffer of each chunk would be half of this.
