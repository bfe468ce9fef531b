"""Signing and verifying by each method in the papers. docs/signing-methods.md describes them."""

from __future__ import annotations

from functools import cache
from itertools import product
from weakref import WeakKeyDictionary

from .._handles import signing_key, verifying_key
from .._message import prefix_for
from .._native import PARAMETERS, Secret, Suite, allocate, borrow, failure
from .._types import Buffer, CData
from ..errors import InvalidSignature
from ..keys import PrivateKey, PublicKey
from ..parameters import ParameterSet
from ._bindings import ffi, lib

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

# A public key's tables for each product. They go when its expansion does.
_public_tables: WeakKeyDictionary[CData, dict[int, CData]] = WeakKeyDictionary()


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
    if fault := lib.dl_method_fault(PARAMETERS[params.name], native):
        raise ValueError(f"{method} does not work with {params}: {ffi.string(fault).decode()}")
    return native


@cache
def _workspace_size(suite: Suite) -> int:
    return int(lib.dl_method_workspace_bytes(suite.pointer))


def methods(params: ParameterSet | str) -> list[str]:
    """Every method that works with a parameter set.

    A name has three parts: the product for c·s1 and c·s2, the product for c·t0 and c·t1, and the
    order of the checks. Ordinary signing is "pspm8/ntt/r0-by-polynomial".
    """
    native = PARAMETERS[ParameterSet(params).name]
    names = map("/".join, product(_PRODUCTS, _PRODUCTS, _ORDERS))
    return [name for name in names if not lib.dl_method_fault(native, _parse(name))]


def sign(key: PrivateKey, message: Buffer, method: str, context: Buffer | None = b"") -> bytes:
    """The bytes of `key.sign(message, context, deterministic=True)`, computed by that method.

    The first call with a pair of products prepares their tables, and the key keeps them.
    """
    signer = signing_key(key)
    suite = signer.suite
    native, prefix = _native(key.params, method), prefix_for(key.params, context)
    workspace, signature = allocate(_workspace_size(suite)), allocate(suite.signature_size)
    operands = suite.pointer, native

    def prepare(tables: Secret) -> None:
        lib.dl_method_prepare_private(*operands, tables.lend(), signer.encoded.lend(), workspace)

    with borrow(message, "message") as data:
        size = lib.dl_method_private_bytes(*operands)
        tables = signer.derived((native.s_product, native.t_product), size, prepare)
        signed = prefix, len(prefix), data, len(data)
        status = lib.dl_method_sign(
            *operands, tables.lend(), signer.expansion().lend(), signature, *signed, workspace
        )
    if status:
        raise failure(status)
    return bytes(ffi.buffer(signature))


def verify(
    key: PublicKey, signature: Buffer, message: Buffer, method: str, context: Buffer | None = b""
) -> None:
    """`key.verify`, with c·t1 computed by the method's second product."""
    verifier = verifying_key(key)
    suite = verifier.suite
    native, prefix = _native(key.params, method), prefix_for(key.params, context)
    operands = suite.pointer, native
    with borrow(message, "message") as data:
        signature = verifier.checked_signature(signature)
        expansion, workspace = verifier.prepare(), allocate(_workspace_size(suite))
        held = _public_tables.setdefault(expansion, {})
        if (tables := held.get(native.t_product)) is None:
            tables = allocate(lib.dl_method_public_bytes(*operands))
            lib.dl_method_prepare_public(*operands, tables, verifier.encoded, workspace)
            held[native.t_product] = tables
        signed = prefix, len(prefix), data, len(data)
        status = lib.dl_method_verify(*operands, tables, expansion, signature, *signed, workspace)
    if status:
        raise InvalidSignature("the signature is not this key's signature of this message")
