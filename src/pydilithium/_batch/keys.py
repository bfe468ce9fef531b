"""A window's keys, from key objects or raw bytes to what C takes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._handles import verifying_keys
from .._native import Suite, VerifyingKey, verifying_key_of
from .._native.rows import Rows
from ..errors import InvalidKey


def not_a_key(row: int, kind: str) -> TypeError:
    return TypeError(f"keys[{row}] must be a PublicKey, or bytes-like with params=, not {kind}")


class KeyColumn:
    """The keys' bytes in `rows`, the expansions that they already have, and their suites.

    `suites` marks the rows of each suite, or has None for all rows. A key that is unusable is in no
    suite, or has a length that C passes over.
    """

    def __init__(
        self, given: Rows | Sequence[Any], start: int, raw: Suite | None, strict: bool
    ) -> None:
        """`raw` is the suite of raw keys. If `strict` is set, a wrong length is an error."""
        self._start, self._raw, self._strict = start, raw, strict
        self.expansions: Sequence[Any] = ()
        self.suites: dict[Suite, bytes | None] = {}
        if isinstance(given, Rows):
            self.rows, suite = given, self._suite_for_raw(0)
            self.suites[suite] = None
            size = suite.public_key_size
            if strict and (row := given.first_unlike(size, size)) is not None:
                raise self._wrong_length(row, suite)
            return

        keys = [
            key or self._from_raw(item, row)
            for row, (key, item) in enumerate(zip(verifying_keys(given), given, strict=True))
        ]
        self.rows = Rows.of_bytes([key.encoded if key else b"" for key in keys])
        self.expansions = [key and key.expansion for key in keys]
        suites = [key and key.suite for key in keys]
        for each in (present := set(suites)):
            if each and (raw is None or each.name == raw.name):
                self.suites[each] = bytes([s is each for s in suites]) if len(present) > 1 else None

    def _suite_for_raw(self, row: int) -> Suite:
        if self._raw is None:
            raise not_a_key(self._start + row, "bytes alone")
        return self._raw

    def _from_raw(self, item: object, row: int) -> VerifyingKey | None:
        if item is None:
            return None
        suite = self._suite_for_raw(row)
        if type(item) is bytes and len(item) == suite.public_key_size:
            return verifying_key_of(suite, item)
        if self._strict:
            raise self._wrong_length(row, suite)
        return None

    def _wrong_length(self, row: int, suite: Suite) -> InvalidKey:
        size = suite.public_key_size
        return InvalidKey(f"keys[{self._start + row}] must be {size} bytes for {suite.name}")
