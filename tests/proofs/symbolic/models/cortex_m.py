"""The inline assembly of the Cortex-M transforms, each statement with exactly its constraints.

A model's operands are the inputs as listed, and then those that are outputs too.
"""

import re

from .. import UnprovedError
from ..values import number, width_of
from .common import product, rounded_high
from .registry import models


def statement(lines, constraints):
    def register(function):
        def on_words(m, *values):
            if any(width_of(value) != 32 for value in values):
                raise UnprovedError(f"{lines} is modelled for 32-bit operands only")
            return function(m, *values)

        escaped = lines.replace("\n", r"\0A\09")
        return models(re.escape(f'"{escaped}", "{constraints}"'))(on_words)

    return register


@statement("mla $0, $2, $3, $1", "=r,r,r,r")
def mla(m, addend, x, y):
    return m.binary("add", addend, m.binary("mul", x, y, 32), 32)


@statement("mls $0, $2, $3, $1", "=r,r,r,r")
def mls(m, minuend, x, y):
    return m.binary("sub", minuend, m.binary("mul", x, y, 32), 32)


@statement("smmulr $0, $1, $2", "=r,r,r")
def smmulr(m, x, y):
    return rounded_high(m, product(m, x, y))


statement("smull $0, $1, $2, $3", "=r,=r,r,r")(product)


@statement("smlal $0, $1, $2, $3", "=r,=r,r,r,0,1")
def smlal(m, x, y, low, high):
    return m.binary("add", low + high, product(m, x, y), 64)


@statement("adds $0, $0, $2\nadc $1, $1, $3", "=&r,=r,r,r,0,1,~{cc}")
def add_with_carry(m, add_low, add_high, low, high):
    return m.binary("add", low + high, add_low + add_high, 64)


@statement("adds $0, $0, $2, lsl #16\nadc $1, $1, $2, asr #16", "=&r,=r,r,0,1,~{cc}")
def add_shifted_with_carry(m, middle, low, high):
    return m.binary("add", low + high, product(m, middle, number(1 << 16)), 64)
