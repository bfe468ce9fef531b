"""Instructions that avx512 and avx2 execute under Bochs. Run with tests/ and csrc/ on the path."""

from dataclasses import replace

from pydilithium.reference import Params

from harness.calls import LEVELS, call, sign_call, verify_call
from harness.emulators.bochs import Bochs
from harness.model import model_keys
from markdown_table import print_table

MESSAGES = [bytes([n]) * 32 for n in range(8)]


def count(backend: str, params: Params) -> dict[str, int]:
    machine = Bochs(backend)
    pk, sk = model_keys(params)
    signing = [sign_call(params, sk, b"\0\0", [message]) for message in MESSAGES]
    signed = b"\0\0", MESSAGES[:1], [machine.one(signing[0]).read()[:-4]]
    operations = {
        "keygen": [call("generate", params, bytes(32))],
        "sign": signing,
        "verify": [verify_call(params, pk, *signed)],
        "verify, new key": [verify_call(params, pk, *signed, held=False)],
    }
    counts = {}
    for name, calls in operations.items():
        # Two runs less one leaves the operation without its set-up.
        replies = machine.run([replace(each, repeats=n) for each in calls for n in (1, 2)])
        once, twice = (sum(reply.instructions for reply in replies[i::2]) for i in (0, 1))
        counts[name] = (twice - once) // len(calls)
    return counts


if __name__ == "__main__":
    level = LEVELS[1]
    narrow, wide = count("avx2", level), count("avx512", level)
    rows = [
        (f"{level.name} {name}", first, f"{wide[name]:,} ({wide[name] / first:.2f})")
        for name, first in narrow.items()
    ]
    print_table(["Operation", "`avx2`", "`avx512`"], rows)
