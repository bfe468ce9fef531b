"""The cases of the check that a backend passes before use, judged by the reference model.

To search for them anew, and print `_native/known_answers.py`:

    PYDILITHIUM_BACKEND=portable PYTHONPATH=tests:csrc python -m harness.known_answers

With a backend named, the import checks nothing. The lab's C loop finds candidates, since the model
is too slow for that.
"""

import itertools

from pydilithium import PrivateKey, reference
from pydilithium._handles import signing_key
from pydilithium._native import self_test
from pydilithium.lab._observe import observe
from pydilithium.reference import encoding, ring, sampling
from pydilithium.reference.rounding import low_bits, make_hint
from pydilithium.reference.xof import h

FIRST_ATTEMPTS = "z at +bound", "z at -bound", "r0 at +bound", "r0 at -bound", "one hint too many"

HEADER = '''"""For each parameter set, the inputs and the answer of the check in `self_test`.

They are: the number of the seed; the numbers of messages whose first attempt fails only because z
is on its upper bound, z on its lower, r0 on its upper, r0 on its lower, and the hint has one bit
too many; a message that fails only on c*t0, where that can happen; and the checksum of the results.
tests/harness/known_answers.py writes this file.
"""

KNOWN_ANSWERS: dict[str, tuple[int, tuple[int, ...], int | None, int]] = {'''


def faults_of_first_attempt(params, sk, message):
    parts = encoding.sk_decode(params, sk)
    mu = h(parts.tr + reference.format_message(params, message), 64)
    attempt, gamma2 = next(reference.attempts(params, sk, mu)), params.gamma2

    def flat(vector):
        return [(x + ring.Q // 2) % ring.Q - ring.Q // 2 for poly in vector for x in poly]

    z = flat(map(ring.add, attempt.y, ring.scale(attempt.c, parts.s1)))
    r = flat(map(ring.subtract, attempt.w, ring.scale(attempt.c, parts.s2)))
    ct0 = flat(ring.scale(attempt.c, parts.t0))
    faults = set()
    for name, values, bound in [
        ("z", z, params.gamma1 - params.beta),
        ("r0", [low_bits(x, gamma2) for x in r], gamma2 - params.beta),
    ]:
        names = {bound: f"{name} at +bound", -bound: f"{name} at -bound"}
        faults |= {names.get(x, name) for x in values if abs(x) >= bound}
    if max(map(abs, ct0)) >= gamma2:
        faults.add("ct0")
    weight = sum(make_hint(-x, y + x, gamma2) for x, y in zip(ct0, r, strict=True))
    if weight > params.omega:
        faults.add("one hint too many" if weight == params.omega + 1 else "hint")
    return faults


def ct0_can_fail(params):
    return params.tau * 2**12 >= params.gamma2


def squeezes_again(params, seed):
    """Whether a secret polynomial outlasts the two blocks of SHAKE256 that it usually needs."""
    salt = b"" if params.round3 else bytes([params.k, params.l])
    rho = h(seed + salt, 128)[32:96]
    streams = (sampling.stream_for(params, 256, rho, r) for r in range(params.l + params.k))
    prefixes = (itertools.islice(stream, 2 * 136) for stream in streams)
    return any(len(sampling.rej_bounded_poly(each, params.eta)) < 256 for each in prefixes)


def can_squeeze_again(params):
    return params.eta == 4 and not params.aes


def checksum(params, seed_number, rejected_first, ct0_case):
    pk, sk = reference.keygen(params, self_test.seed_of(seed_number))
    messages = [*map(self_test.message_of, rejected_first), self_test.LONG_MESSAGE]
    outputs = [pk, sk, *(reference.sign(params, sk, message) for message in messages)]
    if ct0_case is not None:
        bent = self_test.with_extreme_t0(sk, pk)
        outputs.append(reference.sign(params, bent, self_test.message_of(ct0_case)))
    return self_test.checksum(outputs)


def _search(params, key, wanted):
    """For each wanted fault, a message that is signed at the second attempt."""
    sk, found = key.to_expanded_bytes(), {}
    bounds = [params.gamma1 - params.beta, params.gamma2 - params.beta, params.gamma2]
    limits = dict(zip(["z", "r0", "ct0", "hint"], [*bounds, params.omega + 1], strict=True))
    numbers = itertools.count()
    while not found.keys() >= set(wanted):
        number = next(numbers)
        message = self_test.message_of(number)
        records, _ = observe(key, reference.format_message(params, b""), [message])
        excess = {c: norm - limits[c] for c, norm in zip(limits, records["norm"][0], strict=True)}
        failing = [check for check, by in excess.items() if by >= 0]
        if (
            len(records) == 2
            and len(failing) == 1
            and (failing == ["ct0"] or not excess[failing[0]])
        ):
            faults = faults_of_first_attempt(params, sk, message)
            if len(faults) == 1:
                found.setdefault(faults.pop(), number)
    return tuple(found[fault] for fault in wanted)


def _case(params):
    seeds = ((number, self_test.seed_of(number)) for number in itertools.count())
    if can_squeeze_again(params):
        seeds = (each for each in seeds if squeezes_again(params, each[1]))
    number, seed = next(seeds)
    key = PrivateKey.from_seed(params.name, seed)
    rejected_first, ct0_case = _search(params, key, FIRST_ATTEMPTS), None
    if ct0_can_fail(params):
        key = PrivateKey.from_seed(params.name, seed)
        bent = self_test.with_extreme_t0(key.to_expanded_bytes(), key.public_key().to_bytes())
        signing_key(key).lend()[0 : len(bent)] = bent
        (ct0_case,) = _search(params, key, ["ct0"])
    return number, rejected_first, ct0_case, checksum(params, number, rejected_first, ct0_case)


if __name__ == "__main__":
    self_test.passes = lambda suite: True  # The answers on file may be outdated.
    print(HEADER)
    for name, each in reference.PARAMETER_SETS.items():
        print(f'    "{name}": {_case(each)},', flush=True)
    print("}")
