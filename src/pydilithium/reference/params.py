"""FIPS 204, Table 1, and the fields in which Round 3.1 differs."""

from dataclasses import dataclass, replace
from typing import Protocol

Q = 8380417
N = 256
D = 13
ZETA = 1753


@dataclass(frozen=True)
class Params:
    name: str
    k: int
    l: int
    eta: int
    tau: int
    gamma1: int
    gamma2: int
    omega: int
    c_tilde_size: int
    tr_size: int = 64
    round3: bool = False
    aes: bool = False

    @property
    def beta(self) -> int:
        return self.tau * self.eta


def _all_sets() -> list[Params]:
    final = [
        # name, k, l, eta, tau, gamma1, gamma2, omega, lambda / 4
        Params("ML-DSA-44", 4, 4, 2, 39, 2**17, (Q - 1) // 88, 80, 32),
        Params("ML-DSA-65", 6, 5, 4, 49, 2**19, (Q - 1) // 32, 55, 48),
        Params("ML-DSA-87", 8, 7, 2, 60, 2**19, (Q - 1) // 32, 75, 64),
    ]
    round3 = [
        replace(params, name=f"Dilithium{level}", c_tilde_size=32, tr_size=32, round3=True)
        for params, level in zip(final, (2, 3, 5), strict=True)
    ]
    aes = [replace(params, name=f"{params.name}-AES", aes=True) for params in round3]
    return final + round3 + aes


PARAMETER_SETS = {params.name: params for params in _all_sets()}


class _HasName(Protocol):
    @property
    def name(self) -> str: ...


Named = _HasName | str


def resolve(params: Named) -> Params:
    """The model's parameters for a name in any letter case, or for the package's ParameterSet."""
    if isinstance(params, Params):
        return params
    name = str(getattr(params, "name", params))
    for known in PARAMETER_SETS.values():
        if known.name.lower() == name.lower():
            return known
    raise ValueError(f"unknown parameter set {name!r}; choose from {', '.join(PARAMETER_SETS)}")
