"""Saved samples: round trips, the first format, and files that are wrong."""

import io
import json
import os
import tracemalloc
import zipfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from pydilithium import lab
from pydilithium.lab import _archive

SAVED = Path(__file__).with_name("saved")


@pytest.fixture(scope="module")
def sample():
    return lab.sample("ML-DSA-44", 20, seed=7)


def saved_bytes(result):
    stream = io.BytesIO()
    result.save(stream)
    return stream.getvalue()


def rewritten(result, header=(), **changes):
    """The file with some arrays changed by a function each, or dropped for None."""
    arrays = dict(np.load(io.BytesIO(saved_bytes(result))))
    arrays["header"] = json.dumps(json.loads(str(arrays["header"])) | dict(header))
    for name, change in changes.items():
        old = arrays.pop(name, None)
        if change:
            arrays[name] = change(old)
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return io.BytesIO(stream.getvalue())


@pytest.mark.parametrize("name", ["run.npz", "run", "résumé 1.NPZ"])
def test_round_trips(sample, tmp_path, name):
    simulated = lab.simulate(lab.ROUND_2[1], 5, seed=2**100)
    for result in sample, simulated, sample.summary(), simulated.summary():
        result.save(tmp_path / name)
        loaded = lab.load(str(tmp_path / name))
        assert (type(loaded), loaded.params, loaded.seed) == (
            type(result),
            result.params,
            result.seed,
        )
        assert repr(loaded) == repr(result)
        if isinstance(result, lab.Sample):
            assert loaded.to_dataframe().equals(result.to_dataframe())
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_the_challenges_size_is_saved_where_older_readers_pass_it_over():
    data = saved_bytes(lab.simulate(lab.CustomParameters.like("ML-DSA-65"), 1))
    assert lab.load(io.BytesIO(data)).params.signature_size == 3309
    assert (
        "collision_strength" not in json.loads(str(np.load(io.BytesIO(data))["header"]))["params"]
    )


def test_files_of_version_1_still_open(sample):
    assert lab.load(SAVED / "sample-1.npz").to_dataframe().equals(sample.to_dataframe())
    summary = lab.load(SAVED / "summary-1.npz")
    assert (summary.params, summary.simulated, len(summary)) == (lab.ROUND_2[0], True, 300)


def test_other_byte_orders_and_further_fields_open(sample):
    file = rewritten(sample, {"note": "mine"}, norm=lambda a: a.astype(">i8"), more=lambda _: [1])
    assert lab.load(file).to_dataframe().equals(sample.to_dataframe())


def test_a_failed_save_keeps_the_earlier_file(sample, tmp_path, monkeypatch):
    def interrupted(stream, **arrays):
        stream.write(b"PK")
        raise KeyboardInterrupt

    sample.save(tmp_path / "run.npz")
    monkeypatch.setattr(np, "savez_compressed", interrupted)
    with pytest.raises(KeyboardInterrupt):
        sample.save(tmp_path / "run.npz")
    assert [len(lab.load(path)) for path in tmp_path.iterdir()] == [20]
    with pytest.raises(FileNotFoundError, match=r"run\.npz'"):
        sample.save(tmp_path / "absent" / "run.npz")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"header": {"version": 2}}, "version 2, and this release reads up to 1"),
        ({"header": {"version": "1"}}, "version must be an integer"),
        ({"header": {"format": "other"}}, "no pydilithium.lab header"),
        ({"header": {"kind": "trace"}}, "neither a sample nor a summary"),
        ({"header": {"params": "ML-DSA-66"}}, "unknown parameter set"),
        ({"header": {"params": {"k": 4}}}, "missing 7 required"),
        ({"header": {"params": "ML-DSA-65"}}, "do not agree under ML-DSA-65"),
        ({"header": {"simulated": "no"}}, "true or false"),
        ({"first": None}, "'first' is missing"),
        ({"first": lambda a: a[1:]}, "'first' must have shape"),
        ({"first": lambda a: a.astype(int) + 2**16}, "'first' must lie from"),
        ({"norm": lambda a: a / 1}, "'norm' must hold integers"),
        ({"norm": lambda a: a[:0]}, "'norm' is empty"),
        ({"norm": lambda a: a.astype(object)}, "plain arrays"),
        ({"failing": lambda a: a << 1}, "do not agree"),
    ],
)
def test_a_wrong_sample_is_refused(sample, changes, message):
    with pytest.raises(ValueError, match=message):
        lab.load(rewritten(sample, **changes))


def test_a_sample_that_ends_within_a_signature_is_refused(sample):
    end = np.flatnonzero(~sample.accepted)[-1] + 1
    cut = dict.fromkeys(["norm", "first", "failing"], lambda a: a[:end])
    with pytest.raises(ValueError, match="rows are missing"):
        lab.load(rewritten(sample, **cut))


