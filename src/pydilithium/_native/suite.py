"""The C core's parameter sets, and a parameter set on a backend."""

from __future__ import annotations

from collections.abc import Callable

from .._core import ffi, lib
from .._types import CData
from ..errors import Error
from .memory import Pool

SEED_SIZE: int = lib.DL_SEED_BYTES
RND_SIZE: int = lib.DL_RND_BYTES
MU_SIZE: int = lib.DL_MU_BYTES

EXTERNAL_MU: CData = ffi.NULL  # As a prefix: the message is mu itself.
DETERMINISTIC: CData = ffi.NULL  # As rnd.

OK: int = lib.DL_OK
MALFORMED: int = lib.DL_SIGNATURE_MALFORMED
MISMATCH: int = lib.DL_SIGNATURE_MISMATCH


def listed(item_at: Callable[[int], CData]) -> list[CData]:
    """The items of a C function that gives NULL past the last one."""
    items: list[CData] = []
    while item := item_at(len(items)):
        items.append(item)
    return items


def text(pointer: CData) -> str:
    return str(ffi.string(pointer), "ascii")


# Each dl_params, by its name.
PARAMETERS: dict[str, CData] = {text(each.name): each for each in listed(lib.dl_params_at)}


def failure(status: int) -> Error:
    """The error for a status that says nothing about a caller's key or signature."""
    if status == lib.DL_ATTEMPTS_EXHAUSTED:
        return Error("signing used up its mask counter without an accepted attempt")
    return Error(f"the C core failed with status {status}")


class Suite:
    """A `dl_suite`, its sizes in bytes, and the workspaces of its calls."""

    def __init__(self, name: str, backend: CData) -> None:
        params = PARAMETERS[name]
        self.name = name
        self.backend = text(backend.name)
        self.pointer = suite = ffi.new("dl_suite *", (params[0], backend[0]))
        self.empty_prefix = b"" if params.round3 else b"\0\0"

        self.public_key_size: int = params.public_key_bytes
        self.private_key_size: int = params.private_key_bytes
        self.signature_size: int = params.signature_bytes
        self.private_expansion_size: int = lib.dl_private_expansion_bytes(suite)
        self.public_expansion_size: int = lib.dl_public_expansion_bytes(suite)

        size_for = lib.dl_workspace_bytes
        self.for_keys = Pool(size_for(suite, lib.DL_KEYS), self.public_key_size)
        self.for_sign = Pool(size_for(suite, lib.DL_SIGN), self.signature_size)
        self.for_sign_many = Pool(size_for(suite, lib.DL_SIGN_MANY))
        self.for_verify = Pool(size_for(suite, lib.DL_VERIFY))
        self.for_verify_many = Pool(size_for(suite, lib.DL_VERIFY_MANY))
