"""What is particular to firmware: its own kernels, its library, its timing rule and its example."""

import random
import re
import runpy
import sys

import pytest
from hypothesis import strategies as st

from pydilithium.reference import ring
from pydilithium.reference.params import Q

from harness import ROOT, calls, toolchain
from harness.calls import LEVELS, call, terms
from harness.emulators import armv7m
from harness.model import model_keys, model_signature
from harness.remote import END_OF_CALLS, Remote
from harness.strategies import draw_challenge, draw_poly, generators, levels

each_cpu = pytest.mark.parametrize("cpu", armv7m.BOARDS)


@pytest.fixture(scope="module", params=armv7m.BOARDS)
def board(request):
    with armv7m.open_backend(request.param, request.param) as opened:
        yield opened


def boot(command, stdin=b""):
    return toolchain.attempt(*command, input=stdin, text=False)


def test_the_generated_assembly_is_current():
    folder = ROOT / "csrc/kernels/armv7m"
    outputs = runpy.run_path(str(folder / "generate_keccak.py"))["outputs"]()
    assert {path.name: path.read_text() for path in folder.glob("*.S")} == outputs


# Kernels


def t0_case(params, t0, c):
    assert (yield call("multiply_t0", params, t0, terms(c))).poly() == ring.scale(c, [t0])[0]


def test_products_with_t0(board):
    def draw(params, generator):
        return params, draw_poly(generator, -4095, 4096), draw_challenge(generator, params.tau)

    extremes = [
        (LEVELS[-1], [t] * 256, [sign] * 60 + [0] * 196) for t in (-4095, 4096) for sign in (1, -1)
    ]
    board.check(t0_case, st.builds(draw, levels, generators), extremes, share=2)


def test_products_with_secrets_that_pile_up_in_the_inverse(board):
    """The inverse's unreduced sums are largest when all residues are alike, as for a constant."""

    def case(params, power, minus_terms):
        # Terms that repeat make c a multiple of one power of X.
        c = [power + 256 * (t < minus_terms) for t in range(params.tau)]
        reply = yield call("add_product_exceeds", params, [0] * 256, params.eta, [0] * 255, c, 1)
        product = params.eta * (params.tau - 2 * minus_terms)
        assert reply.poly() == [product * (n == power) for n in range(256)]

    board.run_cases(
        case(params, power, minus_terms)
        for params in LEVELS
        for power in (0, 1, 128)
        for minus_terms in range(params.tau + 1)
    )


def test_a_row_in_steps(board):
    def case(a, b):
        result = (yield call("inverse_ntt_of_sum", LEVELS[0], len(a), a, b)).poly()
        assert result == ring.inverse_ntt(ring.dot_ntt(a, b))

    def draw(generator, count):
        a = [draw_poly(generator, 0, Q - 1) for _ in range(count)]
        return a, [draw_poly(generator, -(2**27), 2**27) for _ in range(count)]

    # Each product is reduced on its own, so look for the one whose reduction adds the most.
    b = 2**26 - 1
    worst = max(
        range(2**27 - 9999, 2**27), key=lambda a: -a * b * pow(Q, -1, 2**32) % 2**32 ^ 2**31
    )
    largest = [([[sign * worst] * 256] * 8, [[b] * 256] * 8) for sign in (1, -1)]
    board.check(case, st.builds(draw, generators, st.integers(1, 8)), largest)


# The library


@each_cpu
def test_the_library_is_freestanding(cpu):
    listing = toolchain.run(armv7m.tool("nm"), armv7m.library(cpu))
    symbols = re.findall(r" (\w) (\S+)$", listing, re.MULTILINE)
    defined = {name for kind, name in symbols if kind != "U"}
    needed = {name for _, name in symbols} - defined
    assert needed <= {"memcmp", "memcpy", "memset", "__ctzdi2"}
    assert not [name for kind, name in symbols if kind in "bBdDC"], "mutable globals"
    assert "dl_sign" in defined
    assert not [name for name in defined if re.search("aes|method|offline|call", name)]


@pytest.mark.parametrize(
    ("cpu", "options", "sets"),
    [("cortex-m3", [], b"3"), ("cortex-m4", [], b"3"), ("cortex-m4", ["ROUND3=yes"], b"9")],
)
def test_the_firmware_api(cpu, options, sets):
    image = armv7m.program(cpu, [toolchain.RUNNER / "armv7m/api_checks.c"], *options)
    assert boot(armv7m.qemu(cpu, image)).stdout == sets


@each_cpu
def test_a_verifier_links_no_signing_kernel_and_fits_20_kb(cpu):
    def linked(*entry_points):
        listing = toolchain.run(armv7m.tool("nm"), armv7m.link_only(cpu, entry_points))
        return set(re.findall(r"\S+$", listing, re.MULTILINE))

    signing = {
        *("dl_armv7m_challenge", "dl_armv7m_transform", "dl_armv7m_pack", "dl_sign_respond"),
        *("dl_portable_bounded", "dl_portable_make_hint", "dl_portable_power2round_sum"),
    }
    assert signing <= linked("dl_generate", "dl_sign")
    assert not signing & linked("dl_verify")
    assert armv7m.flash_bytes(armv7m.link_only(cpu, ["dl_verify"])) <= 20_000


