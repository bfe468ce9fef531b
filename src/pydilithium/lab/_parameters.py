"""Parameters for theory and simulation, and what each check makes of them.

Pickles name this module.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from ..parameters import ParameterSet
from ._arguments import integer

Q = 8380417
N = 256

# In the order of the columns of dl_lab_record.
CHECKS = ("z", "r0", "ct0", "hint")

NUMBERS = ("k", "l", "eta", "tau", "beta", "gamma1", "gamma2", "omega", "d", "collision_strength")
_MAX_POLYNOMIALS = 16  # The bits in a record's mask.
_MAX_ETA = 1024


@dataclass(frozen=True, kw_only=True)
class CustomParameters:
    """Parameters of your own, over the standard's ring. No `PrivateKey` has them.

    The lab and `pydilithium.reference` take them wherever they take a set. The model's scheme is
    then ML-DSA with other numbers, and with a plain rejection sampler for any eta or gamma1 that
    the standard's samplers cannot draw. No other library speaks it. Insecure values are not
    refused; `lab.security` gives an estimate. `lab.ROUND_2` holds the four sets of Round 2.

    Attributes:
        k: The rows of A, from 1 to 16.
        l: The columns of A, from 1 to 16.
        eta: The bound of the secrets' coefficients, from 1 to 1024.
        tau: The challenge's coefficients that are not zero, from 1 to 256.
        beta: The margin of the z and r0 checks, from 0 and below both gammas. It may be less than
            tau·eta, as in Round 2.
        gamma1: The range of the mask, below q / 2.
        gamma2: The range of the low bits, below q / 4. Twice it must divide q - 1.
        omega: The greatest weight of a hint, from 0 to 256·k.
        d: The bits dropped from t, from 1 to 22.
        symmetric_mask: Whether a mask lies in (-gamma1, gamma1) rather than (-gamma1, gamma1].
        name: The label in tables and plots.
        collision_strength: λ, a multiple of 4 up to 1024. It sets the size of the challenge's hash
            and no rejection rate, and `==` ignores it.

    Raises:
        TypeError: A field has the wrong type.
        ValueError: A constraint is broken. The message names it.
    """

    k: int
    l: int
    eta: int
    tau: int
    beta: int
    gamma1: int
    gamma2: int
    omega: int
    d: int = 13
    symmetric_mask: bool = False
    name: str = "custom"
    collision_strength: int = field(default=128, compare=False)

    def __post_init__(self) -> None:
        self._limit("k", 1, _MAX_POLYNOMIALS)
        self._limit("l", 1, _MAX_POLYNOMIALS)
        self._limit("eta", 1, _MAX_ETA)
        self._limit("tau", 1, N)
        self._limit("beta", 0, None)
        self._limit("gamma1", 1, (Q - 1) // 2)
        self._limit("gamma2", 1, (Q - 1) // 4)
        self._limit("omega", 0, N * self.k)
        self._limit("d", 1, 22)
        self._limit("collision_strength", 4, 1024)
        if self.collision_strength % 4:
            raise ValueError(
                f"collision_strength = {self.collision_strength} must be a multiple of 4, since "
                "the challenge's hash has a quarter as many bytes"
            )
        if (Q - 1) % (2 * self.gamma2):
            raise ValueError(f"2 * gamma2 = {2 * self.gamma2} must divide q - 1 = {Q - 1}")
        for gamma, check in (("gamma1", "z"), ("gamma2", "r0")):
            if self.beta >= getattr(self, gamma):
                raise ValueError(
                    f"beta = {self.beta} must be below {gamma} = {getattr(self, gamma)}, "
                    f"or no {check} can pass"
                )
        for name, kind in (("symmetric_mask", bool), ("name", str)):
            if not isinstance(value := getattr(self, name), kind):
                raise TypeError(f"{name} must be {kind.__name__}, not {type(value).__name__}")

    def _limit(self, name: str, low: int, high: int | None) -> None:
        object.__setattr__(self, name, integer(getattr(self, name), name, low, high))

    @property
    def public_key_size(self) -> int:
        """The bytes of a public key in the model, which are 32 + 32·k·(23 - d).

        From d = 15, t1 needs one more bit, since q - 1 rounds up to 2²³.
        """
        largest_t1 = (Q - 2 + (1 << self.d - 1)) >> self.d
        return 32 + self.k * N * largest_t1.bit_length() // 8

    @property
    def signature_size(self) -> int:
        """The bytes of a signature, which are λ / 4 + 32·l·bitlen(2·gamma1 - 1) + omega + k.

        From omega = 256, the hint's k counts take two bytes each. Round 2 sent its challenge in 40
        bytes, so its own signatures were 8 bytes longer than those of `lab.ROUND_2`.
        """
        z = self.l * N * (2 * self.gamma1 - 1).bit_length() // 8
        counts = self.k * (1 if self.omega < 256 else 2)
        return self.collision_strength // 4 + z + self.omega + counts

    @classmethod
    def like(cls, params: AnyParameters | str, **changes: Any) -> CustomParameters:
        """Copies a set, with changes. A beta that was tau·eta stays so, unless it is given.

        Args:
            params: A standard set, its name, or `CustomParameters`.
            **changes: New values of any fields. Without `name`, the copy's name lists them.

        Raises:
            TypeError: A field is unknown, or has the wrong type.
            ValueError: A constraint is broken.
        """
        base = resolve(params)
        values: dict[str, Any] = {name: getattr(base, name) for name in NUMBERS}
        label = ", ".join(f"{name}={value}" for name, value in changes.items())
        values["name"] = f"{base.name} ({label})" if changes else base.name
        values["symmetric_mask"] = mask_values(base) % 2 == 1
        values |= changes
        if "beta" not in changes and base.beta == base.tau * base.eta:
            values["beta"] = integer(values["tau"], "tau", 1, N) * integer(
                values["eta"], "eta", 1, _MAX_ETA
            )
        return cls(**values)

    def __str__(self) -> str:
        """The name may come from a file, so control characters are escaped."""
        return "".join(c if c.isprintable() else repr(c)[1:-1] for c in self.name)


AnyParameters: TypeAlias = ParameterSet | CustomParameters

# The second-round submission's sets, which Ravi, Sen Gupta, Chattopadhyay and Bhasin measured.
ROUND_2 = tuple(
    CustomParameters(
        k=level + 2,
        l=level + 1,
        eta=eta,
        tau=60,
        beta=beta,
        gamma1=(Q - 1) // 16,
        gamma2=(Q - 1) // 32,
        omega=omega,
        d=14,
        symmetric_mask=True,
        name=f"Round 2 Dilithium{level}",
    )
    for level, eta, beta, omega in [
        (1, 7, 375, 64),
        (2, 6, 325, 80),
        (3, 5, 275, 96),
        (4, 3, 175, 120),
    ]
)


def resolve(params: AnyParameters | str) -> AnyParameters:
    return params if isinstance(params, CustomParameters) else ParameterSet(params)


def mask_values(params: AnyParameters) -> int:
    """How many values a coefficient of y takes. The least is 1 - gamma1."""
    return 2 * params.gamma1 - (isinstance(params, CustomParameters) and params.symmetric_mask)


def known_check(check: str) -> str:
    if check not in CHECKS:
        raise ValueError(f"unknown check {check!r}; choose from {', '.join(CHECKS)}")
    return check


def polynomials(params: AnyParameters, check: str) -> int:
    return params.l if check == "z" else params.k


def bound(params: AnyParameters, check: str) -> int:
    """The least norm that fails. The hint's norm is its weight."""
    return {
        "z": params.gamma1 - params.beta,
        "r0": params.gamma2 - params.beta,
        "ct0": params.gamma2,
        "hint": params.omega + 1,
    }[check]
