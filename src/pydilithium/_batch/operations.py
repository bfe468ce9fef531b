"""The batch calls, a chunk at a time."""

from __future__ import annotations

from _thread import allocate_lock
from collections.abc import Iterable, Sequence

from .._handles import verifying_key
from .._message import context_bytes, prefix_for
from .._native import (
    DETERMINISTIC,
    RND_SIZE,
    SigningKey,
    Suite,
    VerifyingKey,
    random_bytes,
    sign_many,
    verify_many,
)
from .._types import Buffer
from ..errors import InvalidSignature
from ..parameters import ParameterSet
from .inputs import LongMessage, columns, cut, cut_bytes
from .runner import Runner

# Lanes run part empty while a chunk's last signatures finish, so signing takes longer chunks.
# A chunk to verify stays within the second-level cache.
_SIGN_CHUNK = 512
_VERIFY_CHUNK = 128

# At most 17 MB. A key that comes back after more others than this counts as new, so that a longer
# rotation does not expand each key only to evict it unused.
_EXPANSIONS_KEPT = 256


def sign_all(
    key: SigningKey,
    messages: Iterable[Buffer],
    context: Buffer | None,
    deterministic: bool,
    threads: int,
) -> list[bytes]:
    suite, public = key.suite, VerifyingKey(key.suite, key.public_key)
    with key.expansion().share() as expansion:  # So that `close` lets the batch finish.
        runner, prefix = Runner(threads), prefix_for(ParameterSet(suite.name), context)
        (message_list,) = columns(messages=messages)
        signatures = [b""] * len(message_list)

        def work(start: int, chunk: Sequence[bytes] | LongMessage) -> None:
            rnd = DETERMINISTIC if deterministic else random_bytes(RND_SIZE * len(chunk))
            signed = sign_many(suite, expansion, *runner.for_c(public, prefix, chunk), rnd)
            signatures[start : start + len(chunk)] = signed

        runner.run(message_list, _SIGN_CHUNK, work)
    return signatures


def _failing(statuses: bytes) -> list[int]:
    return [i for i, status in enumerate(statuses) if status] if statuses.strip(b"\0") else []


def _report(failed: list[int], count: int) -> None:
    if failed:
        failed.sort()
        shown = ", ".join(map(str, failed[:10])) + (", ..." if len(failed) > 10 else "")
        raise InvalidSignature(f"{len(failed)} of {count} signatures failed, at {shown}", failed)


def verify_with_one_key(
    key: VerifyingKey,
    signatures: Iterable[Buffer],
    messages: Iterable[Buffer],
    context: Buffer | None,
    threads: int,
) -> None:
    runner, prefix = Runner(threads), prefix_for(ParameterSet(key.suite.name), context)
    signature_list, message_list = columns(signatures=signatures, messages=messages)
    if len(message_list) > 1:
        key.prepare()
    failed: list[int] = []

    def work(start: int, chunk: Sequence[bytes] | LongMessage) -> None:
        claimed = cut_bytes(signature_list, start, start + len(chunk), "signatures")
        statuses = verify_many([key], claimed, *runner.for_c(key, prefix, chunk))
        failed.extend([start + i for i in _failing(statuses)])

    runner.run(message_list, _VERIFY_CHUNK, work)
    _report(failed, len(message_list))


class _RepeatedKeys:
    """Prepared copies, for the length of one batch, of the unprepared keys that it meets again."""

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self._seen: set[tuple[Suite, bytes]] = set()
        self._kept: dict[tuple[Suite, bytes], VerifyingKey] = {}

    def fastest(self, key: VerifyingKey) -> VerifyingKey:
        if key.expansion:
            return key
        identity = key.suite, key.encoded
        if copy := self._kept.get(identity):
            return copy
        with self._lock:
            if identity not in self._seen:
                if len(self._seen) == _EXPANSIONS_KEPT:
                    self._seen.clear()
                self._seen.add(identity)
                return key
        copy = VerifyingKey(*identity)
        copy.prepare()
        with self._lock:
            if len(self._kept) >= _EXPANSIONS_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[identity] = copy
        return copy


def verify_with_many_keys(
    keys: Iterable[object],
    signatures: Iterable[Buffer],
    messages: Iterable[Buffer],
    context: Buffer | None,
    threads: int,
) -> None:
    runner, context = Runner(threads), context_bytes(context)
    key_list, signature_list, message_list = columns(
        keys=keys, signatures=signatures, messages=messages
    )
    repeated = _RepeatedKeys()
    failed: list[int] = []

    def work(start: int, chunk: Sequence[bytes] | LongMessage) -> None:
        stop = start + len(chunk)
        claimed = cut_bytes(signature_list, start, stop, "signatures")
        by_suite: dict[Suite, dict[int, VerifyingKey]] = {}
        for i, given in enumerate(cut(key_list, start, stop, "keys")):
            key = repeated.fastest(verifying_key(given, f"keys[{start + i}]"))
            by_suite.setdefault(key.suite, {})[i] = key
        for suite, members in by_suite.items():
            rows, row_keys = list(members), list(members.values())
            prefix = prefix_for(ParameterSet(suite.name), context)
            part = chunk if isinstance(chunk, LongMessage) else [chunk[i] for i in rows]
            statuses = verify_many(
                row_keys, [claimed[i] for i in rows], *runner.for_c(row_keys[0], prefix, part)
            )
            failed.extend([start + rows[i] for i in _failing(statuses)])

    runner.run(message_list, _VERIFY_CHUNK, work)
    _report(failed, len(message_list))
