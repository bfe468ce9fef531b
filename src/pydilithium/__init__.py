"""Post-quantum signatures: ML-DSA (FIPS 204) and its ancestor CRYSTALS-Dilithium."""

from . import backends
from ._message import MuHasher
from ._verdicts import Verdicts
from .errors import Error, InvalidKey, InvalidSignature, WeakHashWarning
from .keys import ExternalKey, PrivateKey, PublicKey, verify_each, verify_many
from .parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from .serialization import load_key_set, load_private_key, load_public_key

__version__ = "0.3.0"

__all__ = [
    "ML_DSA_44",
    "ML_DSA_65",
    "ML_DSA_87",
    "Error",
    "ExternalKey",
    "InvalidKey",
    "InvalidSignature",
    "MuHasher",
    "ParameterSet",
    "PrivateKey",
    "PublicKey",
    "Verdicts",
    "WeakHashWarning",
    "backends",
    "load_key_set",
    "load_private_key",
    "load_public_key",
    "verify_each",
    "verify_many",
]