@pytest.mark.parametrize("name", ["attempt_counts", "outcome_counts", "hint_weight_counts"])
def test_a_wrong_summary_is_refused(sample, name):
    with pytest.raises(ValueError, match="counts do not agree"):
        lab.load(rewritten(sample.summary(), **{name: lambda a: 2 * a}))


def test_damage_is_refused_or_harmless(sample):
    data = saved_bytes(sample)
    for length in range(0, len(data), 7):
        with pytest.raises(ValueError, match="not an intact"):
            lab.load(io.BytesIO(data[:length]))
    for i in range(0, len(data), 3):
        try:
            loaded = lab.load(io.BytesIO(data[:i] + bytes([data[i] ^ 0x14]) + data[i + 1 :]))
        except ValueError:
            continue
        assert np.array_equal(loaded._records, sample._records)


def test_other_files_are_named(tmp_path):
    np.save(tmp_path / "array.npy", [1])
    np.savez(tmp_path / "arrays.npz", a=[1])
    with pytest.raises(ValueError, match=r"array\.npy: it is not an intact \.npz"):
        lab.load(tmp_path / "array.npy")
    with pytest.raises(ValueError, match=r"arrays\.npz: it has no pydilithium\.lab header"):
        lab.load(tmp_path / "arrays.npz")
    for wrong in b"PK", io.StringIO():
        with pytest.raises(TypeError, match="a path or a binary file"):
            lab.load(wrong)


def npy(header, data=b""):
    return b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header.encode() + data


def declaring(shape, dtype="<i4"):
    return npy(f"{{'descr': {dtype!r}, 'fortran_order': False, 'shape': {shape}}}")


def text_member(text):
    return declaring((), f"<U{len(text)}") + text.encode("utf-32-le")


def with_members(result, method=zipfile.ZIP_DEFLATED, **members):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved_bytes(result))) as old,
        zipfile.ZipFile(stream, "w", method) as new,
    ):
        contents = {name.removesuffix(".npy"): old.read(name) for name in old.namelist()}
        for name, data in (contents | members).items():
            new.writestr(f"{name}.npy", data)
    return stream


@contextmanager
def in_little_memory():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < 2**22
    finally:
        tracemalloc.stop()


ZEROS = declaring((2**20, 4)) + bytes(2**24)


def test_a_member_that_is_not_needed_is_not_inflated(sample):
    file = with_members(sample, other=ZEROS, key_moments=ZEROS)
    with in_little_memory():
        assert len(lab.load(file)) == 20


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("failing", ZEROS, "the limit for this file is 4,194,304"),
        ("header", ZEROS, "the limit for this file is 1,048,576"),
        ("header", text_member("[" * 100_000), "no pydilithium.lab header"),
        ("header", text_member("9" * 100_000), "no pydilithium.lab header"),
        ("header", declaring((2**40,), "<U0"), "has the type"),
        ("norm", declaring((2**40, 4)), "0 bytes for the shape"),
        ("norm", declaring((2**70, 4)), "0 bytes for the shape"),
        ("norm", declaring((2**70, 0)), "not an intact"),
        ("norm", declaring((-1, -1)) + bytes(4), "not an intact"),
        ("norm", npy("-" * 9000 + "1"), "not an intact"),
        ("norm", npy("(" * 9000), "not an intact"),
        ("norm", npy("{[]: 1}"), "not an intact"),
        ("norm", b"", "not an intact"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sizes_are_checked_before_memory_is_taken(sample, name, data, message):
    file = with_members(sample, **{name: data})
    with in_little_memory(), pytest.raises(ValueError, match=message):
        lab.load(file)


def test_a_method_that_ignores_declared_sizes_is_refused(sample):
    with pytest.raises(ValueError, match="other than deflate"):
        lab.load(with_members(sample, zipfile.ZIP_BZIP2))


@pytest.mark.skipif(os.name != "posix", reason="it needs /dev/zero")
def test_an_endless_file_is_refused():
    with pytest.raises(ValueError, match="not a regular file"):
        lab.load("/dev/zero")


def test_the_most_repetitive_samples_are_far_below_the_limit(monkeypatch):
    monkeypatch.setattr(_archive, "_ALWAYS_ALLOWED", 0)
    monkeypatch.setattr(_archive, "_MAX_INFLATION", _archive._MAX_INFLATION // 4)
    least = {"k": 1, "l": 1, "eta": 1, "tau": 1, "beta": 0, "d": 1, "omega": 256}
    for gamma in 64, 256, 1024, 4096:
        params = lab.CustomParameters(**least, gamma1=gamma, gamma2=gamma)
        assert len(lab.load(io.BytesIO(saved_bytes(lab.simulate(params, 500))))) == 500
