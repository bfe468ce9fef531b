"""The known-answer check that a backend passes before it is used."""

from __future__ import annotations

from ._buffers import allocate
from ._errors import Error
from ._params import ML_DSA_44
from ._suite import DETERMINISTIC, NULL, OK, Suite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._buffers import CData

# The message is one that is signed at the first attempt. The tests recompute all this with the
# reference model.
SEED = bytes(32)
MESSAGE = b"known answer 0"
C_TILDE = bytes.fromhex("d4efddce6c32ab1332776ca4c614c285da117df00b8a144b5844e71333f59a55")


def passes(backend: CData) -> bool:
    """Generates a key, signs and verifies.

    c~ depends on the public key, the mask and the commitment; verification then confirms the rest.
    """
    suite = Suite(ML_DSA_44, backend)
    private_key = allocate(ML_DSA_44.private_key_size)
    public_key = suite.generate(private_key, SEED)
    prefix = suite.empty_prefix
    try:
        signature = suite.sign(suite.expand_private(private_key), prefix, MESSAGE, DETERMINISTIC)
    except Error:
        return False
    return (
        signature.startswith(C_TILDE)
        and suite.verify(public_key, NULL, signature, prefix, MESSAGE) == OK
    )
