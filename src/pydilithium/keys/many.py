"""Verifying a batch that has a key for each row."""

from __future__ import annotations

from collections.abc import Iterable

from .._types import Buffer
from .._verdicts import Verdicts
from ..parameters import ParameterSet
from .public import PublicKey


def verify_many(
    keys: Iterable[PublicKey | Buffer | str],
    signatures: Iterable[Buffer | str],
    messages: Iterable[Buffer],
    context: Buffer | None = b"",
    *,
    params: ParameterSet | str | None = None,
    encoding: str | None = None,
    threads: int | None = 1,
    progress: bool = False,
) -> None:
    """Checks many signatures, each with its own key, and returns `None` if all are valid.

    It reads the same columns as `verify_each`. What only fails a row there is an error here.

    Args:
        keys: A `PublicKey` for each row. With `params`, also raw keys.
        signatures: A signature for each row.
        messages: A message for each row.
        context: As for `PublicKey.verify`. It serves every row.
        params: The parameter set of raw keys.
        encoding: `"hex"` or `"base64"`, if signatures or raw keys are text.
        threads: How many threads to use. `None` is one for each core.
        progress: Show a bar on standard error.

    Raises:
        InvalidSignature: Some signatures are wrong, or of the wrong length, or their keys are not
            of `params`. It is raised at the end, and its `indices` lists them all.
        InvalidKey: A raw key has the wrong length. The message names the row.
        TypeError: A row is null, or as for `verify_each`.
        ValueError: A Round 3 key was given a context, or as for `verify_each`.
    """
    from .._batch import Runner, Verification

    batch = Verification(context, encoding, Runner(threads, progress), strict=True)
    batch.with_many_keys(keys, params, signatures, messages)


def verify_each(
    keys: Iterable[PublicKey | Buffer | str | None],
    signatures: Iterable[Buffer | str | None],
    messages: Iterable[Buffer | None],
    context: Buffer | None = b"",
    *,
    params: ParameterSet | str | None = None,
    encoding: str | None = None,
    threads: int | None = 1,
    progress: bool = False,
) -> Verdicts:
    """Says which of many signatures are valid, each with its own key. Ctrl-C stops it.

    The first three arguments are read a window of rows at a time. Each may be any of these:

    - A list or a tuple. Its `bytes` are read where they lie, and other buffers are copied.
    - Any other iterable. It is read in the caller's thread, and may refill one buffer.
    - An Arrow array or chunked array of binary values or strings, which is read in place. It may
      be a dictionary, run-end encoded, or an extension such as Parquet's JSON and UUID.
    - A series of Polars' or pandas'. It is read in place through Arrow, which for Polars needs the
      `arrow` extra, and for pandas a dtype that Arrow backs. Otherwise it is iterated over.
    - A two-dimensional `uint8` array, with a row for each item. It is read in place, unless a row
      is not contiguous or another argument is an iterator.

    A message in an Arrow array or a series counts as its UTF-8 if it is text, and as its 16 bytes
    if it is a UUID. Rows are grouped by key, so their order does not matter. No key keeps an
    expansion from this.

    Args:
        keys: `PublicKey` objects of any parameter sets and backends. With `params`, also raw keys.
        signatures: A signature for each row.
        messages: A message for each row.
        context: As for `PublicKey.verify`. It serves every row.
        params: The parameter set of raw keys. A key of another set then fails its row.
        encoding: `"hex"` or `"base64"`, if signatures or raw keys are text. White space is ignored.
            Hex may begin with `0x` or PostgreSQL's prefix, and base64 may have either alphabet,
            padded or not. A cell of bytes is decoded if it can be, and is otherwise taken as raw.
            Messages are never decoded.
        threads: How many threads to use. `None` is one for each core that the process may use.
        progress: Show a bar on standard error.

    Returns:
        A verdict for each row. These fail only their own row: a null (`None`, Arrow's null or a
        missing value in pandas), a wrong length, text that does not decode, and a Round 3 key when
        there is a context.

    Raises:
        TypeError: An item has the wrong type, signatures or keys are text without `encoding`, an
            array has NumPy's dtype `S`, which drops trailing zeros, or one message stands for a
            list, as a flat `uint8` array would. The message names the row, if there is one.
        ValueError: The arguments differ in length, or an Arrow offset or index points outside its
            array.
    """
    from .._batch import Runner, Verification

    batch = Verification(context, encoding, Runner(threads, progress), strict=False)
    return batch.with_many_keys(keys, params, signatures, messages)
