"""Calls of each kernel that must run alike, whatever their secrets."""

import random
from itertools import product

from pydilithium.reference.params import Q

from .calls import blob, call, terms
from .strategies import draw_challenge, draw_poly


def groups(p, keccak_width, with_lab):
    """Lists of calls that differ in their secrets alone."""
    generator = random.Random(0)

    def polys(low, high):
        return [[low] * 256, [0] * 256, [high] * 256, draw_poly(generator, low, high)]

    def strings(size):
        return [bytes(size), b"\xff" * size, generator.randbytes(size)]

    def group(name, *choices):
        return [call(name, p, *request) for request in product(*choices)]

    c = [terms(draw_challenge(generator, p.tau))]
    masks, residues = polys(1 - p.gamma1, p.gamma1), polys(0, Q - 1)
    secrets, lows = polys(-p.eta, p.eta), polys(1 - p.gamma2, p.gamma2 - 1)
    high_bits = [bytes(256), bytes(n % 16 for n in range(256))]
    # Which candidates are skipped may show, so these skip the same ones.
    candidates = [blob(bytes([kept, 0xF0 | kept % 16]) * 68) for kept in (0x00, 0x44, 0x88, 0x27)]

    for lanes in range(keccak_width + 1 if keccak_width > 1 else 1):
        yield group("permute", [lanes], strings(200 * max(lanes, 1)))
    for size in (66, 1500):
        sponges = [[1, 1, 0, 136, 700, blob(b"head"), blob(data)] for data in strings(size)]
        yield group("shake", sponges, [[blob(b""), blob(b""), 0]])
    yield group("keystream", strings(32), [[1, 0, 9]])
    yield group("bounded", [[[0] * 256, 0]], candidates)
    for bits in (2, 13, p.gamma1.bit_length() - 1):
        yield group("ntt", [bits], polys(-(2**bits), 2**bits))
    yield group("inverse_ntt_of_dot", [[1, residues[-1]]], masks)
    yield group("add_product_exceeds", masks, secrets, c, [1000])
    yield group("multiply_t0", polys(-4095, 4096), c)
    yield group("power2round_sum", residues, secrets)
    yield group("decompose", residues)
    yield group("make_hint", lows, residues, high_bits)
    yield group("exceeds", secrets, [p.eta])
    yield group("pack_w1", high_bits)
    for bits, top in [(3, 2), (4, 4), (13, 2**12), (18, 2**17), (20, 2**19)]:
        yield group("pack", [[bits, top]], polys(top + 1 - 2**bits, top))
        yield group("unpack", [[bits, top]], strings(32 * bits))
    if with_lab:
        for wide in (0, 1):
            yield group("word_product", [[wide, 1, 9, p.eta]], secrets, c, [[0, 4]])
        yield group("add_exceeds", masks, secrets, [[0, 4, 1000]])
        yield group("add_byte_lanes_exceeds", masks, secrets, c, [[1, 1000]])


def leaky_group(p):
    """The control: this sampler branches on its candidates, as it may."""
    return [call("uniform", p, [0] * 256, 0, blob(bytes([n]) * 840)) for n in (0, 255)]
