"""Raw keys and seeds, in binary, hex or base64. Only their length says what they could be."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..parameters import ParameterSet
from . import algorithms, pkcs8, texts
from .records import PrivateRecord, PublicRecord

# A damaged file of another format can have a key's length. One raw key in 2^30 starts like this.
_DER_START = re.compile(
    rb"\x30(?:.\x02\x01[\0-\3]\x30|\x82..(?:\x30[\x01-\x7f]\x06|\x30[\x81\x82]|\x02\x01))",
    re.DOTALL,
)
_TEXT_MARKS = ("-----", '"kty"', "PRIVATE KEY", "PUBLIC KEY", "CERTIFICATE")


def sizes(params: ParameterSet) -> dict[int, str]:
    return {
        params.seed_size: "seed",
        params.private_key_size: "private key",
        params.public_key_size: "public key",
        params.private_key_size + params.public_key_size: "key pair",
    }


class RawKey(NamedTuple):
    data: bytes
    notation: str

    def __repr__(self) -> str:
        return f"<{len(self.data)} raw bytes>"

    @property
    def parameter_sets(self) -> list[ParameterSet]:
        """Those that have a key of this length."""
        return [params for params in algorithms.PARAMETER_SETS if len(self.data) in sizes(params)]

    @property
    def kind(self) -> str:
        """What the length fits, if it fits a set. No length is two kinds."""
        return sizes(self.parameter_sets[0])[len(self.data)]

    def to_record(self, params: ParameterSet) -> PrivateRecord | PublicRecord:
        """`params` is one of `parameter_sets`."""
        if self.kind == "public key":
            return PublicRecord(params, self.data)
        return pkcs8.from_bare(params, self.data)


def read(content: bytes | str) -> RawKey | None:
    """The bytes, of any length, unless they show signs of another format."""
    text = texts.to_text(content)
    decoded = texts.decode_bare(text)
    if decoded and decoded[0]:  # Never binary: 32 hex digits are half a seed, not a whole one.
        key = RawKey(*decoded)
        text = texts.to_text(key.data)
    elif isinstance(content, bytes) and content:
        key = RawKey(content, "binary")
    else:
        return None
    return None if _DER_START.match(key.data) or any(m in text for m in _TEXT_MARKS) else key
