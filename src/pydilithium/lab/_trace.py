"""One signature, attempt by attempt."""

from __future__ import annotations

import warnings
from dataclasses import replace

from .._message import prefix_for
from .._native import copy_bytes
from .._types import Buffer
from ..keys import PrivateKey
from ..parameters import ParameterSet
from ._attempts import SECRET
from ._observe import observe_values, throwaway_key
from ._records import Sample, Trace
from ._sampling import checked_seed, real_parameters


def trace(
    signer: PrivateKey | ParameterSet | str,
    message: Buffer = b"",
    context: Buffer | None = b"",
    *,
    seed: int = 0,
) -> Trace:
    """Signs one message deterministically in the C loop, and keeps all of every attempt.

    Given a `PrivateKey`, it warns: **the values of rejected attempts are as secret as the key**,
    and tracing is not constant-time. A saved notebook keeps their norms in its output, and nothing
    wipes the arrays of `Trace.values`.

    Args:
        signer: A standard set or its name, for which a throwaway key is made, or a private key.
        message: The message.
        context: Its context, of up to 255 bytes.
        seed: Chooses the throwaway key.

    Returns:
        The signature, and the checks and values of its attempts.

    Raises:
        TypeError: The parameters are custom ones, or the message is not bytes.
        ValueError: The name is unknown, or the set does not take the context.
    """
    own_key, seed = isinstance(signer, PrivateKey), checked_seed(seed)
    key = (
        signer
        if isinstance(signer, PrivateKey)
        else throwaway_key(real_parameters(signer), seed, 0)
    )
    prefix, data = prefix_for(key.params, context), copy_bytes(message, "message")
    if own_key:
        warnings.warn(
            f"{SECRET}, and tracing is not constant-time: do not share this trace or save it in "
            "a notebook",
            stacklevel=2,
        )
    records, values, signature = observe_values(key, prefix, data)
    sample = Sample(key.params, seed, False, records)
    return Trace(data, signature, key.public_key(), sample, replace(values, _secret=own_key))
