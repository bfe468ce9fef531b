"""Whatever a list or Arrow's buffers hold, C finds the rows that a plain reading finds, or stops.

This needs no pyarrow, so that it also runs on the sanitized extension.
"""

import ctypes
import struct
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pydilithium._lists import locate, locate_view_buffers
from pydilithium._native import rows as native


def within(buffer, start, length):
    if min(start, length) < 0 or start + length > len(buffer):
        raise IndexError
    return buffer[start : start + length]


def value_at(layout, buffers, item, width):
    if buffers[0] and not buffers[0][item // 8] >> item % 8 & 1:
        return None
    if layout == native.FIXED:
        return within(buffers[1], item * width, width)
    if layout == native.VIEWS:
        view = within(buffers[1], 16 * item, 16)
        length, _, buffer, start = struct.unpack("4I", view)
        return view[4 : 4 + length] if length <= 12 else within(buffers[2 + buffer], start, length)
    size, pair = (4, "2i") if layout == native.OFFSETS_32 else (8, "2q")
    start, end = struct.unpack(pair, within(buffers[1], size * item, 2 * size))
    return within(buffers[2], start, end - start)


def numbers(code):
    limit = 2 ** (8 * struct.calcsize(code) - 1)
    each = st.integers(0, 1) | st.integers(0, 30) | st.sampled_from([-1, -limit, limit - 1])
    lists = st.lists(each, min_size=4, max_size=24)
    return (lists | lists.map(sorted)).map(lambda all: struct.pack(f"{len(all)}{code}", *all))


@settings(max_examples=20 * settings().max_examples)
@given(
    st.sampled_from([native.FIXED, native.OFFSETS_32, native.OFFSETS_64, native.VIEWS]),
    st.binary(max_size=2),
    st.lists(st.binary(min_size=20, max_size=45), max_size=2),
    st.tuples(st.integers(0, 2), st.integers(1, 12), st.integers(0, 9)),
    st.data(),
)
def test_any_buffers(layout, validity, values, shape, data):
    first, count, width = shape
    buffers = [validity, data.draw(numbers("q" if layout == native.OFFSETS_64 else "i")), *values]
    column = native.ArrowLayout(layout, buffers, first, count, width)
    index = st.integers(-1, count) | st.just(native.NULL_INDEX)
    for chosen in data.draw(st.lists(index, min_size=1, max_size=8)):
        try:
            if chosen == native.NULL_INDEX:
                expected = [None]
            else:
                within(range(count), chosen, 1)
                expected = [value_at(layout, buffers, first + chosen, width)]
        except IndexError:
            expected = []
        rows = native.Rows(1)
        sound = rows.append_entries(column, struct.pack("q", chosen))
        assert [None if rows.first_unlike() == 0 else rows[0][:]][:sound] == expected


class Derived(bytes):
    pass


@given(st.lists(st.binary() | st.sampled_from([None, "text", bytearray(b"may change"), Derived()])))
def test_only_the_bytes_of_a_list_are_read_in_place(items):
    expected = [item.hex() if type(item) is bytes else None for item in items]
    given_items = [bytes(bytearray(item)) if type(item) is bytes else item for item in items]
    rows = native.Rows.of_bytes(given_items)
    given_items.clear()  # The rows alone keep the copies alive.
    assert rows.first_unlike() == (expected.index(None) if None in expected else None)
    found = [bytes(rows[row]).hex() for row in range(rows.count)]
    assert found == [each or "" for each in expected]


POINTER_BYTES = struct.calcsize("P")


@pytest.mark.parametrize("entries", [(1, 2), (2, 1), (3, 2), (2, 3)])
def test_arrays_of_the_wrong_size_are_left_alone(entries):
    arrays = [bytearray(POINTER_BYTES * count) for count in entries]
    with pytest.raises(ValueError, match="one entry for each item"):
        locate((b"a", b"b"), *arrays)
    assert not any(b"".join(arrays))
    for array in arrays:
        array.clear()  # A buffer that is still exported would refuse this.


def test_locating_never_writes_to_bytes_and_keeps_no_reference():
    items, array = (bytes(range(9)),), bytearray(POINTER_BYTES)
    with pytest.raises(TypeError, match="read-write"):
        locate(items, array, bytes(POINTER_BYTES))
    before = list(map(sys.getrefcount, (items, items[0], array)))
    locate(items, array, array)
    assert list(map(sys.getrefcount, (items, items[0], array))) == before


def test_the_buffers_of_an_exported_array_of_views():
    signature = ctypes.PYFUNCTYPE(ctypes.py_object, *[ctypes.c_void_p] * 3)
    new_capsule, name = signature(("PyCapsule_New", ctypes.pythonapi)), b"arrow_array"
    validity, views, values = (ctypes.create_string_buffer(size) for size in (2, 16 * 9, 40))
    starts = [*map(ctypes.addressof, (validity, views, values))]
    sizes = (ctypes.c_int64 * 2)(40, 7)
    buffers = (ctypes.c_void_p * 5)(*starts, None, ctypes.addressof(sizes))

    def export(buffer_count):
        array = struct.pack("5qP", 6, 0, 3, buffer_count, 0, ctypes.addressof(buffers))
        return list(struct.iter_unpack("PN", locate_view_buffers(new_capsule(array, name, None))))

    *found, (start, length) = export(5)
    assert found == list(zip(starts, (2, 16 * 9, 40), strict=True))
    assert (start != 0, length) == (True, 0)  # C never gets NULL, nor a length that goes with it.
    with pytest.raises(ValueError, match="at least three buffers"):
        export(2)
    with pytest.raises(ValueError, match="PyCapsule"):
        locate_view_buffers(b"")
