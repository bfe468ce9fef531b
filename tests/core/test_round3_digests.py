"""The published digests of Round 3.1's known-answer files, rebuilt by NIST's procedure."""

import hashlib
from itertools import count

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from pydilithium import reference

from harness import calls, methods, published, vectors
from harness.calls import call, sign_call

each_variant = pytest.mark.parametrize(
    "variant", [p for p in reference.PARAMETER_SETS.values() if p.round3], ids=lambda p: p.name
)


class Drbg:
    """AES-256 CTR_DRBG, without a derivation function."""

    def __init__(self, seed):
        self.state = bytes(48)
        self._draw(0, seed)

    def _draw(self, size, mixed_in):
        key, v = self.state[:32], int.from_bytes(self.state[32:])
        counter = modes.CTR(((v + 1) % 2**128).to_bytes(16))
        stream = Cipher(algorithms.AES(key), counter).encryptor()
        drawn = stream.update(bytes(size + -size % 16))
        self.state = stream.update(mixed_in)
        return drawn[:size]

    def draw(self, size):
        return self._draw(size, bytes(48))


def sign_with_raw_seed(params, sk, pk, message, mask_seed):
    mu, size = reference.message_representative(params, pk, message), 4
    for kappa in count(0, size * params.l):
        reply = (yield methods.offline_call(params, sk, mu, size, mask_seed, kappa)).read()
        if (status := reply[-8]) == calls.OK:
            return reply[:-8]
        assert status == calls.EXHAUSTED


def records(target, params, total, randomized=False):
    inputs, made = Drbg(bytes(range(48))), {}

    def case(number, seed, message):
        drbg = Drbg(seed)
        keys = (yield call("generate", params, drbg.draw(32))).read()
        pk, sk = keys[: 32 + 320 * params.k], keys[32 + 320 * params.k :]
        if randomized:
            signature = yield from sign_with_raw_seed(params, sk, pk, message, drbg.draw(64))
        else:
            signature = (yield sign_call(params, sk, b"", [message])).read()[:-4]
        signed = signature + message
        fields = {"count": number, "seed": seed, "mlen": len(message), "msg": message}
        fields |= {"pk": pk, "sk": sk, "smlen": len(signed), "sm": signed}
        made[number] = "".join(
            f"{name} = {value.hex().upper() if isinstance(value, bytes) else value}\n"
            for name, value in fields.items()
        )

    target.run_cases(case(n, inputs.draw(48), inputs.draw(33 * (n + 1))) for n in range(total))
    return [made[number] for number in range(total)]


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


@each_variant
def test_deterministic_records(target, variant):
    whole_file = target.workload.whole_round3_files
    made = records(target, variant, 100 if whole_file else 1)
    assert digest(made[0]) == published.ROUND3_FIRST_RECORD[variant.name]
    if whole_file:
        text = f"# {variant.name}\n\n" + "".join(f"{record}\n" for record in made)
        assert digest(text) == published.ROUND3_WHOLE_FILE[variant.name]


@each_variant
def test_first_randomized_record(target, variant):
    (record,) = records(target, variant, 1, randomized=True)
    assert digest(record) == published.ROUND3_FIRST_RANDOMIZED_RECORD[variant.name]


@each_variant
def test_randomized_known_answers(target, variant):
    def case(test):
        signing = sign_with_raw_seed(variant, test.sk, test.pk, test.message, test.rhoprime)
        assert (yield from signing) == test.sig_randomized

    tests = target.share_of(vectors.load(f"round3/{variant.name}.json.gz"))
    target.run_cases(case(vectors.Record(test)) for test in tests)
