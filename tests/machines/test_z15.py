"""The probe, the fallbacks and the real extension on s390x, under qemu."""

import signal
import sys
from functools import partial
from itertools import combinations

import pytest

from pydilithium.reference import PARAMETER_SETS

from harness import toolchain
from harness.calls import LEVELS, OK, call, sign_call, verify_call
from harness.counting import counted
from harness.emulators import s390x
from harness.emulators.s390x import EVERYTHING, GUEST, MODEL, S390X, cpu_for, qemu
from harness.foreign import api_tests
from harness.model import model_keys
from harness.toolchain import SHARED_FLAGS

ANY = LEVELS[0]
SOME_FEATURES = [chosen for count in (1, 2, 3) for chosen in combinations(EVERYTHING, count)]


def objects(*sources):
    return toolchain.compile_all(S390X.compiler, S390X.machine, SHARED_FLAGS, sources)


@pytest.fixture(scope="module")
def probe():
    """The probe's STFLE, KIMD, KLMD and KMA are made to trap, so that probe.c can answer them."""
    every = objects(GUEST / "probe.c")
    (original,) = (path for path in every if path.name.endswith("-s390x.o"))
    code = original.read_bytes()
    for instruction in map(bytes.fromhex, ["b2b0f0", "b93e0002", "b93f0024", "b9296024"]):
        assert code.count(instruction) == 1
        code = code.replace(instruction, b"\x81" + instruction[1:])
    every[every.index(original)] = toolchain.cached(
        "trapping.o", code, lambda p: p.write_bytes(code)
    )
    return toolchain.link(S390X.compiler, "probe", every, ["-static"])


@pytest.mark.parametrize(
    ("kernel_saves", "facilities", "kimd", "klmd", "kma", "expected"),
    [
        (["vx"], "17 129 146", "36 37", "36 37", "20", "vx shake kma"),
        ([], "17 129 146", "36 37", "36 37", "20", "shake kma"),
        (["vx"], "17 146", "36 37", "36 37", "20", "shake kma"),
        (["vx"], "17 129", "36 37", "36 37", "20", "vx shake"),
        (["vx"], "129 146", "36 37", "36 37", "20", "vx kma"),
        (["vx"], "17 129 146", "36 37", "36 37", "18 19 21", "vx shake"),
        (["vx"], "17 129 146", "36", "36 37", "20", "vx kma"),
        (["vx"], "17 129 146", "37", "36 37", "20", "vx kma"),
        (["vx"], "17 129 146", "36 37", "36", "20", "vx kma"),
        (["vx"], "17 129 146", "36 37", "37", "20", "vx kma"),
        ([], "17", "36 37", "36 37", "", "shake"),
        ([], "17 146", "", "", "20", "kma"),
        (["vx"], "17 129", "1 2 3", "1 2 3", "", "vx"),
        (["vx"], "16 18 128 130 145 147", "36 37", "36 37", "20", ""),
    ],
)
def test_each_feature_is_probed_apart(probe, kernel_saves, facilities, kimd, klmd, kma, expected):
    command = S390X.qemu, "-cpu", cpu_for(kernel_saves), probe, facilities, kimd, klmd, kma
    found = toolchain.run(*command).split()
    assert found == ([*expected.split(), "vx|shake|kma"] if expected else [])


@pytest.mark.parametrize(("features", "expected"), [(["vx"], b"z15"), ([], b"portable")])
def test_the_probe_picks_a_backend_that_qemu_runs(features, expected):
    with qemu(None, features) as target:
        assert target.one(call("backend", ANY)).read() == expected
        assert target.one(call("generate", ANY, bytes(32))).read() == b"".join(model_keys(ANY))


@pytest.mark.parametrize("features", SOME_FEATURES, ids="+".join)
def test_each_feature_serves_without_the_others(tmp_path, features):
    """An instruction that the machine lacks would kill the runner."""
    params, log = PARAMETER_SETS["Dilithium2-AES"], tmp_path / "log"
    generate = call("generate", params, bytes(32))
    with counted(partial(qemu, "z15", features, CPACF_LOG=log)) as counter:
        assert counter.target.one(generate).read() == b"".join(model_keys(params))
        vectors = counter.instructions(call("ntt", params, 0, [0] * 256)) < 4000
    used = {"vx": vectors, "shake": "L" in log.read_text(), "kma": "A" in log.read_text()}
    assert used == {name: name in features for name in EVERYTHING}


def issued(log, request):
    """The log of one call, on a machine that interrupts the instructions."""
    log.unlink(missing_ok=True)
    with qemu("z15", EVERYTHING, CPACF_LOG=log) as target:
        return target.one(request).read(), log.read_text()


