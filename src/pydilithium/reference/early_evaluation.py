"""The checks of a signing attempt as the C core makes them: PSPM-TEE.

Each polynomial is checked as soon as it is computed, r0 before z, and the first failure ends the
attempt. It accepts exactly the attempts that the standard does.
"""

from dataclasses import dataclass
from typing import Literal

from . import ring
from .encoding import PrivateParts
from .params import Named, resolve
from .pspm import byte_lane_product
from .ring import Poly, Vector
from .rounding import low_bits, make_hint


@dataclass(frozen=True)
class Stop:
    """Where an attempt was given up.

    Attributes:
        check: The check that failed.
        index: The polynomial in which it failed.
    """

    check: Literal["r0", "z", "ct0", "hint"]
    index: int


@dataclass(frozen=True)
class Response:
    """What an accepted attempt puts in its signature.

    Attributes:
        z: The response, centred.
        hint: The hint, as ones and zeros.
    """

    z: Vector
    hint: Vector


def respond(params: Named, parts: PrivateParts, y: Vector, w: Vector, c: Poly) -> Response | Stop:
    """Makes the checks of one attempt, and stops at the first that fails.

    Args:
        params: A parameter set, its name, or `lab.CustomParameters`.
        parts: The decoded private key.
        y: The mask.
        w: The commitment, A·y.
        c: The challenge.

    Returns:
        The response, or where the attempt stopped.
    """
    params = resolve(params)
    gamma2 = params.gamma2
    r = []
    for i in range(params.k):
        cs2 = byte_lane_product(c, parts.s2[i], params.eta)
        # Since |c·s2| <= beta, this passes exactly when LowBits(w - c·s2) does.
        r0 = ring.subtract([low_bits(x, gamma2) for x in w[i]], cs2)
        if ring.norm(r0) >= gamma2 - params.beta:
            return Stop("r0", i)
        r.append(ring.subtract(w[i], cs2))

    z = []
    for j in range(params.l):
        cs1 = byte_lane_product(c, parts.s1[j], params.eta)
        z.append([ring.centred(x) for x in ring.add(y[j], cs1)])
        if ring.norm(z[j]) >= params.gamma1 - params.beta:
            return Stop("z", j)

    hint = []
    for i, ct0 in enumerate(ring.scale(c, parts.t0)):
        if ring.norm(ct0) >= gamma2:
            return Stop("ct0", i)
        hint.append([make_hint(-a, b + a, gamma2) for a, b in zip(ct0, r[i], strict=True)])
        if sum(map(sum, hint)) > params.omega:
            return Stop("hint", i)
    return Response(z, hint)