@pytest.mark.parametrize("option", ["CPU=cortex-m0", "ROUND3=1", "KECCAK=fast"])
def test_the_makefile_refuses_unknown_options(option):
    done = boot(["make", "--dry-run", "-C", armv7m.FIRMWARE, option])
    name, value = option.split("=")
    assert done.returncode != 0
    assert f"{name} is '{value}', but must be one of: " in done.stderr.decode()


# Timing

DIVIDES = r"[su]div\S*"
LONG_MULTIPLIES = r"[su]m(?:ull|lal)\S*"


def find_instructions(path, mnemonics):
    """The object file, the address and the encoding of each."""
    found = []
    for line in toolchain.run(armv7m.tool("objdump"), "-d", path).splitlines():
        if "file format" in line:
            member = line.split(":")[0]
        elif match := re.match(rf" *(\w+):\t(\w{{4}}) (\w{{4}}) \t(?:{mnemonics})\t", line):
            encoding = b"".join(bytes.fromhex(half)[::-1] for half in match.group(2, 3))
            found.append((member, int(match[1], 16), encoding))
    return found


@each_cpu
def test_nothing_divides(cpu):
    assert find_instructions(armv7m.library(cpu, "ROUND3=yes"), DIVIDES) == []


@pytest.mark.parametrize("options", [[], ["ROUND3=yes"]])
def test_the_m3_has_long_multiplies_only_in_the_variable_time_transforms(options):
    found = find_instructions(armv7m.library("cortex-m3", *options), LONG_MULTIPLIES)
    assert {member for member, _, _ in found} == {"transform_vartime.c.o"}


@pytest.mark.parametrize("backend", ["cortex-m3", "cortex-m3/low-memory"])
def test_on_the_m3_only_verification_runs_a_long_multiply(backend, tmp_path):
    """With each of them made an undefined instruction, only verification faults."""
    runner, flat = armv7m.runner("cortex-m3"), tmp_path / "runner.bin"
    toolchain.run(armv7m.tool("objcopy"), "-Obinary", "-j.text", runner, flat)
    image = bytearray(flat.read_bytes())
    for _, address, encoding in find_instructions(runner, LONG_MULTIPLIES):
        assert image[address : address + 4] == encoding
        image[address : address + 4] = b"\x00\xde" * 2
    flat.write_bytes(image)

    def run(*requests):
        records = b"".join(map(Remote(backend).record, requests))
        return boot(armv7m.qemu("cortex-m3", flat), records + END_OF_CALLS)

    for params in LEVELS:
        pk, sk = model_keys(params)
        signature = model_signature(params, sk, bytes(64))
        done = run(
            call("generate", params, bytes(32)),
            call("import_private", params, sk),
            calls.sign_call(params, sk, None, [bytes(64)]),
        )
        assert done.returncode == 0
        assert done.stdout.endswith(signature + calls.encode(calls.OK))
        verifying = calls.verify_call(params, pk, None, [bytes(64)], [signature], held=False)
        assert run(verifying).returncode == armv7m.FAULTED


# The example


@each_cpu
@pytest.mark.parametrize("level", [params.name for params in LEVELS])
def test_the_example_accepts_a_signed_image_and_refuses_a_changed_one(cpu, level, tmp_path):
    """The commands of docs/firmware.md. The board has 12 KiB of RAM, and faults past its stack."""
    example, program = armv7m.EXAMPLE, tmp_path / "boot.elf"
    (tmp_path / "payload").write_bytes(random.Random(0).randbytes(20_000))
    signing = [example / "sign_image.py", tmp_path / "payload", tmp_path, "--params", level]
    toolchain.run(sys.executable, *signing)
    flags = [f"-mcpu={cpu}", "-mthumb", "-O2", "-Wall", "-Wextra", "-Werror", "-nostartfiles"]
    flags += [f"-I{ROOT / 'csrc'}", f"-I{tmp_path}", "-Wl,--gc-sections", "-o", program]
    sources = [example / "boot.c", example / "board.c", armv7m.library(cpu)]
    signed = (tmp_path / "image.bin").read_bytes()

    def link(*more):
        toolchain.run(armv7m.tool("gcc"), *flags, *more, "-T", example / "board.ld", *sources)

    def verdict(image):
        (tmp_path / "slot.bin").write_bytes(image)
        loader = ["-device", f"loader,file={tmp_path}/slot.bin,addr=0x200000,force-raw=on"]
        done = boot(armv7m.qemu(cpu, program) + loader)
        return done.returncode, done.stdout.decode()

    def flipped(n):
        return signed[:n] + bytes([signed[n] ^ 1]) + signed[n + 1 :]

    link("-Wl,--defsym=STACK_BYTES=512")
    assert verdict(signed) == (armv7m.FAULTED, "")
    link()
    assert verdict(signed) == (0, "accepted\n")
    for n in (0, 4, 500, len(signed) - 1):  # The length, c~, z and the payload.
        assert verdict(flipped(n)) == (1, "refused: the signature is not valid\n")
    assert verdict(b"\xff" * 64) == (1, "refused: the image is longer than its slot\n")
