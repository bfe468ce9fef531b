"""Parameter sets, as the C core defines them. Pickles name this module."""

from __future__ import annotations

from collections.abc import Callable

from ._native import PARAMETERS, SEED_SIZE
from ._quoting import quoted

__all__ = ["ML_DSA_44", "ML_DSA_65", "ML_DSA_87", "ParameterSet"]


class ParameterSet:
    """A parameter set: its name, its sizes in bytes, and the values of FIPS 204, Table 1.

    `ParameterSet(name)` looks one up, in any letter case.
    """

    name: str
    public_key_size: int
    private_key_size: int
    signature_size: int
    seed_size: int
    q: int
    d: int
    k: int
    l: int
    eta: int
    tau: int
    beta: int
    gamma1: int
    gamma2: int
    omega: int
    collision_strength: int

    def __new__(cls, name: ParameterSet | str) -> ParameterSet:
        if isinstance(name, ParameterSet):
            return name
        if not isinstance(name, str):
            raise TypeError(f"params must be a ParameterSet or its name, not {type(name).__name__}")
        try:
            return _BY_NAME[name.lower()]
        except KeyError:
            known = ", ".join(params.name for params in _BY_NAME.values())
            raise ValueError(f"unknown parameter set {quoted(name)}; choose from {known}") from None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("parameter sets are read-only")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("parameter sets are read-only")

    def __reduce__(self) -> tuple[Callable[[str], ParameterSet], tuple[str]]:
        return ParameterSet, (self.name,)

    def __repr__(self) -> str:
        return f"ParameterSet({self.name!r})"

    def __str__(self) -> str:
        return self.name


def exact_name(params: ParameterSet | str) -> str:
    if type(params) is str and params in PARAMETERS:
        return params
    return params.name if type(params) is ParameterSet else ParameterSet(params).name


def _read_all() -> dict[str, ParameterSet]:
    by_name: dict[str, ParameterSet] = {}
    for name, native in PARAMETERS.items():
        params = object.__new__(ParameterSet)
        copied = ("k", "l", "eta", "tau", "beta", "gamma2", "omega")
        vars(params).update(
            {field: getattr(native, field) for field in copied},
            name=name,
            public_key_size=native.public_key_bytes,
            private_key_size=native.private_key_bytes,
            signature_size=native.signature_bytes,
            seed_size=SEED_SIZE,
            q=2**23 - 2**13 + 1,
            d=13,
            gamma1=2**native.gamma1_bits,
            collision_strength=4 * native.c_tilde_bytes,
        )
        by_name[name.lower()] = params
    return by_name


_BY_NAME = _read_all()
BY_EXACT_NAME = {params.name: params for params in _BY_NAME.values()}

ML_DSA_44 = ParameterSet("ML-DSA-44")
ML_DSA_65 = ParameterSet("ML-DSA-65")
ML_DSA_87 = ParameterSet("ML-DSA-87")
