"""Core-SVP estimates, in the model of the Round 3 specification of Dilithium, section 6."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ._display import Displayed, Table
from ._key_model import Floats
from ._parameters import AnyParameters, N, Q, resolve

# For each dimension of a sieve: the bits of its cost, and of the number of vectors that it yields.
_CLASSICAL, _QUANTUM, _YIELD = 0.2925, 0.265, 0.2075
_LEAST_BLOCK = 50  # Below it, the formula for delta does not hold.

CAVEAT = "Core-SVP is one model, and no basis for deploying a set"


@dataclass(frozen=True)
class Attack:
    """The cost of one attack by lattice reduction.

    Attributes:
        block_size: The block size of BKZ. The model starts at 50, which thus means 50 or less. It
            is 0 if the bound is so loose that guessing a solution costs less than any reduction.
        classical: The base-2 logarithm of the cost.
        quantum: The same on a quantum computer.
    """

    block_size: int
    classical: float
    quantum: float


@dataclass(frozen=True, repr=False)
class Security(Displayed):
    """The estimates that `lab.security` makes.

    Attributes:
        params: The parameters.
        key_recovery: The primal attack on LWE, which finds s1 and s2 from the whole of t.
        forgery: The attack on SIS that signs a new message.
        strong_forgery: The attack on SIS that makes another signature of a signed message.
        challenge: The classical bits that a forger needs to guess the challenge: its entropy, or
            the length of its hash if that is less. No lattice estimate notices too small a tau or
            λ.
    """

    params: AnyParameters
    key_recovery: Attack
    forgery: Attack
    strong_forgery: Attack
    challenge: float

    @property
    def bits(self) -> float:
        """The least of the four classical costs."""
        return min(self.challenge, *(attack.classical for attack in self._attacks.values()))

    @property
    def _attacks(self) -> dict[str, Attack]:
        return {
            "key recovery": self.key_recovery,
            "forgery": self.forgery,
            "strong forgery": self.strong_forgery,
        }

    def _table(self) -> Table:
        rows = [
            [name, str(attack.block_size), f"{attack.classical:.1f}", f"{attack.quantum:.1f}"]
            for name, attack in self._attacks.items()
        ]
        rows.append(["guessing the challenge", "-", f"{self.challenge:.1f}", "-"])
        header = ["attack", "block size", "classical bits", "quantum bits"]
        return Table(f"{self.params}: estimated security. {CAVEAT}", header, rows)


def _block_sizes(dimension: int) -> tuple[Floats, Floats]:
    """Each block size, and the logarithm of the root Hermite factor, delta, that BKZ reaches."""
    b = np.arange(_LEAST_BLOCK, dimension + 1.0)
    return b, (np.log(np.pi * b) / b + np.log(b / (2 * np.pi * np.e))) / (2 * b - 2)


@lru_cache(maxsize=1024)  # The rows of a sweep share most of these.
def _lwe(unknowns: int, samples: int, eta: int) -> Attack:
    """The primal attack, with the best number of samples for each block size."""
    b, log_delta = _block_sizes(unknowns + samples)
    dimension = np.clip(np.sqrt(unknowns * math.log(Q) / log_delta), b, unknowns + samples).round()
    reach = (2 * b - dimension) * log_delta + (1 - unknowns / dimension) * math.log(Q)
    succeeds = np.log(eta * (eta + 1) / 3 * b) / 2 < reach
    succeeds[-1] = True  # One block of the whole dimension is as far as reduction goes.
    block_size = int(b[succeeds.argmax()])
    return Attack(block_size, _CLASSICAL * block_size, _QUANTUM * block_size)


@lru_cache(maxsize=1024)
def _sis(rows: int, columns: int, bound: int) -> Attack:
    """Sieves until a vector lies within the bound in the infinity norm."""
    b, log_delta = _block_sizes(columns)
    log_volume = rows * math.log(Q)
    # The logarithms of the Gram-Schmidt lengths fall by 2·ln(delta) each, and sum to the volume's.
    dimension = np.minimum((np.sqrt(1 + 4 * log_volume / log_delta) - 1) // 2, columns)
    deviation = np.exp(log_volume / dimension + (dimension - 1) * log_delta) / np.sqrt(dimension)
    within = np.array([math.erf(x) for x in (bound / deviation / math.sqrt(2)).tolist()])
    repeats = np.maximum(0, -dimension * np.log2(within) - _YIELD * b)
    classical, quantum = _CLASSICAL * b + repeats, _QUANTUM * b + repeats

    guessing = max(0.0, rows * math.log2(Q / (2 * bound + 1)))
    if guessing < classical.min():
        return Attack(0, guessing, guessing / 2)
    return Attack(int(b[classical.argmin()]), float(classical.min()), float(quantum.min()))


def security(params: AnyParameters | str) -> Security:
    """Estimates the cost of lattice attacks, by core-SVP.

    **This is one model, and no basis for deploying a set.** It is that of the Round 3
    specification of Dilithium: an attack costs one sieve in the block size b that it needs, which
    is 0.2925·b bits, or 0.265·b on a quantum computer. It leaves out the other costs of reduction,
    so its bits are fewer than those of NIST's categories. It also leaves out dual, hybrid and
    combinatorial attacks, and what signatures leak if beta < tau·eta.

    Key recovery is LWE with 256·l unknowns, up to 256·k samples and the variance eta(eta + 1)/3.
    Forgery is SIS with 256·k rows, 256·(k + l + 1) columns, and in the infinity norm the bound
    max(gamma1, 2·gamma2 + 1 + 2^(d - 1)·tau). For strong forgery the bound is max(2·gamma1,
    4·gamma2 + 1).

    Args:
        params: A standard set, its name, or `CustomParameters`.

    Returns:
        The block size and the cost of each attack.

    Raises:
        ValueError: The name is unknown.
    """
    p = resolve(params)
    shape = N * p.k, N * (p.k + p.l + 1)
    entropy = math.log2(math.comb(N, p.tau)) + p.tau
    return Security(
        p,
        _lwe(N * p.l, N * p.k, p.eta),
        _sis(*shape, max(p.gamma1, 2 * p.gamma2 + 1 + 2 ** (p.d - 1) * p.tau)),
        _sis(*shape, max(2 * p.gamma1, 4 * p.gamma2 + 1)),
        min(entropy, 2.0 * p.collision_strength),
    )
