import random
import signal
import threading
import tracemalloc
import weakref

import pytest
from tqdm import tqdm

import pydilithium as dl
from pydilithium._batch import cells, runner, signing, verifying
from pydilithium._native import batches

KEY = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))
PUBLIC = KEY.public_key()


def some_messages(count):
    generator = random.Random(count)
    return [generator.randbytes(generator.choice([0, 32, 32, 70, 500])) for _ in range(count)]


def failures(verify, *arguments, **options):
    with pytest.raises(dl.InvalidSignature) as caught:
        verify(*arguments, **options)
    return caught.value.indices


@pytest.mark.parametrize("count", [0, 1, 2, 3, 4, 5, 8, 9, 17])
def test_small_batches_equal_single_calls(backend, params, count):
    key, messages = dl.PrivateKey.generate(params), some_messages(count)
    signatures = key.sign_many(messages, b"c", deterministic=True)
    assert signatures == [key.sign(m, b"c", deterministic=True) for m in messages]
    assert key.public_key().verify_many(signatures, messages, b"c") is None
    assert dl.verify_many([key.public_key()] * count, signatures, messages, b"c") is None


@pytest.fixture
def small_windows(monkeypatch):
    monkeypatch.setattr(signing, "_TASK_ROWS", 9)
    monkeypatch.setattr(verifying, "_TASK_ROWS", 32)
    monkeypatch.setattr(verifying, "_WINDOW_ROWS_WITH_MANY_KEYS", 128)


@pytest.mark.parametrize("threads", [1, 2, 7, None])
def test_order_and_every_failure_survive_windows_and_threads(small_windows, monkeypatch, threads):
    monkeypatch.setattr(runner, "_usable_cores", lambda: 5)
    messages = some_messages(1100)
    signatures = KEY.sign_many(iter(messages), deterministic=True, threads=threads)
    assert signatures == [KEY.sign(m, deterministic=True) for m in messages]
    bad = [0, 1, 127, 128, 129, 511, 512, 700, 701, 702, 1099]
    spoilers = [lambda s: s[:-1], lambda s: s + b"\0", lambda s: s[::-1], lambda s: KEY.sign(b"x")]
    for n, i in enumerate(bad):
        signatures[i] = spoilers[n % 4](signatures[i])
    assert failures(PUBLIC.verify_many, signatures, messages, threads=threads) == bad
    assert failures(dl.verify_many, [PUBLIC] * 1100, signatures, messages, threads=threads) == bad
    assert PUBLIC.verify_each(iter(signatures), messages, threads=threads).failed == bad


@pytest.mark.parametrize("threads", [1, 2])
def test_a_stream_is_held_a_window_at_a_time(monkeypatch, threads):
    monkeypatch.setattr(runner, "_WINDOW_BYTES", 2**20)
    signature, readers = KEY.sign(bytes(10_000)), set()

    def fresh(make):
        for _ in range(600):
            readers.add(threading.current_thread())
            yield make()

    def prepared_key():
        key = dl.PublicKey.from_bytes(KEY.params, bytearray(PUBLIC.to_bytes()))
        key.prepare()
        alive.append(weakref.ref(key))
        most_alive[0] = max(most_alive[0], sum(each() is not None for each in alive))
        return key

    def rows():
        return fresh(lambda: bytearray(signature)), fresh(lambda: bytes(10_000))

    alive, most_alive = [], [0]
    dl.verify_many(fresh(prepared_key), *rows(), threads=threads)
    assert most_alive[0] < 60
    peaks = []
    for _ in range(2):  # Pools, and the interpreter's own tables, may grow during one of them.
        tracemalloc.start()
        PUBLIC.verify_many(*rows(), threads=threads)
        KEY.sign_many(fresh(lambda: bytes(100_000)), threads=threads)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert min(peaks) < 1.5 * 2**20 + 600 * len(signature)
    assert readers == {threading.current_thread()}


def test_an_error_in_another_thread_reaches_the_caller(monkeypatch):
    sign_rows, failed = signing.sign_rows, threading.Event()

    def failing_elsewhere(*arguments):
        if threading.current_thread() is threading.main_thread():
            assert failed.wait(60)
            return sign_rows(*arguments)
        failed.set()
        raise MemoryError("elsewhere")

    monkeypatch.setattr(runner, "_usable_cores", lambda: 2)
    monkeypatch.setattr(signing, "sign_rows", failing_elsewhere)
    with pytest.raises(MemoryError, match="elsewhere"):
        KEY.sign_many([b""] * 10, threads=None)


def test_a_stray_stop_iteration_does_not_end_a_batch_early(small_windows, monkeypatch):
    def stop(*arguments):
        raise StopIteration

    monkeypatch.setattr(cells, "byte_view", stop)
    with pytest.raises(StopIteration):
        PUBLIC.verify_many([KEY.sign(b"")] * 64 + [bytearray(b"junk")], [b""] * 65)


