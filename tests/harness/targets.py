"""A target is a backend somewhere. A case is a generator that yields calls and gets replies."""

import importlib
import pkgutil
from contextlib import AbstractContextManager, suppress

import pytest
from hypothesis import Phase, given, settings

from pydilithium._native import Suite, selection
from pydilithium.lab._bindings import call_by_name

from . import PROFILE, emulators
from .calls import LEVELS, Reply, call

# The backends that are built for this machine, without their variants.
BACKENDS = [name for name in selection.BUILT if "/" not in name]


class Target(AbstractContextManager):
    backend = None  # The name that the code under test must report.
    emulated = True
    interactive = True  # Whether a round trip is cheap.
    workload = PROFILE.piped

    def run(self, calls):
        """One Reply for each Call."""
        raise NotImplementedError

    def __exit__(self, *exception):
        pass

    def share_of(self, vectors):
        return list(vectors)[:: self.workload.vector_stride]

    def one(self, call):
        return self.run([call])[0]

    def kernel_names(self):
        """What is installed for each kernel group, in the order of dl_backend."""
        return self.one(call("kernel_names", LEVELS[0])).read().decode().split()

    def run_cases(self, cases):
        """Runs the cases side by side, with one round trip for each step of the longest."""
        waiting = [(case, next(case)) for case in cases]
        assert waiting
        while waiting:
            replies = self.run([asked for _, asked in waiting])
            resumed, waiting = waiting, []
            for (case, _), reply in zip(resumed, replies, strict=True):
                with suppress(StopIteration):
                    waiting.append((case, case.send(reply)))

    def check(self, case, arguments, always=(), share=1):
        """Runs case(*drawn) on tuples from the strategy `arguments`, and on each of `always`."""
        cases = [case(*each) for each in always]
        phases = [Phase.generate, Phase.shrink] if self.interactive else [Phase.generate]

        @settings(max_examples=max(2, round(settings().max_examples * share)), phases=phases)
        @given(arguments)
        def draw(drawn):
            if self.interactive:
                self.run_cases([case(*drawn)])
            else:
                cases.append(case(*drawn))

        draw()
        if cases:
            self.run_cases(cases)


class InProcess(Target):
    emulated = False
    workload = PROFILE.in_process

    def __init__(self, backend):
        self.backend = backend
        # Not through the known-answer check, so that a broken kernel fails its own test.
        self._kernels, missing = selection.assemble(backend, selection.FEATURES)
        assert not missing, f"this CPU lacks {selection.feature_names(missing)}"

    def kernel_names(self):
        return list(selection.kernel_names(self.backend).values())

    def suite(self, params):
        return Suite(params.name, self._kernels)

    def run(self, calls):
        return [
            Reply(call_by_name(self.suite(c.params), c.name, c.request, c.repeats)) for c in calls
        ]


def feature_mask(names):
    every = selection.feature_names(-1)
    return sum(1 << every.index(name) for name in names)


def native():
    return [name for name in selection.BUILT if not selection.missing_features(name)]


def skip_unless_runnable(name):
    """Marks for a test on this target. An emulator brings a CPU of its own; the others use ours."""
    place, _, backend = name.rpartition(":")
    if backend not in selection.BUILT:  # A target's own variant needs what its backend needs.
        backend = backend.partition("/")[0]
    uses_this_cpu = place in ("", "sanitized", "wine") and backend in selection.BUILT
    if uses_this_cpu and selection.missing_features(backend):
        return [pytest.mark.skip(reason=f"this CPU cannot run {backend}")]
    return []


def each(names):
    """Parameters for pytest, in which a backend that cannot run here is a visible skip."""
    return [pytest.param(name, marks=skip_unless_runnable(name)) for name in names]


def emulated():
    """Each module in emulators/ has TARGETS, from a name to a function that opens the target."""
    found = {}
    for module in pkgutil.iter_modules(emulators.__path__, f"{emulators.__name__}."):
        found |= importlib.import_module(module.name).TARGETS
    return found


def open_target(name):
    return InProcess(name) if name in selection.BUILT else emulated()[name]()
