"""What the tables measure, as calls into the lab's C."""

import hashlib
import random
from dataclasses import dataclass, replace
from functools import cache

import pydilithium as dl
from pydilithium.reference import PARAMETER_SETS, Params

from harness import calls, methods
from harness.calls import Call, call
from harness.methods import with_transform
from harness.strategies import draw_challenge

ROUND3 = [PARAMETER_SETS[f"Dilithium{level}"] for level in (2, 3, 5)]
ROUND3_AES = [PARAMETER_SETS[f"{params.name}-AES"] for params in ROUND3]
ML_DSA = calls.LEVELS

# Signing is deterministic, so all contenders make the same attempts. Emulators get fewer messages.
MUS = [hashlib.shake_256(bytes([i])).digest(64) for i in range(32)]
FEW_MUS = MUS[:8]
ATTEMPTS_PER_MESSAGE = 8  # In the call method_online.

# The methods of the scheme's reference code, and of its authors' AVX2 code.
REFERENCE = "ntt/ntt/z-by-vector/montgomery"
REFERENCE_AVX2 = "ntt/ntt/z-by-polynomial/montgomery"


@dataclass(frozen=True)
class Work:
    """One repeat of the call does `units` operations. It has enough repeats to be timed."""

    call: Call
    units: int = 1


def repeated(once: Call, repeats: int) -> Work:
    return Work(replace(once, repeats=repeats))


@cache
def key_of(params: Params) -> dl.PrivateKey:
    return dl.PrivateKey.from_seed(params.name, bytes(32))


def product(
    params: Params, vector: str, name: str, transform: str | None = None, prepare: bool = False
) -> Work:
    """c times a whole vector, with the transform of c, the addition and the check.

    With `prepare`, it is the making of the vector's table or transforms instead.
    """
    generator = random.Random(0)
    bound = {"t0": 2**12, "t1": 2**10}.get(vector, params.eta)
    size = {"s1": params.l, "s1+s2": params.l + params.k}.get(vector, params.k)
    a = [[generator.randint(-bound, bound) for _ in range(256)] for _ in range(size)]
    c = calls.terms(draw_challenge(generator, params.tau))
    once = call("vector_product", params, methods.PRODUCTS[name], size, bound, a, c, not prepare)
    return repeated(with_transform(transform, once), 500)


def keygen(params: Params, method: str) -> Work:
    once = call("generate", params, bytes(32))
    return repeated(with_transform(methods.transform_of(method), once), 32)


def signing(params: Params, method: str, scenario: int = 1, mus: list[bytes] = MUS) -> Work:
    """Scenario 1 expands the key for each signature, and 2 holds it.

    Scenario 3 holds commitments too, and its unit is an attempt. Expanding a key also prepares it
    for ordinary signing, which adds the same k transforms to every method.
    """
    sk = key_of(params).to_expanded_bytes()
    if scenario == 3:
        online = methods.method_call("method_online", params, method, sk, len(mus), mus)
        return Work(online, ATTEMPTS_PER_MESSAGE * len(mus))
    return Work(methods.sign_call(params, method, sk, mus, held=scenario == 2), len(mus))


def verifying(params: Params, method: str) -> Work:
    """From the bytes of the key."""
    key = key_of(params)
    signed = key.public_key().to_bytes(), MUS[0], key.sign_mu(MUS[0], deterministic=True)
    return repeated(methods.verify_call(params, method, *signed, held=False), 32)


def operation(name: str, params: Params, method: str, mus: list[bytes] = MUS) -> Work:
    """keygen, sign or verify, with no key held, as the papers measure them."""
    if name == "sign":
        return signing(params, method, mus=mus)
    return {"keygen": keygen, "verify": verifying}[name](params, method)