def test_an_iterables_length_is_only_a_hint():
    signatures = KEY.sign_many(tqdm((b"m" for _ in range(3)), disable=True), progress=True)
    PUBLIC.verify_many(signatures, tqdm((b"m" for _ in range(3)), total=2, disable=True))


def test_a_list_that_shrinks_is_noticed(small_windows, monkeypatch):
    messages, sign_rows = [b""] * 100, signing.sign_rows
    monkeypatch.setattr(signing, "sign_rows", lambda *a: messages.clear() or sign_rows(*a))
    with pytest.raises(RuntimeError, match="messages changed size"):
        KEY.sign_many(messages)


def test_progress_is_shown_only_on_request(capsys):
    signatures = KEY.sign_many([b"m"] * 300)
    assert capsys.readouterr() == ("", "")
    PUBLIC.verify_each(signatures, [b"m"] * 300, threads=2, progress=True)
    assert "300/300" in capsys.readouterr().err
    KEY.sign_many((b"m" for _ in range(120)), progress=True)
    assert "120 rows" in capsys.readouterr().err


def test_each_message_gets_its_own_randomness(backend):
    key = dl.PrivateKey.generate("ML-DSA-44")
    signatures = key.sign_many([b"m"] * 600, threads=2) + key.sign_many([b"m"] * 20)
    assert len(set(signatures)) == 620
    key.public_key().verify_many(signatures, [b"m"] * 620)


def test_keys_of_every_kind_may_be_mixed():
    keys = []
    for backend in dl.backends.available():
        for name in ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87", "Dilithium3", "Dilithium2-AES"):
            with dl.backends.use(backend):
                keys += [dl.PrivateKey.generate(name) for _ in range(3)]
    for key in keys[::3]:
        key.public_key().prepare()
    signers = random.Random(0).choices(keys, k=300)
    messages = some_messages(300)
    signatures = list(map(dl.PrivateKey.sign, signers, messages))
    publics = [key.public_key() for key in signers]
    dl.verify_many(publics, signatures, messages, threads=2)
    for i in range(0, 300, 7):
        signatures[i] = signatures[i][::-1] if i % 2 else signers[i].sign(b"other")
    assert failures(dl.verify_many, publics, signatures, messages) == list(range(0, 300, 7))
    assert [key.public_key()._key.expansion is not None for key in keys[:3]] == [True, False, False]


def test_long_messages_are_not_copied():
    sizes = [5, batches.STEP_BYTES + 1, 0, 2**24, *[2**20] * 12]
    messages = [bytes([n]) * size for n, size in enumerate(sizes)]
    messages.append(bytearray(messages[1]))
    PUBLIC.mu_hasher()  # It imports hashlib.
    tracemalloc.start()
    signatures = KEY.sign_many(messages, b"c", deterministic=True)
    PUBLIC.verify_many(signatures, messages, b"c")
    dl.verify_many([PUBLIC] * len(messages), signatures, messages, b"c")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20
    assert signatures == [KEY.sign(m, b"c", deterministic=True) for m in messages]


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_a_batch_and_its_threads(monkeypatch, threads):
    chunks, sign_rows = [], signing.sign_rows

    def interrupted(*arguments):
        if chunks or threading.current_thread() is threading.main_thread():
            chunks.append(None)
            if threading.current_thread() is threading.main_thread():
                signal.raise_signal(signal.SIGINT)
        return sign_rows(*arguments)

    monkeypatch.setattr(signing, "sign_rows", interrupted)
    before = threading.active_count()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            KEY.sign_many([b""] * 10**6, threads=threads)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert len(chunks) < 100
    assert threading.active_count() == before
    PUBLIC.verify(KEY.sign(b"m"), b"m")


def test_a_batch_that_is_running_outlives_close():
    key = dl.PrivateKey.generate()

    def closing_halfway():
        yield b"first"
        key.close()
        yield b"second"

    key.public_key().verify_many(key.sign_many(closing_halfway()), [b"first", b"second"])


def test_bad_arguments():
    signature = KEY.sign(b"m")
    for error, cause, use in [
        (
            ValueError,
            "1 signatures, 2 messages",
            lambda: PUBLIC.verify_many([signature], [b""] * 2),
        ),
        (ValueError, "0 keys, 1 signatures", lambda: dl.verify_many([], [signature], [b"m"])),
        (ValueError, "at least 1, not 0", lambda: KEY.sign_many([], threads=0)),
        (TypeError, "integer, not float", lambda: KEY.sign_many([], threads=2.0)),
        (TypeError, "iterable, not bytes", lambda: KEY.sign_many(b"message")),
        (
            TypeError,
            r"messages\[600\] .* not str",
            lambda: KEY.sign_many([b""] * 600 + ["m"], threads=2),
        ),
        (TypeError, r"signatures\[0\] is null", lambda: PUBLIC.verify_many([None], [b""])),
        (
            TypeError,
            r"keys\[0\] .* not PrivateKey",
            lambda: dl.verify_many([KEY], [signature], [b""]),
        ),
    ]:
        with pytest.raises(error, match=cause):
            use()
