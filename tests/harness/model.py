"""The reference model's slow answers, worked out once for all targets and test processes."""

import inspect
import pickle
from functools import wraps
from hashlib import sha256
from pathlib import Path

from pydilithium import reference

from . import PROFILE, toolchain

_SOURCES = b"".join(map(Path.read_bytes, sorted(Path(reference.__file__).parent.glob("*.py"))))


def remembered(function):
    """For a function that depends on its arguments, its own file and the model alone."""
    state = (
        sha256(_SOURCES + Path(inspect.getfile(function)).read_bytes()).digest(),
        PROFILE.repeats,
    )

    @wraps(function)
    def recall(*arguments):
        def compute(path):
            path.write_bytes(pickle.dumps(function(*arguments)))

        saved = toolchain.cached(function.__name__, (state, function.__name__, arguments), compute)
        return pickle.loads(saved.read_bytes())

    return recall


@remembered
def model_keys(params, number=0):
    """pk and sk."""
    return reference.keygen(params, bytes([number]) * 32)


model_signature = remembered(reference.sign_mu)
