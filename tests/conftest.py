import os
import zlib
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings

import pydilithium as dl

from harness import DEPTH, QUICK, targets

settings.register_profile(
    "seeded",
    max_examples=20 * DEPTH,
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
        help="where tests/core runs: a backend of this CPU, or one of "
        f"{', '.join(targets.emulated())} (default: every backend of this CPU). "
        "?NAME is that backend if this CPU can run it.",
    )


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        names = metafunc.config.getoption("target") or targets.native()
        names = [n.lstrip("?") for n in names if n[0] != "?" or n[1:] in targets.native()]
        metafunc.parametrize("target", names, indirect=True, scope="session")


def pytest_collection_modifyitems(config, items):
    """A quick run gives each emulated target one case of each test; which one varies by target."""
    cases = defaultdict(list)
    for item in items if QUICK else []:
        target = item.callspec.params.get("target") if hasattr(item, "callspec") else None
        if target and target not in targets.native():
            cases[f"{item.originalname} {target}"].append(item)
    for name, group in cases.items():
        del group[zlib.crc32(name.encode()) % len(group)]
    dropped = {item for group in cases.values() for item in group}
    config.hook.pytest_deselected(items=list(dropped))
    items[:] = [item for item in items if item not in dropped]


@pytest.fixture(scope="session")
def target(request):
    with targets.open_target(request.param) as opened:
        yield opened


@pytest.fixture(params=dl.backends.available())
def backend(request):
    with dl.backends.use(request.param):
        yield request.param


@pytest.fixture(params=[dl.ML_DSA_44, dl.ML_DSA_65, dl.ML_DSA_87], ids=str)
def params(request):
    return request.param


@pytest.fixture
def key(params):
    return dl.PrivateKey.from_seed(params, bytes(range(32)))
