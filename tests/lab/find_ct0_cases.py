"""Prints CT0_STARTS for lab/_cases.py. It takes some minutes for each set.

A signature of an average key meets a c·t0 that fails once in 10^8. Of a million keys, the one with
the longest polynomial in t0 does so many times sooner.
"""

import numpy as np

import pydilithium as dl
from pydilithium.lab._cases import search
from pydilithium.lab._observe import throwaway_key

KEYS, KEYS_AT_ONCE = 1_000_000, 250


def longest_t0(params, indices):
    """For each key, the greatest squared length of a polynomial of t0, which ends its encoding."""
    size, first_bits = params.k * 32 * params.d, params.d * np.arange(256 * params.k)
    packed = b"".join(throwaway_key(params, 0, i).to_expanded_bytes()[-size:] for i in indices)
    windows = np.ndarray((len(indices), size), "<u4", packed + bytes(3), strides=(size, 1))
    fields = windows[:, first_bits // 8] >> (first_bits % 8).astype("u4") & 2**params.d - 1
    t0 = (2 ** (params.d - 1) - fields.astype("f4")).reshape(len(indices), params.k, 256)
    return np.square(t0).sum(axis=2).max(axis=1)


if __name__ == "__main__":
    for params in map(dl.ParameterSet, ["ML-DSA-44", "Dilithium2", "Dilithium2-AES"]):
        groups = (range(first, first + KEYS_AT_ONCE) for first in range(0, KEYS, KEYS_AT_ONCE))
        index = int(np.concatenate([longest_t0(params, group) for group in groups]).argmax())
        number, _ = search(params, "ct0", index, 0)
        print(f'    "{params}": ({index}, {number}),', flush=True)
