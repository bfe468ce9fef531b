"""Signing a batch."""

from __future__ import annotations

from collections.abc import Iterable

from .._message import prefix_for
from .._native import EXTERNAL_MU, SigningKey
from .._native.batches import sign_rows
from .._native.rows import Rows
from .._types import Buffer
from ..parameters import ParameterSet
from .runner import Job, Runner
from .windows import Reader, Window, read_short

# Lanes run part empty while a task's last signatures finish, so a task is long.
_TASK_ROWS = 512
_TASKS_IN_A_WINDOW = 8  # For each thread.


def sign_all(
    key: SigningKey,
    messages: Iterable[Buffer],
    context: Buffer | None,
    deterministic: bool,
    runner: Runner,
) -> list[bytes]:
    suite = key.suite
    signatures: list[bytes] = []

    def sign(rows: Rows, start: int, stop: int) -> list[bytes]:
        made: list[bytes] = []
        while (row := start + len(made)) < stop:
            runner.check()
            some = sign_rows(suite, expansion, prefix, rows, row, stop, deterministic)
            made += some or sign_long(rows[row])
        return made

    def sign_long(message: Buffer) -> list[bytes]:
        mu = runner.mu_of(key.public, prefix, message)
        return sign_rows(suite, expansion, EXTERNAL_MU, Rows.of_bytes([mu]), 0, 1, deterministic)

    def job_for(window: Window) -> Job:
        made = [b""] * window.size

        def work(start: int, stop: int) -> None:
            made[start:stop] = sign(window.columns["messages"], start, stop)

        return Job(window.size, work, lambda: signatures.extend(made))

    with key.expansion().share() as expansion:  # So that `close` lets the batch finish.
        prefix = prefix_for(ParameterSet(suite.name), context)
        if runner.is_plain and (short := read_short(messages, _TASK_ROWS)):
            return sign(short, 0, short.count)
        window_rows = _TASK_ROWS * _TASKS_IN_A_WINDOW * runner.threads
        reader = Reader(window_rows, runner.window_bytes, strict=True, messages=messages)
        runner.run(reader, job_for, _TASK_ROWS)
    return signatures
