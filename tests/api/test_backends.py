import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import pydilithium as dl
from pydilithium import _selection, _self_test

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


def test_a_backend_that_fails_its_check_is_passed_over(monkeypatch):
    best, *rest = dl.backends.available()
    monkeypatch.setattr(_selection, "_self_test_results", dict.fromkeys(rest, True))
    monkeypatch.setattr(_self_test, "C_TILDE", bytes(32))
    with pytest.warns(RuntimeWarning, match=f"{best} backend failed its known-answer check"):
        assert dl.backends.available() == rest
    if rest:
        assert _selection._best() == rest[0]
    with pytest.raises(dl.Error, match="known-answer"), dl.backends.use(best):
        pass


def test_importing_loads_nothing_heavy():
    program = (
        "import sys; old = set(sys.modules); import pydilithium; print(*set(sys.modules) - old)"
    )
    loaded = {name.split(".")[0] for name in in_new_process(program).split()}
    assert loaded - sys.stdlib_module_names == {"pydilithium", "_cffi_backend"}
    assert not loaded & {"typing", "hashlib", "dataclasses", "concurrent"}
