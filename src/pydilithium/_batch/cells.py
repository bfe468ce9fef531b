"""One cell of a batch's arguments, from what the caller gave to something that cannot change."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from .._handles import HoldsVerifyingKey
from .._native import batches, byte_view
from .._native.rows import LongBuffer
from ..errors import InvalidKey
from .columns import as_arrow_holds_it, as_text, is_null
from .encodings import Encoding, needs_encoding
from .keys import not_a_key

MAY_BE_ENCODED = "keys", "signatures"


class Cells:
    """One call's rules. `series` names the arguments that are columns of pandas' or Polars'.

    If `strict` is set, a cell that has no value is an error. Otherwise it fails its row.
    """

    def __init__(self, strict: bool, encoding: Encoding | None, series: Collection[str]) -> None:
        self._strict, self._encoding, self._series = strict, encoding, series

    def freeze(self, item: Any, name: str, row: int) -> object:
        """Gives bytes, a key object, None for a null, or a stand-in for a very long buffer."""
        if name == "keys" and isinstance(item, HoldsVerifyingKey):
            return item
        if name not in MAY_BE_ENCODED:
            return self._copy(item, name, row)
        if (text := as_text(item)) is not None:
            return self._decode(text, name, row)
        cell = self._copy(item, name, row)
        if self._encoding and type(cell) is bytes:
            # Bytes that do not decode stay raw, since raw keys may go with encoded signatures.
            return self._encoding.decode(cell, name) or cell
        return cell

    def _decode(self, text: str, name: str, row: int) -> bytes:
        """Text that does not decode becomes the empty string, whose length fails its row."""
        if self._encoding is None:
            raise needs_encoding(f"{name}[{row}]")
        decoded = self._encoding.decode(text, name)
        if decoded is None and self._strict and name == "keys":
            raise InvalidKey(f"keys[{row}] is not a key in {self._encoding.name}")
        return decoded or b""

    def _copy(self, item: Any, name: str, row: int) -> bytes | LongBuffer | None:
        try:
            data = as_arrow_holds_it(item) if name in self._series else item
            if type(data) is bytes:
                return data
            with byte_view(data, f"{name}[{row}]") as view:
                return view.tobytes() if len(view) <= batches.STEP_BYTES else LongBuffer(data)
        except UnicodeEncodeError:
            if self._strict:
                raise ValueError(f"{name}[{row}] has a lone surrogate, which UTF-8 lacks") from None
            return None
        except (TypeError, ValueError):
            if is_null(item):
                if self._strict:
                    raise null_refused(name, row) from None
                return None
            if name == "keys" and not isinstance(item, bytes):
                raise not_a_key(row, type(item).__name__) from None
            raise


def null_refused(name: str, row: int) -> TypeError:
    return TypeError(f"{name}[{row}] is null, which only verify_each allows")
