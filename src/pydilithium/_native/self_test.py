"""The known-answer check that a parameter set passes on a backend before its first use there.

A signature that verifies does not show that the signer rejects what it must, and a signer that
rejects too little gives away its key. So each message here has a first attempt that fails one
check and no other, and it goes through the loop of a batch and through that of a single call. The
tests confirm those failures, and recompute the answers, with the reference model.
"""

from __future__ import annotations

from ..errors import Error
from .batches import Table, sign_rows
from .known_answers import KNOWN_ANSWERS
from .rows import Rows
from .signing import SigningKey, key_from_seed
from .suite import DETERMINISTIC, MALFORMED, MISMATCH, OK, PARAMETERS, SEED_SIZE, Suite
from .verifying import VerifyingKey

LONG_MESSAGE = bytes(range(251)) * 5  # Longer than any backend absorbs at once.
_T0_BITS = 13


def seed_of(number: int) -> bytes:
    return number.to_bytes(SEED_SIZE, "little")


def message_of(number: int) -> bytes:
    return b"known answer %d" % number


def with_extreme_t0(private_key: bytes, public_key: bytes) -> bytes:
    """sk with the last polynomial of t0 at its extremes. An honest key fails on c*t0 too rarely."""
    signs = int.from_bytes(public_key[:32], "little")
    fields = sum((2**_T0_BITS - 1) << _T0_BITS * n for n in range(256) if signs >> n & 1)
    return private_key[: -32 * _T0_BITS] + fields.to_bytes(32 * _T0_BITS, "little")


def checksum(parts: list[bytes]) -> int:
    """It guards against faults, not attackers. hashlib would double the time of an import."""
    return int.from_bytes(b"".join(parts), "little") % (2**64 - 59)


def passes(suite: Suite) -> bool:
    try:
        return _gives_the_known_answers(suite)
    except Error:
        return False


def _signed_twice(key: SigningKey, messages: list[bytes]) -> list[bytes]:
    prefix, rows = key.suite.empty_prefix, Rows.of_bytes(messages)
    batch = sign_rows(key.suite, key.expansion(), prefix, rows, 0, rows.count, deterministic=True)
    if batch != [key.sign(prefix, message, DETERMINISTIC) for message in messages]:
        raise Error("a batch and single calls give different signatures")
    return batch


def _gives_the_known_answers(suite: Suite) -> bool:
    seed, rejected_first, ct0_case, expected = KNOWN_ANSWERS[suite.name]
    messages = [*map(message_of, rejected_first), LONG_MESSAGE]
    key = key_from_seed(suite, seed_of(seed))
    private_key, signatures = key.export_expanded(), _signed_twice(key, messages)
    outputs = [key.public.encoded, private_key, *signatures]
    if ct0_case is not None:
        bent = key_from_seed(suite, seed_of(seed))
        bent.lend()[0 : len(private_key)] = with_extreme_t0(private_key, key.public.encoded)
        outputs += _signed_twice(bent, [message_of(ct0_case)])
    return checksum(outputs) == expected and _tells_forgeries(key.public, signatures, messages)


def _tells_forgeries(key: VerifyingKey, signatures: list[bytes], messages: list[bytes]) -> bool:
    prefix, z_start = key.suite.empty_prefix, PARAMETERS[key.suite.name].c_tilde_bytes
    key.verify(signatures[-1], prefix, messages[-1])
    out_of_range = signatures[0][:z_start] + bytes(3) + signatures[0][z_start + 3 :]
    to_check = Rows.of_bytes([signatures[0], signatures[1], out_of_range])
    table = Table(to_check, Rows.of_bytes([messages[0]] * 3), key)
    table.verify(key.suite, prefix, 0, 3)
    return list(table.statuses) == [OK, MISMATCH, MALFORMED]
