"""Post-quantum signatures: ML-DSA (FIPS 204) and its ancestor CRYSTALS-Dilithium."""

from . import backends
from ._batch import verify_many
from ._errors import Error, InvalidKey, InvalidSignature, WeakHashWarning
from ._message import MuHasher
from ._params import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from ._private_key import PrivateKey
from ._public_key import PublicKey
from .serialization import load_private_key, load_public_key

__version__ = "0.1.0"

__all__ = [
    "ML_DSA_44",
    "ML_DSA_65",
    "ML_DSA_87",
    "Error",
    "InvalidKey",
    "InvalidSignature",
    "MuHasher",
    "ParameterSet",
    "PrivateKey",
    "PublicKey",
    "WeakHashWarning",
    "backends",
    "load_private_key",
    "load_public_key",
    "verify_many",
]

# Pickles and tracebacks name the package, so that private modules are free to move.
for _exported in map(globals().__getitem__, __all__):
    if isinstance(_exported, type):
        _exported.__module__ = __name__
