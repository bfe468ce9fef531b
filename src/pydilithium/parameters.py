"""Parameter sets, as the C core defines them. Pickles name this module."""

from __future__ import annotations

from collections.abc import Callable

from ._native import PARAMETERS, SEED_SIZE, Suite, current_suite
from ._quoting import quoted

__all__ = ["ML_DSA_44", "ML_DSA_65", "ML_DSA_87", "ParameterSet"]


class ParameterSet:
    """A parameter set: its name, its sizes in bytes, and the values of FIPS 204, Table 1.

    Calling the class looks a set up. There is one object for each, and it is read-only.

    Args:
        name: `ML-DSA-44`, `ML-DSA-65` or `ML-DSA-87`, or one of Round 3.1: `Dilithium2`,
            `Dilithium3` or `Dilithium5`, alone or with `-AES`. Letter case does not matter.

    Raises:
        ValueError: No set has this name.

    Attributes:
        name: The name, as the standard spells it.
        public_key_size: The length of the standard's `pk`.
        private_key_size: The length of the standard's `sk`, which is the expanded private key.
        signature_size: The length of a signature.
        seed_size: The length of the seed from which a key is derived.
        q: The modulus.
        d: The number of bits dropped from t.
        k: The number of rows in the matrix A.
        l: The number of columns in A.
        eta: The bound on the coefficients of s1 and s2.
        tau: The number of nonzero coefficients in a challenge.
        beta: The bound on c·s1 and c·s2, which is `tau * eta`.
        gamma1: The range of a mask's coefficients.
        gamma2: The range of the low bits in rounding.
        omega: The most ones that a hint may have.
        collision_strength: The standard's λ, in bits.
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


def suite_for(params: ParameterSet | str) -> Suite:
    """The suite that a key made now would get."""
    if type(params) is str and params in PARAMETERS:
        return current_suite(params)
    return current_suite(params.name if type(params) is ParameterSet else ParameterSet(params).name)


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
"""The set of FIPS 204 for security category 2."""
ML_DSA_65 = ParameterSet("ML-DSA-65")
"""The set of FIPS 204 for security category 3, and this package's default."""
ML_DSA_87 = ParameterSet("ML-DSA-87")
"""The set of FIPS 204 for security category 5."""
