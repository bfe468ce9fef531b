"""Requests for dl_call_by_name and their replies. csrc/lab/calls gives the formats."""

import struct
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from pydilithium.reference import PARAMETER_SETS, Params

LEVELS = [PARAMETER_SETS[name] for name in ("ML-DSA-44", "ML-DSA-65", "ML-DSA-87")]

# dl_status
OK, BAD_ARGUMENT, MALFORMED, MISMATCH, OUT_OF_RANGE, WRONG_T0, WRONG_TR, EXHAUSTED = range(8)


@dataclass
class Call:
    name: str
    params: Params
    request: bytes
    repeats: int = 1


class Reply(BytesIO):
    instructions = None  # Set by targets that can count them.

    def ints(self, count=None):
        data = self.read(-1 if count is None else 4 * count)
        return list(struct.unpack(f"<{count or len(data) // 4}i", data))

    def int(self):
        return self.ints(1)[0]

    def poly(self):
        return self.ints(256)


def encode(part):
    """An int as four bytes, bytes as they are, and a list part by part."""
    if isinstance(part, int):
        return struct.pack("<i", part)
    if isinstance(part, bytes):
        return part
    with suppress(struct.error, TypeError):  # A polynomial, in one step.
        return struct.pack(f"<{len(part)}i", *part)
    return b"".join(map(encode, part))


def call(name, params, *parts):
    return Call(name, params, encode(parts))


def blob(data):
    return encode([len(data), data])


def terms(c):
    return [power + (256 if sign < 0 else 0) for power, sign in enumerate(c) if sign]


def _messages(prefix, messages):
    return [prefix is None, blob(prefix or b""), len(messages), list(map(len, messages)), messages]


def sign_call(params, sk, prefix, messages, rnd=b""):
    """With no prefix, each message is mu."""
    return call("sign", params, sk, _messages(prefix, messages), blob(rnd))


def verify_call(params, pk, prefix, messages, signatures, held=True):
    return call("verify", params, held, pk, _messages(prefix, messages), signatures)
