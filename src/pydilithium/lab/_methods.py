"""Signing and verifying by each method in the papers. docs/signing-methods.md describes them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import TypeVar
from weakref import WeakKeyDictionary

from .._handles import signing_key, verifying_key
from .._message import prefix_for
from .._native import PARAMETERS, Secret, Suite, allocate, borrow, failure
from .._types import Buffer, CData
from ..errors import InvalidSignature
from ..keys import PrivateKey, PublicKey
from ..parameters import ParameterSet
from ._bindings import ffi, lib

_T = TypeVar("_T")

_PRODUCTS = {
    "ntt": lib.DL_NTT,
    "index": lib.DL_INDEX,
    "index-nonnegative": lib.DL_INDEX_NONNEGATIVE,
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

_TRANSFORMS = {"montgomery": lib.DL_MONTGOMERY, "tailored": lib.DL_TAILORED}

# A public key's tables for each product. They go when its expansion does.
_public_tables: WeakKeyDictionary[CData, dict[int, CData]] = WeakKeyDictionary()


def _choose(kind: str, name: str, known: Mapping[str, _T]) -> _T:
    if name not in known:
        raise ValueError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return known[name]


@cache
def _parse(method: str) -> tuple[CData, str | None]:
    """A dl_method, and the name of the transform if it is not the backend's own."""
    parts = method.lower().split("/")
    if len(parts) not in (3, 4):
        raise ValueError(
            "a method is PRODUCT/PRODUCT/ORDER, such as 'pspm32/ntt/r0-by-block', or "
            f"PRODUCT/PRODUCT/ORDER/TRANSFORM, not {method!r}"
        )
    products = [_choose("product", part, _PRODUCTS) for part in parts[:2]]
    order = _choose("check order", parts[2], _ORDERS)
    transform = parts[3] if len(parts) == 4 else None
    if transform is not None:
        _choose("transform", transform, _TRANSFORMS)
    return ffi.new("dl_method *", (*products, *order)), transform


def _working(params: ParameterSet, method: str) -> tuple[CData, str | None]:
    if not isinstance(method, str):
        raise TypeError(f"method must be a name from lab.methods, not {type(method).__name__}")
    native, transform = _parse(method)
    if fault := lib.dl_method_fault(PARAMETERS[params.name], native):
        raise ValueError(f"{method} does not work with {params}: {ffi.string(fault).decode()}")
    return native, transform


@cache
def with_transform(suite: Suite, transform: str | None) -> Suite:
    """The suite, with that NTT in the place of its backend's own."""
    if transform is None:
        return suite
    backend = ffi.new("dl_backend *", suite.pointer.backend)
    lib.dl_method_use_transform(backend, _TRANSFORMS[transform])
    return Suite(suite.name, backend)


@cache
def _workspace_size(suite: Suite) -> int:
    return int(lib.dl_method_workspace_bytes(suite.pointer))


def methods(params: ParameterSet | str, transform: str | None = None) -> list[str]:
    """Lists the signing methods that work with a parameter set.

    A name has three parts: the product for c·s1 and c·s2, the product for c·t0 and c·t1, and the
    order of the checks. Ordinary signing is `"pspm8/ntt/r0-by-polynomial"`. A fourth part replaces
    the backend's own NTT, wherever one is computed modulo q.

    Args:
        params: A parameter set, or its name.
        transform: `"montgomery"` or `"tailored"`, for names with that fourth part.

    Returns:
        The names, for `sign` and `verify`.

    Raises:
        ValueError: If the set or the transform is unknown.
    """
    native = PARAMETERS[ParameterSet(params).name]
    ending = "" if transform is None else f"/{transform}"
    names = ("/".join(parts) + ending for parts in product(_PRODUCTS, _PRODUCTS, _ORDERS))
    return [name for name in names if not lib.dl_method_fault(native, _parse(name)[0])]


def sign(key: PrivateKey, message: Buffer, method: str, context: Buffer | None = b"") -> bytes:
    """Signs by one of the papers' methods, on the key's backend.

    The first call with a pair of products prepares their tables, and the key keeps them until it
    is closed.

    Args:
        key: The private key.
        message: The bytes to sign.
        method: A name from `methods`, in any letter case.
        context: As for `PrivateKey.sign`.

    Returns:
        The bytes of `key.sign(message, context, deterministic=True)`.

    Raises:
        TypeError: If an argument has the wrong type.
        ValueError: If the method is unknown or cannot work with the key's set, the set takes no
            such context, or the key is closed.
    """
    signer = signing_key(key)
    native, transform = _working(key.params, method)
    suite, prefix = with_transform(signer.suite, transform), prefix_for(key.params, context)
    workspace, signature = allocate(_workspace_size(suite)), allocate(suite.signature_size)
    operands = suite.pointer, native

    def prepare(tables: Secret) -> None:
        lib.dl_method_prepare_private(*operands, tables.lend(), signer.lend(), workspace)

    with borrow(message, "message") as data:
        size = lib.dl_method_private_bytes(*operands)
        tables = signer.derived((native.s_product, native.t_product, transform), size, prepare)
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
    """Verifies as `PublicKey.verify` does, with c·t1 computed by a method's second product.

    Args:
        key: The public key.
        signature: The signature.
        message: The bytes that were signed.
        method: A name from `methods`. Its first product and its order play no part.
        context: As for `PublicKey.verify`.

    Raises:
        InvalidSignature: If it is not this key's signature of this message.
        TypeError: If an argument has the wrong type.
        ValueError: If the method is unknown or cannot work with the key's set, or the set takes no
            such context.
    """
    verifier = verifying_key(key)
    native, transform = _working(key.params, method)
    suite, prefix = with_transform(verifier.suite, transform), prefix_for(key.params, context)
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
        status = lib.dl_method_verify(
            *operands, tables, ffi.NULL, expansion, signature, *signed, workspace
        )
    if status:
        raise InvalidSignature("the signature is not this key's signature of this message")
