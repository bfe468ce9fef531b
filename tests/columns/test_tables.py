"""Text, Parquet's logical types and masks, as each table library really has them."""

import base64
import io
import sys
import uuid

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import pydilithium as dl

from harness import toolchain

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))
PUBLIC = KEY.public_key()
TEXTS = ["naïve", "", "a string that is too long to inline", "naïve"]
SIGNATURES = [KEY.sign(text.encode(), deterministic=True) for text in TEXTS]

TEXT_COLUMNS = {
    "Arrow": lambda cells: pa.array(cells, pa.string()),
    "Arrow large": lambda cells: pa.chunked_array([cells[:1], cells[1:]], pa.large_string()),
    "Arrow view": lambda cells: pa.array(cells, pa.string_view()),
    "Arrow dictionary": lambda cells: pa.array(cells).dictionary_encode(),
    "Arrow runs": lambda cells: pc.run_end_encode(pa.array(cells)),
    "Arrow JSON": lambda cells: pa.array(cells, pa.json_()),
    "Arrow scalars": lambda cells: list(pa.array(cells, pa.large_string())),
    "Arrow view scalars": lambda cells: list(pa.array(cells, pa.string_view())),
    "Polars": pl.Series,
    "Polars categorical": lambda cells: pl.Series(cells, dtype=pl.Categorical),
    "Polars enum": lambda cells: pl.Series(cells, dtype=pl.Enum(sorted(set(cells) - {None}))),
    "pandas": pd.Series,
    "pandas object": lambda cells: pd.Series(cells, dtype=object),
    "pandas category": lambda cells: pd.Series(cells, dtype="category"),
    "pandas string": lambda cells: pd.Series(cells, dtype="string[python]"),
    "pandas Arrow": lambda cells: pd.Series(cells, dtype=pd.ArrowDtype(pa.string())),
}
every_text_column = pytest.mark.parametrize("column", TEXT_COLUMNS.values(), ids=TEXT_COLUMNS)


@every_text_column
def test_text_messages_are_their_utf8(column):
    assert KEY.sign_many(column(TEXTS), deterministic=True) == SIGNATURES
    assert PUBLIC.verify_each([*SIGNATURES, SIGNATURES[1]], column([*TEXTS, None])).failed == [4]


@every_text_column
@pytest.mark.parametrize(
    ("encoding", "write"), [("hex", bytes.hex), ("base64", lambda b: base64.b64encode(b).decode())]
)
def test_text_signatures_and_keys_need_an_encoding(column, encoding, write):
    key, good = write(PUBLIC.to_bytes()), write(SIGNATURES[1])
    keys = column([key] * 6 + [None, "é"])
    signatures = column([*map(write, SIGNATURES), None, "é", good, good])
    messages = column(TEXTS + [""] * 4)
    verdicts = dl.verify_each(keys, signatures, messages, params="ML-DSA-44", encoding=encoding)
    assert verdicts.failed == [4, 5, 6, 7]
    with pytest.raises(TypeError, match=r"signatures\[4\] is null"):
        PUBLIC.verify_many(signatures, messages, encoding=encoding)
    with pytest.raises(TypeError, match=r"signatures.* is text.* encoding="):
        PUBLIC.verify_each(signatures, messages)
    with pytest.raises(TypeError, match=r"keys.* is text.* encoding="):
        dl.verify_each(keys, SIGNATURES * 2, messages, params="ML-DSA-44")


def test_a_long_text_column_beside_raw_keys():
    count = 2500
    keys = pa.DictionaryArray.from_arrays(pa.array([0] * count), [PUBLIC.to_bytes()])
    signatures = pa.array([SIGNATURES[1].hex() if row % 1024 else "" for row in range(count)])
    verdicts = dl.verify_each(keys, signatures, [b""] * count, params="ML-DSA-44", encoding="hex")
    assert verdicts.failed == [0, 1024, 2048]


