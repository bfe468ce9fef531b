"""The key classes. Pickles name `public`; programs import from `pydilithium` itself."""

from .external import ExternalKey
from .private import PrivateKey
from .public import PublicKey, verify_each, verify_many

__all__ = ["ExternalKey", "PrivateKey", "PublicKey", "verify_each", "verify_many"]
