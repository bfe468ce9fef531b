"""Signing and verifying by each method in the papers. docs/signing-methods.md describes them."""

from __future__ import annotations

from functools import cache
from itertools import product
from traceback import clear_frames
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from .._buffers import allocate, allocate_secret, borrow, copy_bytes
from .._core import ffi, lib
from .._errors import InvalidSignature
from .._message import prefix_for
from .._params import ParameterSet
from .._private_key import PrivateKey
from .._public_key import PublicKey
from .._suite import _signing_failure

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from .._buffers import CData
    from .._suite import Suite

_PRODUCTS = {
    "ntt": lib.DL_NTT,
    "pspm64": lib.DL_PSPM64,
    "pspm64-shared": lib.DL_PSPM64_SHARED,
    "pspm32": lib.DL_PSPM32,
    "pspm8": lib.DL_PSPM8,
    "ntt769": lib.DL_NTT769,
    "ntt257": lib.DL_NTT257,
    "ntt769x3329": lib.DL_NTT769X3329,
}

# The step, and whether z comes first.
_ORDERS = {
    "no-early-exit": (lib.DL_BOTH_VECTORS, False),
    "z-by-vector": (lib.DL_BY_VECTOR, True),
    "z-by-polynomial": (lib.DL_BY_POLYNOMIAL, True),
    "z-by-block": (lib.DL_BY_BLOCK, True),
    "r0-by-vector": (lib.DL_BY_VECTOR, False),
    "r0-by-polynomial": (lib.DL_BY_POLYNOMIAL, False),
    "r0-by-block": (lib.DL_BY_BLOCK, False),
}

# A key's tables for each pair of products. They go, and are wiped, when its expansion does.
_tables: WeakKeyDictionary[CData, dict[tuple[int, int], CData]] = WeakKeyDictionary()


@cache
def _parse(method: str) -> CData:
    parts = method.lower().split("/")
    if len(parts) != 3:
        raise ValueError(
            f"a method is PRODUCT/PRODUCT/ORDER, such as 'pspm32/ntt/r0-by-block', not {method!r}"
        )
    for part, known in zip(parts, (_PRODUCTS, _PRODUCTS, _ORDERS), strict=True):
        if part not in known:
            kind = "check order" if known is _ORDERS else "product"
            raise ValueError(f"unknown {kind} {part!r}; choose from {', '.join(known)}")
    return ffi.new("dl_method *", (_PRODUCTS[parts[0]], _PRODUCTS[parts[1]], *_ORDERS[parts[2]]))


def _native(params: ParameterSet, method: str) -> CData:
    if not isinstance(method, str):
        raise TypeError(f"method must be a name from lab.methods, not {type(method).__name__}")
    native = _parse(method)
    if fault := lib.dl_method_fault(params._native, native):
        raise ValueError(f"{method} does not work with {params}: {ffi.string(fault).decode()}")
    return native


@cache
def _workspace_size(suite: Suite) -> int:
    return int(lib.dl_method_workspace_bytes(suite.native))


def methods(params: ParameterSet | str) -> list[str]:
    """Every method that works with a parameter set.

    A name has three parts: the product for c·s1 and c·s2, the product for c·t0 and c·t1, and the
    order of the checks. Ordinary signing is "pspm8/ntt/r0-by-polynomial".
    """
    native = ParameterSet(params)._native
    names = map("/".join, product(_PRODUCTS, _PRODUCTS, _ORDERS))
    return [name for name in names if not lib.dl_method_fault(native, _parse(name))]


def sign(key: PrivateKey, message: Buffer, method: str, context: Buffer = b"") -> bytes:
    """The bytes of `key.sign(message, context, deterministic=True)`, computed by that method.

    The first call with a pair of products prepares their tables, and the key keeps them.
    """
    if not isinstance(key, PrivateKey):
        raise TypeError(f"key must be a PrivateKey, not {type(key).__name__}")
    try:
        return _sign(key, message, method, context)
    except BaseException as error:
        clear_frames(error.__traceback__)  # Or it would keep the tables from being wiped.
        raise


def _sign(key: PrivateKey, message: Buffer, method: str, context: Buffer) -> bytes:
    suite = key._suite
    native, prefix = _native(suite.params, method), prefix_for(suite.params, context)
    data = borrow(message, "message")
    workspace, signature = allocate(_workspace_size(suite)), allocate(suite.signature_size)

    expansion = key._expansion()
    held, products = _tables.setdefault(expansion, {}), (native.s_product, native.t_product)
    if (tables := held.get(products)) is None:
        encoded = key._open_secrets().encoded
        tables = allocate_secret(lib.dl_method_private_bytes(suite.native, native))
        lib.dl_method_prepare_private(suite.native, native, tables, encoded, workspace)
        held[products] = tables

    signed = prefix, len(prefix), data, len(data)
    status = lib.dl_method_sign(
        suite.native, native, tables, expansion, signature, *signed, workspace
    )
    if status:
        raise _signing_failure(status)
    return bytes(ffi.buffer(signature))


def verify(
    key: PublicKey, signature: Buffer, message: Buffer, method: str, context: Buffer = b""
) -> None:
    """`key.verify`, with c·t1 computed by the method's second product."""
    if not isinstance(key, PublicKey):
        raise TypeError(f"key must be a PublicKey, not {type(key).__name__}")
    suite = key._suite
    native, prefix = _native(suite.params, method), prefix_for(suite.params, context)
    data, signature = borrow(message, "message"), copy_bytes(signature, "signature")
    if len(signature) != suite.signature_size:
        raise InvalidSignature(
            f"{suite.params} signatures have {suite.signature_size} bytes, not {len(signature)}"
        )
    workspace = allocate(_workspace_size(suite))

    key.prepare()
    expansion = key._expansion
    held, products = _tables.setdefault(expansion, {}), (lib.DL_NTT, native.t_product)
    if (tables := held.get(products)) is None:
        tables = allocate(lib.dl_method_public_bytes(suite.native, native))
        lib.dl_method_prepare_public(suite.native, native, tables, key.to_bytes(), workspace)
        held[products] = tables

    signed = prefix, len(prefix), data, len(data)
    if lib.dl_method_verify(suite.native, native, tables, expansion, signature, *signed, workspace):
        raise InvalidSignature("the signature is not this key's signature of this message")
