"""Signing a batch."""

from __future__ import annotations

from collections.abc import Iterable

from .._message import prefix_for
from .._native import EXTERNAL_MU, SigningKey, VerifyingKey
from .._native.batches import sign_rows
from .._native.rows import Rows
from .._types import Buffer
from ..parameters import ParameterSet
from .runner import Job, Runner
from .windows import Reader, Window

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
    suite, public = key.suite, VerifyingKey(key.suite, key.public_key)
    signatures: list[bytes] = []

    def sign_some(rows: Rows, start: int, stop: int) -> list[bytes]:
        if signed := sign_rows(suite, expansion, prefix, rows, start, stop, deterministic):
            return signed
        mu = Rows.of_bytes([runner.mu_of(public, prefix, rows[start])])
        return sign_rows(suite, expansion, EXTERNAL_MU, mu, 0, 1, deterministic)

    def job_for(window: Window) -> Job:
        made = [b""] * window.size

        def work(start: int, stop: int) -> None:
            while start < stop:
                runner.check()
                signed = sign_some(window.columns["messages"], start, stop)
                made[start : start + len(signed)] = signed
                start += len(signed)

        return Job(window.size, window.alone, work, lambda: signatures.extend(made))

    with key.expansion().share() as expansion:  # So that `close` lets the batch finish.
        prefix = prefix_for(ParameterSet(suite.name), context)
        window_rows = _TASK_ROWS * _TASKS_IN_A_WINDOW * runner.threads
        reader = Reader(window_rows, runner.window_bytes, strict=True, messages=messages)
        runner.run(map(job_for, reader), reader.total, _TASK_ROWS)
    return signatures
