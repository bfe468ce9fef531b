"""ML-DSA for PyJWT: its algorithms, and key sets that mix them with classical ones."""

try:
    import jwt  # noqa: F401
except ImportError as error:
    raise ImportError("this needs PyJWT: pip install 'pydilithium[pyjwt]'") from error

from ._algorithm import as_pyjwk, register
from ._client import JWKClient
from ._key_sets import JWKSet

__all__ = ["JWKClient", "JWKSet", "as_pyjwk", "register"]
