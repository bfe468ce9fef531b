"""Probes the CPU, checks backends, and keeps track of the one in use."""

from __future__ import annotations

import os
from contextvars import ContextVar

from .._core import ffi, lib
from .._quoting import quoted
from .._types import CData
from ..errors import Error
from . import self_test
from .suite import Suite, listed, text

ENVIRONMENT_VARIABLE = "PYDILITHIUM_BACKEND"
_CHECKED_FIRST = "ML-DSA-44"  # A backend is listed once it has passed with this set.

BUILT = list(map(text, listed(lib.dl_backend_name)))  # With the variants, whose names have a slash.
FEATURES: int = lib.dl_cpu_features()

# By parameter set and backend, the suites that have passed their check. Those of the empty name
# are the best backend's.
_suites: dict[tuple[str, str], Suite] = {}
_failed: set[str] = set()


def feature_names(mask: int) -> list[str]:
    return [text(name) for bit, name in enumerate(listed(lib.dl_feature_name)) if mask >> bit & 1]


def assemble(name: str, features: int) -> tuple[CData, int]:
    """A backend's kernels, and the features that it lacks. It is usable only if that is 0."""
    backend = ffi.new("dl_backend *")
    return backend, lib.dl_backend_init(backend, BUILT.index(name), features)


def kernel_names(name: str) -> dict[str, str]:
    """For each kernel group, what a backend that this CPU can run has installed."""
    backend, groups = assemble(name, FEATURES)[0], map(text, listed(lib.dl_group_name))
    return {group: text(lib.dl_kernel_name(backend, i)) for i, group in enumerate(groups)}


def missing_features(name: str) -> list[str]:
    missing = assemble(name, FEATURES)[1]
    return feature_names(missing) if missing else []


def _checked(params: str, name: str) -> Suite | None:
    """None if the backend fails. One that has failed with any set makes no more keys."""
    if name in _failed:
        return None
    if (params, name) in _suites:
        return _suites[params, name]
    suite = Suite(params, assemble(name, FEATURES)[0])
    if self_test.passes(suite):
        return _suites.setdefault((params, name), suite)
    import warnings

    _failed.add(name)
    for identity, other in list(_suites.items()):
        if other.backend == name:
            _suites.pop(identity, None)
    message = f"the {name} backend failed its known-answer check for {params} and will not be used"
    warnings.warn(message, RuntimeWarning, stacklevel=2)
    return None


def _candidates() -> list[str]:
    return [name for name in BUILT if "/" not in name and not missing_features(name)]


def available() -> list[str]:
    return [name for name in _candidates() if _checked(_CHECKED_FIRST, name)]


def _from_environment() -> str:
    return os.environ.get(ENVIRONMENT_VARIABLE, "").strip().lower()


def _best(params: str) -> Suite:
    for name in _candidates():
        if suite := _checked(params, name):
            return suite
    raise Error("every backend failed its known-answer check: this build is broken")


def require(name: str, params: str = _CHECKED_FIRST) -> Suite:
    """The suite on a backend that was asked for by name."""
    if name not in BUILT:
        problem = f"unknown backend {quoted(name)}"
    elif missing := ", ".join(missing_features(name)):
        problem = f"backend {name!r} needs {missing}, which this CPU or operating system lacks"
    elif suite := _checked(params, name):
        return suite
    else:
        raise Error(f"the {name} backend failed its known-answer check")
    if name == _from_environment():
        problem = f"{ENVIRONMENT_VARIABLE}: {problem}"
    raise ValueError(f"{problem}; choose from {', '.join(available())}")


# A bad name in the environment is reported when a key is made, so that importing always works.
_DEFAULT = _from_environment()
chosen: ContextVar[str] = ContextVar("pydilithium.backend", default=_DEFAULT)


def current_suite(params: str = _CHECKED_FIRST) -> Suite:
    """The suite that a key made now would get, given the exact name of its parameter set."""
    name = chosen.get()
    suite = _suites.get((params, name))
    if suite is None:
        suite = _suites[params, name] = require(name, params) if name else _best(params)
    return suite


if not chosen.get():
    current_suite()
