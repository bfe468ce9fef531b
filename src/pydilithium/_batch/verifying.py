"""Verifying a batch, under one key or a key for each row."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .._message import context_bytes, prefix_for
from .._native import OK, Suite, VerifyingKey
from .._native.batches import Table
from .._types import Buffer
from .._verdicts import Verdicts, from_mask
from ..errors import InvalidSignature
from ..parameters import ML_DSA_65, ParameterSet, suite_for
from .encodings import Encoding
from .keys import KeyColumn
from .runner import Job, Runner
from .windows import Reader, Window, read_short

# Beside a busy Python thread, each task waits 5 ms for the GIL. So a task takes several times that.
_TASK_ROWS = 4096
_TASKS_IN_A_WINDOW = 2  # For each thread.
# A key is expanded once in each window where it appears, for the cost of about five rows. A row
# that is read in place takes about 70 bytes of the window.
_WINDOW_ROWS_WITH_MANY_KEYS = 2**18

_ONE_IF_OK = bytes(status == OK for status in range(256))


class Verification:
    """One call. If it is `strict`, a row that is not valid ends in an error."""

    def __init__(
        self, context: Buffer | None, encoding: str | None, runner: Runner, *, strict: bool
    ) -> None:
        self._context = context_bytes(context)
        self._encoding = None if encoding is None else Encoding(encoding)
        self._runner, self._strict = runner, strict
        self._valid = bytearray()

    def with_one_key(
        self, key: VerifyingKey, signatures: Iterable[Any], messages: Iterable[Any]
    ) -> Verdicts:
        prefix = self._prefix(key.suite)
        is_plain = self._runner.is_plain and not self._encoding
        if is_plain and (to_check := read_short(signatures, _TASK_ROWS)):
            signed = read_short(messages, _TASK_ROWS)
            if signed and signed.count == to_check.count:
                table = Table(to_check, signed, key)
                self._verify(table, key.suite, prefix, None, 0, table.count)
                return self._conclude(table.statuses.translate(_ONE_IF_OK))

        def job_for(window: Window) -> Job:
            table = Table(window.columns["signatures"], window.columns["messages"], key)
            return self._job(window, table, {key.suite: None})

        window_rows = _TASK_ROWS * _TASKS_IN_A_WINDOW * self._runner.threads
        return self._run(job_for, window_rows, signatures=signatures, messages=messages)

    def with_many_keys(
        self,
        keys: Iterable[Any],
        params: ParameterSet | str | None,
        signatures: Iterable[Any],
        messages: Iterable[Any],
    ) -> Verdicts:
        raw = None if params is None else suite_for(params)
        prefix_for(ParameterSet(raw.name) if raw else ML_DSA_65, self._context)

        def job_for(window: Window) -> Job:
            columns = window.columns
            held = KeyColumn(columns["keys"], window.start, raw, self._strict)
            table = Table(columns["signatures"], columns["messages"], held.rows, held.expansions)
            return self._job(window, table, held.suites)

        given = {"keys": keys, "signatures": signatures, "messages": messages}
        return self._run(job_for, _WINDOW_ROWS_WITH_MANY_KEYS, **given)

    def _run(
        self, job_for: Callable[[Window], Job], window_rows: int, **given: Iterable[Any]
    ) -> Verdicts:
        reader = Reader(
            window_rows, self._runner.window_bytes, self._strict, self._encoding, **given
        )
        self._runner.run(reader, job_for, _TASK_ROWS)
        return self._conclude(self._valid)

    def _conclude(self, valid: bytearray) -> Verdicts:
        verdicts = from_mask(valid)
        if self._strict and (failed := verdicts.failed):
            shown = ", ".join(map(str, failed[:10])) + (", ..." if len(failed) > 10 else "")
            summary = f"{len(failed)} of {len(verdicts)} signatures failed, at {shown}"
            raise InvalidSignature(summary, failed)
        return verdicts

    def _prefix(self, suite: Suite) -> bytes:
        if not self._context:
            return suite.empty_prefix
        return prefix_for(ParameterSet(suite.name), self._context)

    def _verify(
        self, table: Table, suite: Suite, prefix: bytes, chosen: bytes | None, at: int, stop: int
    ) -> None:
        while at < stop:
            self._runner.check()
            reached = table.verify(suite, prefix, at, stop, chosen)
            if reached == at:
                table.verify_long(suite, prefix, at, self._runner.mu_of)
            at = max(reached, at + 1)

    def _job(self, window: Window, table: Table, suites: dict[Suite, bytes | None]) -> Job:
        """`suites` marks the rows of each, or has None for all rows."""
        prefixes = {}
        for suite in suites:
            try:
                prefixes[suite] = self._prefix(suite)
            except ValueError:  # A Round 3 key cannot be used with a context.
                if self._strict:
                    raise

        def work(start: int, stop: int) -> None:
            for suite, prefix in prefixes.items():
                self._verify(table, suite, prefix, suites[suite], start, stop)

        def finish() -> None:
            self._valid += table.statuses.translate(_ONE_IF_OK)

        return Job(window.size, work, finish)
