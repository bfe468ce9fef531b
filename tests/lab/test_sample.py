"""What the instrumented loop records, against the reference model, and how runs are spread."""

import multiprocessing
import os
import pickle
import tracemalloc
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

import pydilithium as dl
from pydilithium import lab, reference
from pydilithium.lab import _observe, _sampling, _simulation
from pydilithium.lab._parameters import CHECKS
from pydilithium.reference import encoding, ring, rounding


def same(a, b):
    return np.array_equal(a._records, b._records)


def same_counts(a, b):
    fields = "attempt_counts", "outcome_counts", "hint_weight_counts", "_key_moments"
    return all(np.array_equal(getattr(a, field), getattr(b, field)) for field in fields)


def model_record(params, parts, attempt):
    """Norms, first failures and masks, straight from the standard's definitions."""
    gamma2 = params.gamma2
    z = map(ring.add, attempt.y, ring.scale(attempt.c, parts.s1))
    r = [x for p in map(ring.subtract, attempt.w, ring.scale(attempt.c, parts.s2)) for x in p]
    ct0 = [x for poly in ring.scale(attempt.c, parts.t0) for x in poly]
    hints = [rounding.make_hint(-a, b + a, gamma2) for a, b in zip(ct0, r, strict=True)]
    checks = [
        ([abs(ring.centred(x)) for poly in z for x in poly], params.gamma1 - params.beta),
        ([abs(rounding.low_bits(x, gamma2)) for x in r], gamma2 - params.beta),
        ([abs(ring.centred(x)) for x in ct0], gamma2),
        (np.cumsum(hints).tolist(), params.omega + 1),
    ]
    failures = [[i for i, x in enumerate(values) if x >= bound] for values, bound in checks]
    return [
        [max(values) for values, _ in checks],
        [places[0] if places else -1 for places in failures],
        [sum({1 << i // 256 for i in places}) for places in failures],
    ]


def model_attempts(key, message, count):
    params, sk = reference.PARAMETER_SETS[key.params.name], key.to_expanded_bytes()
    hasher = key.public_key().mu_hasher()
    hasher.update(message)
    attempts = islice(reference.attempts(params, sk, hasher.digest()), count)
    return params, encoding.sk_decode(params, sk), list(attempts)


def as_lists(records):
    return [[field.tolist() for field in record.item()] for record in records]


def test_every_field_is_the_standards_on_every_backend(params):
    sample = lab.sample(params, 256, seed=1)
    # A hint that fails alone, and enough other attempts to meet an r0 that carries.
    late = np.flatnonzero(~sample.hint.passed)[:2]
    key, carries = _observe.throwaway_key(params, 1, 0), 0
    assert len(late)
    for number in [*sample.signature_index[late].tolist(), *range(12)]:
        model, parts, attempts = model_attempts(
            key, number.to_bytes(8, "little"), sample.attempts[number]
        )
        expected = [model_record(model, parts, attempt) for attempt in attempts]
        assert as_lists(sample._records[sample.signature_index == number]) == expected

        # The simulation's checks, on the same values.
        y, w, c = (np.array([getattr(a, name) for a in attempts]) for name in "ywc")
        cs = _simulation.products(c, np.array([*parts.s1, *parts.s2, *parts.t0]))
        assert as_lists(_simulation.judge(params, _simulation.Batch(y, w, c, cs))) == expected
        r = w - cs[:, params.l : params.l + params.k]
        high_bits = [_simulation._high_bits(x, params.gamma2) for x in (w, r)]
        carries += np.count_nonzero(high_bits[0] != high_bits[1])
    assert carries
    for backend in dl.backends.available():
        with dl.backends.use(backend):
            assert same(lab.sample(params, 256, seed=1), sample)


def test_a_failing_ct0_is_recorded(backend):
    """No honest key shows one, so t0 is set to its extremes behind the key's back."""
    key = dl.PrivateKey.from_seed("ML-DSA-44", bytes(32))
    model = reference.PARAMETER_SETS["ML-DSA-44"]
    parts = encoding.sk_decode(model, key.to_expanded_bytes())
    parts.t0[2][:] = [4096 if x > 0 else -4095 for x in parts.t0[2]]
    sk = encoding.sk_encode(model, parts)
    key._key.lend()[0 : len(sk)] = sk
    messages = [bytes([i]) for i in range(64)]
    records = _observe.observe(key, b"\0\0", messages)[0]
    sample = lab.Sample(key.params, 0, False, records)
    number = sample.signature_index[np.flatnonzero(~sample.ct0.passed)[0]]
    _, _, attempts = model_attempts(key, messages[number], sample.attempts[number])
    expected = [model_record(model, parts, attempt) for attempt in attempts]
    assert as_lists(records[sample.signature_index == number]) == expected


@pytest.mark.parametrize("name", reference.PARAMETER_SETS)
def test_the_instrumented_loop_makes_the_ordinary_signatures(name, backend):
    key = dl.PrivateKey.from_seed(name, bytes(32))
    messages = [bytes(i) for i in range(100)]
    signatures = _observe.observe(key, key._key.suite.empty_prefix, messages)[1]
    assert signatures == b"".join(key.sign_many(messages, deterministic=True))


def test_a_log_that_is_too_short_loses_nothing(monkeypatch):
    expected = lab.sample("ML-DSA-44", 300)
    monkeypatch.setattr(_observe, "_ATTEMPTS_PER_MESSAGE", 1)
    assert same(lab.sample("ML-DSA-44", 300), expected)


def test_seeds_give_the_same_numbers_in_every_release():
    assert lab.sample("ML-DSA-44", 260).attempts[[0, 1, 2, 3, 256, 257, 258, 259]].tolist() == [
        4,
        3,
        1,
        3,
        3,
        2,
        1,
        2,
    ]


def test_the_views_agree(params):
    sample = lab.sample(params, 300)
    assert len(sample) == 300 == sample.accepted.sum()
    assert sample.attempts.sum() == len(sample.z.norm) == round(300 * sample.mean_attempts)
    assert sample.z.failing.shape[1] == params.l
    for check in map(sample.check, CHECKS):
        failed = ~check.passed
        assert np.array_equal(check.failing.any(axis=1), failed)
        assert np.array_equal(check.norm >= check.bound, failed)
        assert np.array_equal(check.failing.argmax(axis=1)[failed], check.first[failed] // 256)

    frame = sample.to_dataframe()
    assert frame.groupby("signature")["attempt"].max().tolist() == sample.attempts.tolist()
    assert frame["hint_weight"].tolist() == sample.hint.norm.tolist()
    assert frame["r0_passed"].tolist() == sample.r0.passed.tolist()
    assert same(pickle.loads(pickle.dumps(sample)), sample)


@pytest.mark.parametrize("run", [lab.sample, lab.simulate])
def test_only_the_seed_changes_the_numbers(run):
    whole = run("ML-DSA-44", 700, seed=3)
    for chunk in 1, 300, 10**6:
        assert same(run("ML-DSA-44", 700, seed=3, chunk=chunk), whole)
    assert same_counts(run("ML-DSA-44", 700, seed=3, chunk=1, summary=True), whole.summary())
    assert np.array_equal(run("ML-DSA-44", 333, seed=3).attempts, whole.attempts[:333])
    assert not np.array_equal(run("ML-DSA-44", 333, seed=4).attempts, whole.attempts[:333])
    assert not np.array_equal(whole.attempts[:256], whole.attempts[256:512])


@pytest.fixture(params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        from distributed import Client, LocalCluster

        local = {
            "host": "127.0.0.1",
            "dashboard_address": None,
            "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        }
        with (
            LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
            Client(cluster) as client,
        ):
            yield client.get_executor()
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        with ThreadPoolExecutor(2) as pool:
            yield pool


def test_an_executor_gives_the_same_numbers(executor, monkeypatch):
    monkeypatch.setattr(_sampling, "_IN_FLIGHT", 3)
    alone = lab.sample("ML-DSA-65", 2000, seed=5)
    spread = {"seed": 5, "executor": executor, "chunk": 256}
    assert same(lab.sample("ML-DSA-65", 2000, **spread), alone)
    assert same_counts(lab.sample("ML-DSA-65", 2000, summary=True, **spread), alone.summary())
    assert same(
        lab.simulate(lab.ROUND_2[0], 600, **spread), lab.simulate(lab.ROUND_2[0], 600, seed=5)
    )


def test_a_summary_runs_in_constant_memory():
    def peak(signatures):
        tracemalloc.start()
        lab.sample("ML-DSA-44", signatures, summary=True, progress=False)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    short = peak(4096)
    assert peak(20480) < short + 100_000  # The extra attempts alone would take 2 MB.


@pytest.mark.parametrize("summary", [False, True])
@pytest.mark.parametrize("threads", [False, True])
def test_an_interrupt_keeps_what_is_finished(monkeypatch, summary, threads):
    expected, run_chunk = lab.sample("ML-DSA-44", 512, summary=summary), _sampling._run_chunk

    def interrupted(run, start, stop):
        if start == 512 or run.seed:
            raise KeyboardInterrupt
        return run_chunk(run, start, stop)

    monkeypatch.setattr(_sampling, "_run_chunk", interrupted)
    with ThreadPoolExecutor(1) as pool:
        options = {"chunk": 256, "summary": summary, "executor": pool if threads else None}
        with pytest.warns(UserWarning, match="first 512 of 1,000,000 signatures"):
            partial = lab.sample("ML-DSA-44", 10**6, **options)
        with pytest.raises(KeyboardInterrupt):
            lab.sample("ML-DSA-44", 1000, seed=1, **options)
    assert (same_counts if summary else same)(partial, expected)


class Mortal(ProcessPoolExecutor):
    """Its worker dies at the chunk that starts at `fatal`."""

    def __init__(self, fatal):
        super().__init__(1, multiprocessing.get_context("spawn"))
        self.fatal = fatal

    def submit(self, function, run, start, stop):
        task = (os._exit, 1) if start == self.fatal else (function, run, start, stop)
        return super().submit(*task)


@pytest.mark.parametrize("summary", [False, True])
def test_a_workers_death_keeps_what_is_finished(summary):
    options = {"chunk": 256, "summary": summary}
    message = "a worker failed with BrokenProcessPool.*first 512 of 1,000,000 signatures"
    with Mortal(512) as pool:
        with pytest.warns(UserWarning, match=message) as caught:
            partial = lab.sample("ML-DSA-44", 10**6, executor=pool, **options)
        with pytest.raises(BrokenExecutor):
            lab.sample("ML-DSA-44", 1000, executor=pool, **options)
    assert caught[0].filename == __file__
    assert (same_counts if summary else same)(partial, lab.sample("ML-DSA-44", 512, **options))


def test_an_error_without_an_executor_is_raised(monkeypatch):
    run_chunk = _sampling._run_chunk
    monkeypatch.setattr(_sampling, "_run_chunk", lambda *a: 1 / 0 if a[1] else run_chunk(*a))
    with pytest.raises(ZeroDivisionError):
        lab.sample("ML-DSA-44", 512, chunk=256)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"signatures": 0}, ValueError, "signatures must be at least 1"),
        ({"signatures": 1e6}, TypeError, "signatures must be an integer, not float"),
        ({"seed": -1}, ValueError, "seed must be from 0"),
        ({"seed": None}, TypeError, "seed must be an integer"),
        ({"chunk": 0}, ValueError, "chunk must be at least 1"),
        ({"executor": 4}, TypeError, "concurrent.futures executor, not int"),
        ({"executor": ThreadPoolExecutor}, TypeError, "concurrent.futures executor, not type"),
        ({"params": "ML-DSA-66"}, ValueError, "unknown parameter set"),
        ({"params": lab.ROUND_2[0]}, TypeError, "use lab.simulate"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        lab.sample(**{"params": "ML-DSA-44", "signatures": 1, **arguments})