def test_text_that_has_no_utf8_fails_its_own_row():
    messages = pd.Series(["\ud800", ""], dtype=object)
    assert PUBLIC.verify_each(SIGNATURES[:2], messages).failed == [0]
    with pytest.raises(ValueError, match=r"messages\[0\] has a lone surrogate"):
        KEY.sign_many(messages)


@pytest.mark.parametrize(
    "read",
    [
        pq.read_table,
        pl.read_parquet,
        lambda file: pl.from_arrow(pq.read_table(file)),
        pd.read_parquet,
        lambda file: pd.read_parquet(file, dtype_backend="pyarrow"),
    ],
)
def test_parquets_json_and_uuid_columns(read):
    ids, documents, file = [uuid.UUID(int=256).bytes, None], ['{"é": 1}', None], io.BytesIO()
    columns = {"id": pa.array(ids, pa.uuid()), "document": pa.array(documents, pa.json_())}
    pq.write_table(pa.table(columns), file)
    table = read(io.BytesIO(file.getvalue()))
    assert PUBLIC.verify_each([KEY.sign(ids[0])] * 2, table["id"]).failed == [1]
    signature = KEY.sign(documents[0].encode())
    assert PUBLIC.verify_each([signature] * 2, table["document"]).failed == [1]


def test_a_series_of_numpys_dtype_s_is_refused():
    series = pd.Series(np.array([b"a\0", b"bc"]), dtype="S2")
    with pytest.raises(TypeError, match=r"dtype S, which drops trailing zero bytes"):
        KEY.sign_many(series)


FILTERS = {
    "pandas": lambda rows, mask: pd.DataFrame(rows, index=rows["row"][::-1])[mask]["row"],
    "loc": lambda rows, mask: pd.DataFrame(rows).loc[mask, "row"],
    "iloc": lambda rows, mask: pd.DataFrame(rows).iloc[mask]["row"],
    "pandas series": lambda rows, mask: pd.Series(rows["row"])[mask],
    "Polars series": lambda rows, mask: pl.Series(rows["row"]).filter(mask),
    "NumPy": lambda rows, mask: rows["row"][mask],
}


@pytest.mark.parametrize("valid", [[], [True], [False], [True] * 3, [True, False, False, True]])
def test_verdicts_filter_tables(valid):
    verdicts = PUBLIC.verify_each([SIGNATURES[1] if v else None for v in valid], [b""] * len(valid))
    rows, passed = {"row": np.arange(len(valid))}, [row for row, v in enumerate(valid) if v]
    for name, keep in FILTERS.items():
        assert list(keep(rows, verdicts)) == passed, name
        assert list(keep(rows, ~verdicts)) == verdicts.failed, name
    assert pl.Series(verdicts).to_list() == pd.Series(verdicts).tolist() == valid
    assert pd.DataFrame(rows).assign(valid=verdicts)["valid"].tolist() == valid

    for table, as_column in (pa.table(rows), pa.array), (pl.DataFrame(rows), pl.Series):
        assert list(table.filter(~verdicts)["row"].to_numpy()) == verdicts.failed
        for mask in np.asarray(verdicts), as_column(verdicts):
            assert list(table.filter(mask)["row"].to_numpy()) == passed
        with pytest.raises(TypeError, match=r"use numpy\.asarray\(verdicts\)"):
            table.filter(verdicts)


def test_polars_and_pandas_work_without_pyarrow():
    program = """
import sys
sys.modules["pyarrow"] = None
import pandas, polars, pydilithium as dl
key = dl.PrivateKey.generate()
for messages in polars.Series([b"a", b"b"]), polars.Series(["a", "b"]), pandas.Series(["a", "b"]):
    assert key.sign_many(messages, deterministic=True)[0] == key.sign(b"a", deterministic=True)
    signatures = pandas.Series([key.sign(b"a").hex(), None])
    print(key.public_key().verify_each(signatures, messages, encoding="hex").failed)
"""
    assert toolchain.run(sys.executable, "-c", program).split() == ["[1]"] * 3
