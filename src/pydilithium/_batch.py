"""Signing and verifying many messages, with the Keccak lanes filled across them."""

from __future__ import annotations

from _thread import allocate_lock

from ._buffers import borrow, copy_bytes
from ._chunks import MAX_CHUNK_BYTES, Runner, as_sequence, cut, cut_buffers
from ._errors import InvalidSignature
from ._message import MuHasher, prefix_for
from ._public_key import PublicKey
from ._suite import EXTERNAL_MU, NULL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence, Sized
    from typing import TypeAlias

    from typing_extensions import Buffer

    from ._buffers import CData
    from ._suite import Suite

    KeyForC: TypeAlias = tuple[CData, CData]

# Lanes run part empty while a chunk's last signatures finish, so signing takes longer chunks.
# A chunk to verify stays within the second-level cache.
_SIGN_CHUNK = 512
_VERIFY_CHUNK = 128

# At most 17 MB. A key that comes back after more others than this counts as new, so that a longer
# rotation does not expand each key only to evict it unused.
_EXPANSIONS_KEPT = 256


def _for_c(
    runner: Runner, key: PublicKey, prefix: bytes, chunk: Sequence[bytes]
) -> tuple[bytes, Sequence[bytes]]:
    """A chunk's prefix and messages. One that is too long to join is hashed here instead."""
    if len(chunk[0]) <= MAX_CHUNK_BYTES:
        return prefix, chunk
    hasher = MuHasher._start(key.params, key._bytes, prefix)
    return EXTERNAL_MU, [runner.digest_long(hasher, chunk[0])]


def sign_all(
    sign_chunk: Callable[[bytes, Sequence[bytes]], list[bytes]],
    public_key: PublicKey,
    messages: Iterable[Buffer],
    context: Buffer,
    threads: int,
) -> list[bytes]:
    runner = Runner(threads)
    prefix = prefix_for(public_key.params, context)
    messages = as_sequence(messages, "messages")
    signatures = [b""] * len(messages)

    def work(start: int, chunk: Sequence[bytes]) -> None:
        signed = sign_chunk(*_for_c(runner, public_key, prefix, chunk))
        signatures[start : start + len(chunk)] = signed

    runner.run(messages, len(signatures), _SIGN_CHUNK, work)
    return signatures


def _common_length(**lists: Sized) -> int:
    lengths = {name: len(items) for name, items in lists.items()}
    if len(set(lengths.values())) > 1:
        counts = ", ".join(f"{length} {name}" for name, length in lengths.items())
        raise ValueError(f"the lists must be equally long, but there are {counts}")
    return lengths["messages"]


def _failures(
    suite: Suite,
    keys: Sequence[KeyForC],
    signatures: Sequence[bytes],
    prefix: bytes,
    messages: Sequence[bytes],
) -> list[int]:
    """The positions that fail in one chunk."""
    size = suite.signature_size
    if set(map(len, signatures)) != {size}:
        never_valid = b"\xff" * size  # Its hint counts are above omega.
        signatures = [each if len(each) == size else never_valid for each in signatures]
    results = suite.verify_many(keys, signatures, prefix, messages)
    return [i for i, status in enumerate(results) if status] if results.strip(b"\0") else []


def _report(failed: list[int], count: int) -> None:
    if failed:
        failed.sort()
        shown = ", ".join(map(str, failed[:10])) + (", ..." if len(failed) > 10 else "")
        raise InvalidSignature(f"{len(failed)} of {count} signatures failed, at {shown}", failed)


def _key_for_c(key: PublicKey, expansion: CData | None) -> KeyForC:
    return (borrow(key._bytes, "key"), NULL) if expansion is None else (NULL, expansion)


def verify_with_one_key(
    key: PublicKey,
    signatures: Iterable[Buffer],
    messages: Iterable[Buffer],
    context: Buffer,
    threads: int,
) -> None:
    runner = Runner(threads)
    prefix = prefix_for(key.params, context)
    signature_list = as_sequence(signatures, "signatures")
    messages = as_sequence(messages, "messages")
    count = _common_length(signatures=signature_list, messages=messages)
    if count > 1:
        key.prepare()
    keys = [_key_for_c(key, key._expansion)]
    failed: list[int] = []

    def work(start: int, chunk: Sequence[bytes]) -> None:
        claimed = cut_buffers(signature_list, start, start + len(chunk), "signatures")
        positions = _failures(key._suite, keys, claimed, *_for_c(runner, key, prefix, chunk))
        failed.extend([start + i for i in positions])

    runner.run(messages, count, _VERIFY_CHUNK, work)
    _report(failed, count)


class _RepeatedKeys:
    """Expansions, for the length of one batch, of the unprepared keys that it meets again."""

    def __init__(self) -> None:
        self._lock = allocate_lock()
        self._seen: set[tuple[Suite, bytes]] = set()
        self._kept: dict[tuple[Suite, bytes], CData] = {}

    def expansion(self, key: PublicKey) -> CData | None:
        identity = key._suite, key._bytes
        expansion = self._kept.get(identity)
        if expansion is not None:
            return expansion
        with self._lock:
            if identity not in self._seen:
                if len(self._seen) == _EXPANSIONS_KEPT:
                    self._seen.clear()
                self._seen.add(identity)
                return None
        expansion = key._suite.expand_public(key._bytes)
        with self._lock:
            if len(self._kept) >= _EXPANSIONS_KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[identity] = expansion
        return expansion


def verify_many(
    keys: Iterable[PublicKey],
    signatures: Iterable[Buffer],
    messages: Iterable[Buffer],
    context: Buffer = b"",
    *,
    threads: int = 1,
) -> None:
    """Verifies each signature with its own key. InvalidSignature.indices lists all that fail.

    Parameter sets and backends may be mixed. No key holds more memory afterwards than before.
    """
    runner = Runner(threads)
    context = copy_bytes(context, "context")
    key_list = as_sequence(keys, "keys")
    signature_list = as_sequence(signatures, "signatures")
    messages = as_sequence(messages, "messages")
    count = _common_length(keys=key_list, signatures=signature_list, messages=messages)
    repeated = _RepeatedKeys()
    failed: list[int] = []

    def work(start: int, chunk: Sequence[bytes]) -> None:
        chunk_keys = cut(key_list, start, start + len(chunk), "keys")
        claimed = cut_buffers(signature_list, start, start + len(chunk), "signatures")
        by_suite: dict[Suite, list[int]] = {}
        keys_for_c = []
        for i, key in enumerate(chunk_keys):
            if not isinstance(key, PublicKey):
                raise TypeError(f"keys[{start + i}] must be a PublicKey, not {type(key).__name__}")
            by_suite.setdefault(key._suite, []).append(i)
            keys_for_c.append(_key_for_c(key, key._expansion or repeated.expansion(key)))
        for suite, members in by_suite.items():
            prefix = prefix_for(suite.params, context)
            positions = _failures(
                suite,
                [keys_for_c[i] for i in members],
                [claimed[i] for i in members],
                *_for_c(runner, chunk_keys[0], prefix, [chunk[i] for i in members]),
            )
            failed.extend([start + members[i] for i in positions])

    runner.run(messages, count, _VERIFY_CHUNK, work)
    _report(failed, count)
