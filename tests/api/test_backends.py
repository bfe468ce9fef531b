import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import pydilithium as dl
from pydilithium._native import selection, self_test

from harness import toolchain


def in_new_process(program, backend=""):
    environment = os.environ | {"PYDILITHIUM_BACKEND": backend}
    return toolchain.run(sys.executable, "-c", program, env=environment).strip()


def test_the_default_is_the_best_and_portable_is_last():
    available = dl.backends.available()
    assert available[-1] == "portable"
    assert not any("/" in name for name in available)
    assert in_new_process("import pydilithium as dl; print(dl.backends.current())") == available[0]


def test_a_key_keeps_its_backend_and_other_threads_keep_theirs(backend):
    with ThreadPoolExecutor(1) as pool:
        elsewhere = pool.submit(dl.backends.current).result()
        with dl.backends.use("Portable"):
            key = dl.PrivateKey.generate()
            assert pool.submit(dl.backends.current).result() == elsewhere
    assert (key.backend, dl.backends.current()) == ("portable", backend)


def test_an_unknown_backend():
    with (
        pytest.raises(ValueError, match=r"'sse9'; choose from .*portable"),
        dl.backends.use("sse9"),
    ):
        pass


def test_the_environment_variable():
    program = """
import pydilithium as dl
try:
    print(dl.PrivateKey.generate().backend)
except ValueError as error:
    print(error)
"""
    assert in_new_process(program, "portable") == "portable"
    assert in_new_process(program, "sse9").startswith("PYDILITHIUM_BACKEND: unknown backend 'sse9'")


@pytest.fixture
def failing(monkeypatch):
    """Starts the checks afresh. Pairs of a backend and a parameter set that are added here fail."""
    pairs, passes = set(), self_test.passes
    monkeypatch.setattr(selection, "_suites", {})
    monkeypatch.setattr(selection, "_failed", set())
    monkeypatch.setattr(
        self_test,
        "passes",
        lambda suite: (suite.backend, suite.name) not in pairs and passes(suite),
    )
    token = selection.chosen.set("")
    yield pairs
    selection.chosen.reset(token)


def test_a_backend_that_fails_its_check_is_passed_over(failing):
    best, *rest = selection._candidates()
    failing.add((best, "ML-DSA-44"))
    with pytest.warns(RuntimeWarning, match=f"{best} backend failed its known-answer check"):
        assert dl.backends.available() == rest
    if rest:
        assert dl.backends.current() == rest[0]
    with pytest.raises(dl.Error, match="known-answer"), dl.backends.use(best):
        pass


def test_each_parameter_set_is_checked_before_its_first_key(failing):
    backends = dl.backends.available()
    failing.update((backend, "Dilithium5-AES") for backend in backends)
    assert dl.PrivateKey.generate("ML-DSA-87").backend == backends[0]
    with (
        pytest.warns(RuntimeWarning, match="check for Dilithium5-AES") as warned,
        pytest.raises(dl.Error, match="every backend failed"),
    ):
        dl.PrivateKey.generate("Dilithium5-AES")
    assert len(warned) == len(backends)
    with pytest.raises(dl.Error, match="every backend failed"):
        dl.PrivateKey.generate("ML-DSA-87")


def test_importing_loads_nothing_heavy():
    program = (
        "import sys; old = set(sys.modules); import pydilithium; print(*set(sys.modules) - old)"
    )
    modules = in_new_process(program).split()
    assert not [name for name in modules if name.endswith(("_lab", ".lab"))]
    loaded = {name.split(".")[0] for name in modules}
    assert loaded - sys.stdlib_module_names == {"pydilithium", "_cffi_backend"}
    assert not loaded & {"typing", "hashlib", "dataclasses", "concurrent", "contextlib"}
