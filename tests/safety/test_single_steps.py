"""The extension's own machine code shows the same addresses and memory masks for any secret.

The CPU runs it an instruction at a time, so this sees the assembly and all that the compiler made.
It compares a few secrets, and can miss a leak that only others set off.
"""

import ctypes
import platform
import random
from functools import cache
from itertools import count

import pytest

from pydilithium import _core, _lab, reference
from pydilithium._native import Suite, selection
from pydilithium.lab._bindings import call_by_name
from pydilithium.reference import encoding, ring, rounding

from harness import PROFILE, targets
from harness.calls import LEVELS, OK, WRONG_T0, call
from harness.model import model_keys, remembered
from harness.secret_groups import groups, leaky_group
from harness.strategies import draw_poly

if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
    pytest.skip("single steps need x86-64 Linux", allow_module_level=True)

from harness.stepping import Stepper

ffi, lib = _core.ffi, _core.lib
BUFFER_BYTES = 512 * 1024


@pytest.fixture(scope="module")
def stepper():
    return Stepper()


@cache
def buffer(name):
    """The same memory for every secret."""
    return ffi.new("uint8_t[]", BUFFER_BYTES)


def filled(name, data):
    ffi.memmove(buffer(name), data, len(data))
    return buffer(name)


def suite_of(params, backend, lacking=()):
    features = selection.FEATURES & ~targets.feature_mask(lacking)
    return Suite(params.name, selection.assemble(backend, features)[0])


def trace_calls(stepper, suite, calls):
    """The lab's calls by name reach the kernels through the suite, so those are `_core`'s own."""
    by_name, traces = _lab.ffi.addressof(_lab.lib, "dl_call_by_name"), []
    for each in calls:
        name, request = filled("name", each.name.encode() + b"\0"), filled("in", each.request)
        length, steps = stepper.trace(
            *(by_name, suite.pointer, name, request, len(each.request)),
            *(buffer("out"), BUFFER_BYTES, 1, buffer("workspace")),
            whole=False,
        )
        assert length >= 0
        assert stepper.steps_in_core(steps) > 30
        traces.append(steps)
    return traces


def sample(group):
    """The lowest secrets, the random ones, and some between."""
    between = group[1:-1]
    chosen = random.Random(0).sample(between, min(len(between), PROFILE.repeats))
    return [group[0], *chosen, group[-1]]


# Between them these run every x86 kernel: a backend that the CPU must be able to run, the backend
# to trace, and the features to hide from it.
VARIANTS = {
    "portable": ("portable", "portable", []),
    "avx2": ("avx2", "avx2", ["avx512vl"]),
    "avx2-on-skylake-x": ("avx512/skylake-x", "avx2", ["avx512vbmi"]),
    "skylake-x": ("avx512/skylake-x", "avx512/skylake-x", ["amd", "avx512vnni"]),
    "zen5": ("avx512", "avx512/zen5", []),
}
# The calls whose path depends on the parameter set, beyond what their request says.
BY_PARAMETER_SET = "bounded", "ntt", "add_product_exceeds", "decompose", "make_hint", "pack_w1"


@pytest.mark.parametrize(
    ("backend", "lacking"),
    [
        pytest.param(*rest, id=name, marks=targets.skip_unless_runnable(needs))
        for name, (needs, *rest) in VARIANTS.items()
    ],
)
def test_each_kernel(stepper, backend, lacking):
    leaks = []
    for params in LEVELS[:2]:
        suite = suite_of(params, backend, lacking)
        stepper.wrap_kernels(suite)
        width = int.from_bytes(call_by_name(suite, "keccak_width", b""), "little")
        for group in groups(params, width, with_lab=False):
            name = group[0].name
            long_sponge = name == "shake" and len(group[0].request) > 1000  # It runs no other code.
            if not long_sponge and (params == LEVELS[0] or name in BY_PARAMETER_SET):
                leak = stepper.leak(trace_calls(stepper, suite, sample(group)))
                leaks += [(name, *leak)] if leak else []
    assert leaks == []


