"""Probes the CPU, checks backends, and keeps track of the one in use."""

from __future__ import annotations

import os
from contextvars import ContextVar

from . import _self_test
from ._core import ffi, lib
from ._errors import Error
from ._params import ParameterSet
from ._suite import Suite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ._buffers import CData

ENVIRONMENT_VARIABLE = "PYDILITHIUM_BACKEND"


def _names(name_at: Callable[[int], CData]) -> list[str]:
    names: list[str] = []
    while name := name_at(len(names)):
        names.append(ffi.string(name).decode())
    return names


BUILT = _names(lib.dl_backend_name)  # With the variants, whose names have a slash.
FEATURES: int = lib.dl_cpu_features()

_self_test_results: dict[str, bool] = {}
_suites: dict[tuple[ParameterSet | str, str], Suite] = {}


def feature_names(mask: int) -> list[str]:
    return [name for bit, name in enumerate(_names(lib.dl_feature_name)) if mask >> bit & 1]


def assemble(name: str, features: int) -> tuple[CData, int]:
    """A backend's kernels, and the features that it lacks. It is usable only if that is 0."""
    backend = ffi.new("dl_backend *")
    return backend, lib.dl_backend_init(backend, BUILT.index(name), features)


def _passes_self_test(name: str, backend: CData) -> bool:
    if name not in _self_test_results:
        _self_test_results[name] = _self_test.passes(backend)
        if not _self_test_results[name]:
            import warnings

            message = f"the {name} backend failed its known-answer check and will not be used"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
    return _self_test_results[name]


def is_available(name: str) -> bool:
    backend, missing = assemble(name, FEATURES)
    return "/" not in name and not missing and _passes_self_test(name, backend)


def require(name: str) -> CData:
    """The kernels of a backend that was asked for by name."""
    if name in BUILT:
        backend, missing = assemble(name, FEATURES)
        if not missing:
            if _passes_self_test(name, backend):
                return backend
            raise Error(f"the {name} backend failed its known-answer check")
        lacking = ", ".join(feature_names(missing))
        problem = f"backend {name!r} needs {lacking}, which this CPU or operating system lacks"
    else:
        problem = f"unknown backend {name!r}"
    if name == _from_environment():
        problem = f"{ENVIRONMENT_VARIABLE}: {problem}"
    raise ValueError(f"{problem}; choose from {', '.join(filter(is_available, BUILT))}")


def _from_environment() -> str:
    return os.environ.get(ENVIRONMENT_VARIABLE, "").strip().lower()


def _best() -> str:
    for name in filter(is_available, BUILT):
        return name
    raise Error("every backend failed its known-answer check: this build is broken")


# A bad name in the environment is reported when a key is made, so that importing always works.
chosen: ContextVar[str] = ContextVar("pydilithium.backend", default=_from_environment() or _best())


def current_suite(params: ParameterSet | str) -> Suite:
    name = chosen.get()
    try:
        return _suites[params, name]
    except (KeyError, TypeError):
        pass
    resolved = ParameterSet(params)
    if (resolved, name) not in _suites:
        suite = _suites.setdefault((resolved, name), Suite(resolved, require(name)))
        _suites[resolved.name, name] = suite
    return _suites[resolved, name]
