"""The key classes. Pickles name `public`; programs import from `pydilithium` itself."""

from .external import ExternalKey
from .many import verify_each, verify_many
from .private import PrivateKey
from .public import PublicKey

__all__ = ["ExternalKey", "PrivateKey", "PublicKey", "verify_each", "verify_many"]
