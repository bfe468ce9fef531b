import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, settings

import pydilithium as dl
from pydilithium._native import selection

from harness import PROFILE, targets

settings.register_profile(
    "seeded",
    max_examples=20 * PROFILE.repeats,
    derandomize=not os.environ.get("PYDILITHIUM_TEST_RANDOM"),
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--target",
        action="append",
        help=f"where tests/core runs: one of {', '.join([*selection.BUILT, *targets.emulated()])} "
        "(default: every backend that is built for this machine)",
    )


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        names = metafunc.config.getoption("target") or selection.BUILT
        metafunc.parametrize("target", targets.each(names), indirect=True, scope="session")


def pytest_terminal_summary(terminalreporter):
    """Says why tests were skipped, and what a test that loops over the backends left out."""
    for name in targets.BACKENDS:
        if missing := ", ".join(selection.missing_features(name)):
            terminalreporter.line(f"NOT RUN ON THIS CPU {name}: it lacks {missing}", yellow=True)
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.most_common():
        terminalreporter.line(f"SKIPPED [{count}] {reason.removeprefix('Skipped: ')}", yellow=True)


@pytest.fixture(scope="session")
def target(request):
    with targets.open_target(request.param) as opened:
        yield opened


@pytest.fixture(params=targets.each(targets.BACKENDS))
def backend(request):
    with dl.backends.use(request.param):
        yield request.param


@pytest.fixture(params=[dl.ML_DSA_44, dl.ML_DSA_65, dl.ML_DSA_87], ids=str)
def params(request):
    return request.param


@pytest.fixture
def key(params):
    return dl.PrivateKey.from_seed(params, bytes(range(32)))
