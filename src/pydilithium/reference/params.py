"""FIPS 204, Table 1, and the fields in which Round 3.1 differs."""

from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

Q = 8380417
N = 256
D = 13
ZETA = 1753


@dataclass(frozen=True)
class Params:
    """A parameter set, as the model holds it.

    Attributes:
        name: Such as `"ML-DSA-65"`.
        k: The rows of the matrix.
        l: Its columns.
        eta: The bound on s1 and s2.
        tau: How many coefficients of c are not zero.
        gamma1: The range of the mask.
        gamma2: The range of the low bits.
        omega: The most ones in a hint.
        c_tilde_size: The bytes of the commitment hash.
        tr_size: The bytes of the public key's hash.
        round3: Whether this is Dilithium Round 3.1 rather than FIPS 204.
        aes: Whether AES-256-CTR expands the seeds rather than SHAKE.
        d: The bits dropped from t.
        symmetric_mask: Whether the mask leaves out gamma1, as in Round 2.
        custom_beta: β, if it is not τ·η.
    """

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
    # Only custom parameters change the rest.
    d: int = D
    symmetric_mask: bool = False
    custom_beta: int | None = None

    @property
    def beta(self) -> int:
        """The margin of the checks on z and r0."""
        return self.tau * self.eta if self.custom_beta is None else self.custom_beta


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


@runtime_checkable
class _Custom(Protocol):
    """`lab.CustomParameters`."""

    name: str
    k: int
    l: int
    eta: int
    tau: int
    beta: int
    gamma1: int
    gamma2: int
    omega: int
    d: int
    symmetric_mask: bool
    collision_strength: int


_BY_NAME = {name.lower(): params for name, params in PARAMETER_SETS.items()}
_COPIED = "k", "l", "eta", "tau", "gamma1", "gamma2", "omega", "d", "symmetric_mask"


def _customised(custom: _Custom) -> Params:
    """ML-DSA with other numbers. An unchanged copy of a standard set is that set."""
    numbers = {field: getattr(custom, field) for field in _COPIED}
    numbers["c_tilde_size"] = custom.collision_strength // 4
    known = _BY_NAME.get(custom.name.lower())
    if known and known == replace(known, **numbers) and known.beta == custom.beta:
        return known
    return Params(custom.name, custom_beta=custom.beta, **numbers)


def resolve(params: Named) -> Params:
    """Finds the model's form of a parameter set.

    Args:
        params: A name in any letter case, a `ParameterSet`, `lab.CustomParameters` or `Params`.

    Returns:
        The parameters.

    Raises:
        ValueError: If the name is unknown.
    """
    if isinstance(params, Params):
        return params
    if isinstance(params, _Custom):
        return _customised(params)
    name = str(getattr(params, "name", params))
    if name.lower() not in _BY_NAME:
        raise ValueError(f"unknown parameter set {name!r}; choose from {', '.join(PARAMETER_SETS)}")
    return _BY_NAME[name.lower()]
