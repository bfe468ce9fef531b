"""Counts the instructions of each operation and kernel under qemu-user, as Markdown tables.

    python benchmarks/instructions_qemu.py aarch64:portable/scalar aarch64:neon

Later targets are also given as a share of the first. Counts are exact, but they are not time.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

sys.path.extend(str(Path(__file__).parents[1] / folder) for folder in ("tests", "csrc"))

from pydilithium.reference import PARAMETER_SETS, Params
from pydilithium.reference.params import Q

from harness import targets
from harness.calls import LEVELS, OK, Call, blob, call, sign_call, terms, verify_call
from harness.counting import Counted, counted
from harness.strategies import draw_challenge

Rows = Iterator[tuple[str, list[Call]]]


def operations(target: targets.Target, params: Params, signatures: int) -> Rows:
    """Signing is deterministic, so every target makes the same attempts."""
    generate = call("generate", params, bytes(32))
    keys = target.one(generate).read()
    pk_size = 32 + 320 * params.k
    pk, sk = keys[:pk_size], keys[pk_size:]
    prefix = b"" if params.round3 else bytes(2)
    messages = [number.to_bytes(32) for number in range(signatures)]
    signature = target.one(sign_call(params, sk, prefix, messages[:1])).read()[:-4]

    yield f"{params.name} keygen", [generate]
    yield f"{params.name} sign", [sign_call(params, sk, prefix, [each]) for each in messages]
    for label, held in (("verify", True), ("verify, new key", False)):
        verify = verify_call(params, pk, prefix, messages[:1], signature, held)
        assert target.one(verify).read() == bytes([OK])
        yield f"{params.name} {label}", [verify]


def kernels(params: Params) -> Rows:
    generator = random.Random(0)
    w = [generator.randrange(Q) for _ in range(256)]
    s = [generator.randint(-params.eta, params.eta) for _ in range(256)]
    c = terms(draw_challenge(generator, params.tau))
    z_bits, row = params.gamma1.bit_length(), [w] * params.l
    requests = {
        "Keccak, one state": ("permute", 0, bytes(200)),
        "AES, 48 blocks": ("keystream", bytes(32), 0, 0, 48),
        "NTT": ("ntt", 23, w),
        "Matrix row and inverse NTT": ("inverse_ntt_of_dot", params.l, row, row),
        "PSPM-TEE": ("add_product_exceeds", s, s, c, params.gamma2),
        "Uniform sampling": ("uniform", s, 0, blob(generator.randbytes(840))),
        "Bounded sampling": ("bounded", s, 0, blob(generator.randbytes(544))),
        "Decompose": ("decompose", w),
        "Make hint": ("make_hint", s, w, bytes(256)),
        "Pack z": ("pack", z_bits, params.gamma1, s),
        "Unpack z": ("unpack", z_bits, params.gamma1, bytes(32 * z_bits)),
    }
    for label, (name, *parts) in requests.items():
        yield label, [call(name, params, *parts)]


def print_table(title: str, rows: Rows, counters: dict[str, Counted], functions: int) -> None:
    print(f"| {title} |", *(f"`{name}` |" for name in counters))
    print("| --- |", *("---: |" for _ in counters))
    for label, calls in rows:
        profiles = [sum(map(each.profile, calls), Counter()) for each in counters.values()]
        first, *others = (profile.total() / len(calls) for profile in profiles)
        print(f"| {label} | {first:,.0f} |", *(f"{n:,.0f} ({n / first:.2f}) |" for n in others))
        for name, count in profiles[-1].most_common(functions):
            print(f"| ↳ `{name}` {'| ' * len(counters)}{count / len(calls):,.0f} |")
    print()


def main() -> None:
    known = targets.emulated()
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("targets", nargs="+", choices=known, metavar="TARGET")
    parser.add_argument("--params", nargs="+", choices=PARAMETER_SETS, metavar="NAME")
    parser.add_argument("--signatures", type=int, default=20, help="how many to average over")
    parser.add_argument(
        "--functions", type=int, default=0, help="list the last target's costliest functions"
    )
    arguments = parser.parse_args()
    if arguments.signatures < 1:
        parser.error("--signatures must be at least 1")
    sets = [PARAMETER_SETS[name] for name in arguments.params] if arguments.params else LEVELS

    with ExitStack() as stack:
        counters = {name: stack.enter_context(counted(known[name])) for name in arguments.targets}
        target = counters[arguments.targets[0]].target
        rows = (row for params in sets for row in operations(target, params, arguments.signatures))
        print_table("Operation", rows, counters, arguments.functions)
        print_table(f"Kernel, for {sets[0].name}", kernels(sets[0]), counters, 0)


if __name__ == "__main__":
    main()
