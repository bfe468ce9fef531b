"""Signing with a private key that a key service or an HSM holds."""

from __future__ import annotations

from collections.abc import Callable

from .._message import digest_stream
from .._native import MU_SIZE, byte_view, copy_bytes, exact_bytes
from .._types import Buffer, Source
from ..errors import InvalidSignature
from ..parameters import ParameterSet
from .public import PublicKey


class ExternalKey:
    """Signs with a private key that is held elsewhere, such as in a key service or an HSM.

    The message stays in this process: only μ, its 64-byte digest, goes to `sign_mu`. Each reply is
    verified before it is returned. `jwt.encode` and `signer` take this in place of a `PrivateKey`.
    Threads may share one if they may share `sign_mu`.

    Args:
        public_key: The public half of the key that `sign_mu` uses.
        sign_mu: Takes μ as `bytes`, and returns the raw signature. It is called once for each
            signature. Timeouts and retries are up to it, and its errors pass through unchanged.

    Raises:
        TypeError: `public_key` is not a `PublicKey`, or `sign_mu` cannot be called.
    """

    __slots__ = ("__weakref__", "_public", "_sign_mu")

    def __init__(self, public_key: PublicKey, sign_mu: Callable[[bytes], Buffer]) -> None:
        if not isinstance(public_key, PublicKey):
            raise TypeError(
                f"public_key must be a PublicKey, not {type(public_key).__name__}; "
                "load_public_key reads one from PEM or DER"
            )
        if not callable(sign_mu):
            raise TypeError(f"sign_mu must be a function, not {type(sign_mu).__name__}")
        self._public, self._sign_mu = public_key, sign_mu

    @property
    def params(self) -> ParameterSet:
        """The key's parameter set."""
        return self._public.params

    def public_key(self) -> PublicKey:
        """Gives the key that verifies this one's signatures.

        Returns:
            The `PublicKey` that this was made with.
        """
        return self._public

    def sign(self, message: Buffer, context: Buffer | None = b"") -> bytes:
        """Signs a message of any length.

        Args:
            message: Any buffer of bytes.
            context: At most 255 bytes that the verifier must give too. `None` is the empty one.

        Returns:
            The signature, which `PublicKey.verify` accepts.

        Raises:
            InvalidSignature: The reply is not this key's signature of the message.
            TypeError: An argument or the reply is not bytes-like.
            ValueError: The context is too long, or the key is of Round 3, which has none.
        """
        hasher = self._public.mu_hasher(context)
        hasher.update(byte_view(message, "message"))
        return self.sign_mu(hasher.digest())

    def sign_stream(self, source: Source, context: Buffer | None = b"") -> bytes:
        """Signs a stream in constant memory, as `sign` would sign the whole of it.

        Args:
            source: A binary file, which is read from where it stands, or an iterable of chunks.
            context: As for `sign`.

        Returns:
            The signature.

        Raises:
            InvalidSignature: The reply is not this key's signature of the stream.
            TypeError: A chunk or the reply is not bytes-like.
            ValueError: The file is not empty and stands at its end, or the context is unusable.
        """
        return self.sign_mu(digest_stream(self._public.mu_hasher(context), source))

    def sign_mu(self, mu: Buffer) -> bytes:
        """Signs the message whose μ, from `PublicKey.mu_hasher`, is given.

        Args:
            mu: The 64 bytes of μ.

        Returns:
            The signature.

        Raises:
            InvalidSignature: The reply is not this key's signature of `mu`.
            TypeError: `mu` or the reply is not bytes-like.
            ValueError: `mu` has another length.
        """
        mu = exact_bytes(mu, MU_SIZE, "mu")
        signature = copy_bytes(self._sign_mu(mu), "the reply of sign_mu")
        if len(signature) != (size := self.params.signature_size):
            raise InvalidSignature(
                f"sign_mu returned {len(signature)} bytes, but a signature of {self.params} "
                f"has {size}"
            )
        try:
            self._public.verify_mu(signature, mu)
        except InvalidSignature:
            raise InvalidSignature(
                "sign_mu returned a signature that does not verify; check that it uses this "
                "public key's private key, and signs its argument as mu and not as a message"
            ) from None
        return signature

    def __repr__(self) -> str:
        return f"<ExternalKey for {self._public!r}>"  # The function's repr could show credentials.
