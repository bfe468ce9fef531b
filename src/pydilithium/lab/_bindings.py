"""The only importer of the lab's C code."""

from __future__ import annotations

from .._lab import ffi, lib
from .._native import Suite, allocate, copy_bytes
from .._types import Buffer

__all__ = ["call_by_name", "ffi", "lib"]

_REPLY_SIZE = 2**18


def call_by_name(suite: Suite, name: str, request: Buffer, repeats: int = 1) -> bytes:
    """Runs one kernel or operation on bytes. csrc/lab/calls gives each one's format."""
    request = copy_bytes(request, "request")
    reply, workspace = allocate(_REPLY_SIZE), allocate(lib.DL_CALL_WORKSPACE_BYTES)
    length = lib.dl_call_by_name(
        suite.pointer, name.encode(), request, len(request), reply, len(reply), repeats, workspace
    )
    if length < 0:
        raise ValueError(f"there is no call {name!r} that takes these {len(request)} bytes")
    return bytes(ffi.buffer(reply, length))
