"""Batches of tables and streams at ML-DSA-65: many keys, memory, and threads.

    python benchmarks/tables.py [--largest 6] [keys] [text] [views] [threads] [neighbour] [streams]

Ratios on one thread are of CPU time in interleaved rounds. `threads` and `neighbour` need an idle
machine. Every batch repeats a pool of signed rows, so that few need signing.
"""

import argparse
import base64
import random
import sys
import threading
import time
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import cycle, islice, product
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import pyarrow as pa

import pydilithium as dl

from markdown_table import print_table

PARAMS = "ML-DSA-65"
KEY_COUNT, POOL_ROWS, TABLE_ROWS = 2000, 8000, 2**17
ROUNDS = 5

Row = tuple[bytes, bytes, bytes]
Results = Iterator[tuple[str, str]]


@cache
def pool(key_count: int) -> list[Row]:
    """Rows of a key, a signature and a message, in random order."""
    generator, rows = random.Random(0), []
    for _ in range(key_count):
        key = dl.PrivateKey.from_seed(PARAMS, generator.randbytes(32))
        messages = [generator.randbytes(32) for _ in range(POOL_ROWS // key_count)]
        public = key.public_key().to_bytes()
        rows += [(public, *pair) for pair in zip(key.sign_many(messages), messages, strict=True)]
    generator.shuffle(rows)
    return rows


def lists(key_count: int, count: int) -> list[tuple[bytes, ...]]:
    return list(zip(*random.Random(1).choices(pool(key_count), k=count), strict=True))


def in_arrow(columns: list[tuple[bytes, ...]]) -> list[pa.Array]:
    return [pa.array(column, pa.binary()) for column in columns]


def the_one_key() -> dl.PublicKey:
    return dl.PublicKey.from_bytes(PARAMS, pool(1)[0][0])


def verify(*columns: object, **options: object) -> int:
    """With two columns, under the one key. Returns how many rows there were."""
    call = (
        the_one_key().verify_each if len(columns) == 2 else partial(dl.verify_each, params=PARAMS)
    )
    verdicts = call(*columns, **options)
    if verdicts.failed:
        sys.exit("a valid row failed")
    return len(verdicts)


def verify_from_bytes(key: bytes, signature: bytes, message: bytes) -> None:
    dl.PublicKey.from_bytes(PARAMS, key).verify(signature, message)


def seconds(work: Callable[[], object]) -> float:
    return timeit.timeit(work, number=1)


def cpu_microseconds_a_row(work: Callable[[], int]) -> float:
    start = time.process_time()
    count = work()
    return 1e6 * (time.process_time() - start) / count


def keys(_: argparse.Namespace) -> Results:
    one, many = lists(1, TABLE_ROWS // 4), lists(KEY_COUNT, TABLE_ROWS)
    table = in_arrow(many)
    objects = list(map(cache(partial(dl.PublicKey.from_bytes, PARAMS)), many[0]))
    distinct = list(zip(*{row[0]: row for row in pool(KEY_COUNT)}.values(), strict=True))
    cases = {
        "One key, Arrow": partial(verify, *in_arrow(one[1:])),
        "2,000 keys, Arrow": partial(verify, *table),
        "2,000 keys, Arrow dictionary": partial(verify, table[0].dictionary_encode(), *table[1:]),
        "One key, lists": partial(verify, *one[1:]),
        "2,000 key objects, lists": partial(verify, objects, *many[1:]),
        "Keys that appear once, Arrow": partial(verify, *in_arrow(distinct)),
        "The same in single calls": lambda: len(list(map(verify_from_bytes, *distinct))),
    }
    yield from side_by_side(cases)


def text(_: argparse.Namespace) -> Results:
    keys, signatures, messages = lists(KEY_COUNT, TABLE_ROWS // 8)
    one = lists(1, TABLE_ROWS // 8)
    cases = {"One key, binary signatures": partial(verify, *in_arrow(one[1:]))}
    for encoding, write in ("hex", base64.b16encode), ("base64", base64.b64encode):
        encoded = [pa.array(map(write, each), pa.string()) for each in (one[1], keys, signatures)]
        cases[f"One key, signatures as {encoding}"] = partial(
            verify, encoded[0], *in_arrow(one[2:]), encoding=encoding
        )
        cases[f"2,000 keys and signatures as {encoding}"] = partial(
            verify, *encoded[1:], *in_arrow([messages]), encoding=encoding
        )
    yield from side_by_side(cases)


def side_by_side(cases: dict[str, Callable[[], int]]) -> Results:
    rounds = [list(map(cpu_microseconds_a_row, cases.values())) for _ in range(ROUNDS)]
    for n, name in enumerate(cases):
        cost, ratio = median(r[n] for r in rounds), median(r[n] / r[0] for r in rounds)
        yield name, f"{cost:.1f} µs a row, {ratio:.2f} times the first"


def streams_of(rows: list[Row], count: int) -> list[Iterator[bytes]]:
    """Each item is a new object, as if it had been read from a file."""

    def column(n: int) -> Iterator[bytes]:
        return (memoryview(row[n]).tobytes() for row in islice(cycle(rows), count))

    return [column(n) for n in range(3)]


@cache
def workload(name: str) -> Callable[..., object]:
    """Takes how many halves to do, and the threads."""
    half = 2**16
    if name == "`sign_many`":
        key = dl.PrivateKey.generate(PARAMS)
        return lambda halves, threads: key.sign_many([bytes(32)] * 6000 * halves, threads=threads)
    if name == "One key, stream":
        rows = pool(1)
        return lambda halves, **options: verify(*streams_of(rows, half * halves)[1:], **options)
    table = in_arrow(lists(1, 2 * half)[1:] if "One key" in name else lists(KEY_COUNT, 2 * half))
    return lambda halves, **options: verify(*(each[: half * halves] for each in table), **options)


def time_workload(name: str, count: int) -> float:
    return seconds(partial(workload(name), count, threads=count))


def threads(_: argparse.Namespace) -> Results:
    for name in ("`sign_many`", "One key, Arrow", "2,000 keys, Arrow", "One key, stream"):
        workload(name)
        with ProcessPoolExecutor(2, get_context("fork")) as processes:
            ratios = [
                max(processes.map(time_workload, [name] * 2, [1, 1])) / time_workload(name, 2)
                for _ in range(ROUNDS)
            ]
        yield f"{name}, two threads", f"{median(ratios):.0%} of the speed of two processes"
        workload.cache_clear()


def neighbour(_: argparse.Namespace) -> Results:
    key, (_, signatures, messages) = the_one_key(), lists(1, 2**15)
    cases = {
        "verify": lambda: list(map(key.verify, signatures[:500], messages[:500])),
        "verify_many": partial(key.verify_many, signatures, messages),
    }
    alone = {name: min(seconds(work) for _ in range(3)) for name, work in cases.items()}
    stop = threading.Event()
    busy = threading.Thread(target=lambda: any(stop.is_set() for _ in iter(int, 1)))
    busy.start()
    try:
        for name, work in cases.items():
            slowdown = median(seconds(work) for _ in range(3)) / alone[name]
            yield f"`{name}` beside a busy Python thread", f"{slowdown:.2f} times as slow"
    finally:
        stop.set()
        busy.join()


def resident_bytes(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(1024 * int(line.split()[1]) for line in lines if line.startswith(field))


def measure_stream(rows: list[Row], count: int, thread_count: int) -> str:
    """In a new process, whose peak memory is then this stream's."""
    return cost_and_memory(partial(verify, *streams_of(rows, count), threads=thread_count))


def cost_and_memory(work: Callable[[], int]) -> str:
    before = resident_bytes("VmRSS")
    cost = cpu_microseconds_a_row(work)
    return (
        f"{cost:.1f} µs of CPU time a row, {(resident_bytes('VmHWM') - before) / 1e6:.0f} MB added"
    )


def measure_views(kind: str, count: int) -> str:
    """In a new process. Each chunk of views lists all the buffers of the whole column."""
    key, message = dl.PrivateKey.generate(PARAMS), bytes(100)
    whole = pa.array([message] * count, kind)
    messages = pa.chunked_array([whole[start : start + 1000] for start in range(0, count, 1000)])
    keys, signatures = (
        pa.DictionaryArray.from_arrays(pa.repeat(0, count), [each])
        for each in (key.public_key().to_bytes(), key.sign(message))
    )
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    return cost_and_memory(partial(verify, keys, signatures, messages))


def views(_: argparse.Namespace) -> Results:
    for count, kind in product((200_000, 2_000_000), ("binary", "binary_view")):
        label = f"{count:,} messages of 100 bytes as `{kind}`, in slices of 1,000"
        yield label, in_a_new_process(measure_views, kind, count)


def in_a_new_process(measure: Callable[..., str], *arguments: object) -> str:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measure, *arguments).result()


def streams(options: argparse.Namespace) -> Results:
    for power, thread_count in [(5, 1), *((power, 2) for power in range(5, options.largest + 1))]:
        label = f"A stream of {10**power:,} rows, 2,000 raw keys, `threads={thread_count}`"
        yield label, in_a_new_process(measure_stream, pool(KEY_COUNT), 10**power, thread_count)


if __name__ == "__main__":
    reports = {
        report.__name__: report for report in (keys, text, views, threads, neighbour, streams)
    }
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("reports", nargs="*", metavar="REPORT", help="default: all of them")
    parser.add_argument("--largest", type=int, default=6, help="the longest stream's power of ten")
    arguments = parser.parse_args()
    print_table(
        [f"Batches of {PARAMS} on `{dl.backends.current()}`", "Result"],
        (row for chosen in arguments.reports or reports for row in reports[chosen](arguments)),
    )