@pytest.mark.parametrize("params", LEVELS, ids=lambda params: params.name)
def test_a_whole_sponge_is_one_klmd(tmp_path, params):
    log, (pk, sk) = tmp_path / "log", model_keys(params)
    matrix = params.k * params.l
    _, letters = issued(log, call("generate", params, bytes(32)))
    # The seeds, s1, s2, the matrix and tr. No sampler asks again.
    assert letters.replace(".", "") == "L" * (1 + params.l + params.k + matrix + 1)
    assert "." in letters

    signature, letters = issued(log, sign_call(params, sk, bytes(2), [b"m"]))
    assert set(letters) == {"L", "."}
    # The challenge, tr, mu, the matrix and the commitment.
    status, letters = issued(log, verify_call(params, pk, bytes(2), [b"m"], signature[:-4], False))
    assert (status, letters.replace(".", "")) == (bytes([OK]), "L" * (3 + matrix + 1))


def test_a_long_message_is_hashed_where_it_lies(tmp_path):
    """Only the block that it shares with tr and the prefix goes through KIMD."""
    request = sign_call(ANY, model_keys(ANY)[1], bytes(2), [bytes(50_000)])
    assert issued(tmp_path / "log", request)[1].count("I") == 1


def test_kma_resumes(tmp_path):
    _, letters = issued(tmp_path / "log", call("keystream", ANY, bytes(32), 0, 0, 48))
    assert letters == "....A"


@pytest.fixture(scope="module")
def edges():
    return toolchain.link(S390X.compiler, "edges", objects(GUEST / "edges.c", MODEL), ["-static"])


@pytest.mark.parametrize("arguments", [[], ["at the start"]])
def test_buffers_beside_inaccessible_pages_and_open_sponges(edges, arguments):
    command = S390X.qemu, "-E", "CPACF_FUNCTIONS=shake kma", edges, *arguments
    assert toolchain.run(*command) == "passed\n"


@pytest.mark.parametrize(
    ("cpu", "functions"), [([], "shake kma"), (["vx"], "shake"), (["vx"], "kma")]
)
def test_a_missing_feature_really_is_fatal(tmp_path, edges, cpu, functions):
    command = [S390X.qemu, "-cpu", cpu_for(cpu), "-E", f"CPACF_FUNCTIONS={functions}", edges]
    done = toolchain.attempt(*command, cwd=tmp_path)
    # A vector instruction that is switched off is a data exception.
    assert done.returncode == -(signal.SIGILL if cpu else signal.SIGFPE)


def python(program, features, log):
    """Runs s390x CPython as on a machine with these features, whose query would admit them."""
    model = toolchain.link(S390X.compiler, "cpacf.so", objects(MODEL), ["-shared"])
    environment = {"LD_PRELOAD": model, "CPACF_FUNCTIONS": " ".join(features), "CPACF_LOG": log}
    forcing = f"""
from pydilithium._native import selection
selection.FEATURES |= {s390x.forced_bits(features)}
selection._suites.clear()
"""
    return S390X.python("-c", forcing + program, cpu=cpu_for(features), environment=environment)


EVERY_OUTPUT = f"""
import sys
import pydilithium as dl
print(sys.byteorder, *dl.backends.available())
with dl.backends.use(dl.backends.available()[0]):
    for name in {list(PARAMETER_SETS)}:
        key = dl.PrivateKey.from_seed(name, name.encode().ljust(32))
        public = key.public_key()
        signatures = [key.sign(b"abc" * count, deterministic=True) for count in (0, 1000)]
        public.verify_many(signatures, [b"", b"abc" * 1000])
        print(key.to_expanded_bytes().hex(), public.to_bytes().hex(), b"".join(signatures).hex())
        if name.startswith("ML-DSA"):
            saved = key.to_private_pem(form="both")
            assert dl.load_private_key(saved).public_key() == public
            print(saved, public.to_der(), key.to_private_jwk())
"""


@pytest.mark.parametrize(
    ("features", "available", "letters"),
    [
        (EVERYTHING, "z15 portable", "AIL."),
        (["vx"], "z15 portable", ""),
        (["shake", "kma"], "z15 portable", "AIL."),
        ([], "portable", ""),
    ],
)
def test_keys_and_signatures_are_those_of_the_host(tmp_path, features, available, letters):
    machine, *outputs = python(EVERY_OUTPUT, features, tmp_path / "log").splitlines()
    assert machine == f"big {available}"
    assert set((tmp_path / "log").read_text()) == set(letters)
    assert len(outputs) == len(PARAMETER_SETS) + len(LEVELS)
    assert outputs == toolchain.run(sys.executable, "-c", EVERY_OUTPUT).splitlines()[1:]


def test_the_python_api(tmp_path):
    """cryptography has no wheel for s390x, so the tests against it are left to the host."""
    arguments = ["-q", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    arguments += api_tests("cryptography")
    program = f"""
import sys, pytest
sys.exit(pytest.main({arguments}))
"""
    print(python(program, EVERYTHING, tmp_path / "log"))
    assert "L" in (tmp_path / "log").read_text()
