"""One side of `release.py`: times whichever pydilithium it imports, through the public API.

Each line of input is `backend level operation round`, and the answer is CPU seconds a call. Keys
and messages follow from the line alone, so two workers do the same work.
"""

import sys
from collections.abc import Callable
from functools import cache
from random import Random
from time import thread_time

import pydilithium as dl
from pydilithium import hazmat

# Calls in a round: a millisecond or a few, so that both sides meet the same load.
COUNTS = {
    "keygen": 12,
    "sign": 8,
    "verify": 48,
    "from_bytes": 12,
    "sign_many": 32,
    "verify_many": 128,
    "hedged": 48,
    "online": 48,
}
STOCK = 500


class Operations:
    """Each method takes a list of messages, and makes one call or one batch item for each."""

    def __init__(self, level: str) -> None:
        self.name = f"ML-DSA-{level}"
        self.key = dl.PrivateKey.from_seed(self.name, bytes(32))
        self.public = self.key.public_key()
        self.messages = messages(-1, max(COUNTS.values()))
        self.signatures = self.key.sign_many(self.messages, deterministic=True)
        self.signer = hazmat.OfflineSigner(self.key, STOCK)

    def keygen(self, batch: list[bytes]) -> None:
        for _ in batch:
            dl.PrivateKey.generate(self.name).public_key().to_bytes()

    def sign(self, batch: list[bytes]) -> None:
        for message in batch:
            self.key.sign(message, deterministic=True)

    def verify(self, batch: list[bytes]) -> None:
        for i in range(len(batch)):
            self.public.verify(self.signatures[i], self.messages[i])

    def from_bytes(self, batch: list[bytes]) -> None:
        data = self.public.to_bytes()
        for i in range(len(batch)):
            dl.PublicKey.from_bytes(self.name, data).verify(self.signatures[i], self.messages[i])

    def sign_many(self, batch: list[bytes]) -> None:
        self.key.sign_many(batch, deterministic=True)

    def verify_many(self, batch: list[bytes]) -> None:
        self.public.verify_many(self.signatures[: len(batch)], self.messages[: len(batch)])

    def hedged(self, batch: list[bytes]) -> None:
        for message in batch:
            self.key.sign(message)

    def online(self, batch: list[bytes]) -> None:
        for message in batch:
            self.signer.sign(message)


def messages(seed: int, count: int) -> list[bytes]:
    source = Random(seed)
    return [source.randbytes(32) for _ in range(count)]


@cache
def operations_on(backend: str, level: str) -> Operations:
    return Operations(level)


def seconds_a_call(backend: str, level: str, name: str, seed: str) -> float:
    with dl.backends.use(backend):
        operations, batch = operations_on(backend, level), messages(int(seed), COUNTS[name])
        run: Callable[[list[bytes]], None] = getattr(operations, name)
        if name == "online":
            operations.signer.refill()
        run(batch[:2])  # The other side has had the caches.
        start = thread_time()
        run(batch)
        return (thread_time() - start) / len(batch)


if __name__ == "__main__":
    for line in sys.stdin:
        print(seconds_a_call(*line.split()), flush=True)