@remembered
def keys_that_sign_alike(params):
    """Private keys that differ in s1 and s2 alone, and a mu whose first attempt they all accept.

    They share the mask, and so the challenge. With t0 = 0 there are no hints.
    """
    parts = encoding.sk_decode(params, model_keys(params)[1])._replace(t0=[[0] * 256] * params.k)
    generator = random.Random(0)
    secrets = [[params.eta] * 256, draw_poly(generator, -params.eta, params.eta)]
    keys = [
        encoding.sk_encode(params, parts._replace(s1=[s] * params.l, s2=[s[::-1]] * params.k))
        for s in secrets
    ]

    def surely_accepted(mu):
        first = next(reference.attempts(params, keys[0], mu))
        mask = max(abs(ring.centred(x)) for poly in first.y for x in poly)
        low = max(abs(rounding.low_bits(x, params.gamma2)) for poly in first.w for x in poly)
        return mask < params.gamma1 - 2 * params.beta and low < params.gamma2 - 2 * params.beta

    return keys, next(filter(surely_accepted, (number.to_bytes(64) for number in count())))


def test_whole_calls(stepper):
    """The code above the kernels is the same on every backend, so the best takes fewest steps.

    Importing a key is the arithmetic of making one, without the sampler that may show its skips.
    """
    params, backend = LEVELS[0], targets.native()[0]
    suite, (keys, mu) = suite_of(params, backend), keys_that_sign_alike(params)
    key, expansion, out, workspace = map(buffer, ("in", "expansion", "out", "workspace"))
    message = ffi.NULL, 0, filled("mu", mu), len(mu)
    calls = {
        "dl_import_private": (out, key, workspace),
        "dl_expand_private": (expansion, key, workspace),
        "dl_sign": (expansion, out, *message, ffi.NULL, workspace),
    }
    traces, signatures = {name: [] for name in calls}, set()
    for private_key in keys:
        filled("in", private_key)
        for name, arguments in calls.items():
            status, steps = stepper.trace(ffi.addressof(lib, name), suite.pointer, *arguments)
            assert status == {"dl_import_private": WRONG_T0, "dl_sign": OK}.get(name, status)
            assert stepper.steps_in_core(steps) > 10_000
            traces[name].append(steps)
        signatures.add(bytes(ffi.buffer(out, suite.signature_size)))
    assert len(signatures) == len(keys)
    assert {name: stepper.leak(each) for name, each in traces.items()} == dict.fromkeys(calls)


@pytest.mark.parametrize("backend", targets.each(targets.BACKENDS))
def test_what_a_kernel_may_show_is_seen(stepper, backend):
    """The matrix sampler branches on its candidates, and PSPM's addresses follow the challenge."""
    params, zeros = LEVELS[0], [0] * 256
    suite = suite_of(params, backend)
    stepper.wrap_kernels(suite)
    products = [
        call("add_product_exceeds", params, zeros, zeros, range(first, first + params.tau), 1)
        for first in (0, 1)
    ]
    assert stepper.leak(trace_calls(stepper, suite, leaky_group(params)))
    assert stepper.leak(trace_calls(stepper, suite, products))[0] == "operand"


@pytest.mark.parametrize(
    ("planted", "kind"),
    [
        ("branch", "branch"),
        ("address", "operand"),
        pytest.param("mask", "operand", marks=targets.skip_unless_runnable("avx512/skylake-x")),
    ],
)
def test_a_planted_leak_is_seen(stepper, planted, kind):
    function = ctypes.cast(stepper.library[f"leak_by_{planted}"], ctypes.c_void_p).value
    one, again, two = (stepper.trace(function, secret)[1] for secret in (1, 1, 2))
    assert stepper.leak([one, again]) is None
    assert stepper.leak([one, two])[0] == kind
