"""JSON Web Keys of type AKP."""

from __future__ import annotations

import base64
import hashlib
import json
from collections.abc import Mapping

from ..errors import InvalidKey
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from . import texts
from .records import PrivateRecord, PublicRecord

ALGORITHMS = {params.name: params for params in (ML_DSA_44, ML_DSA_65, ML_DSA_87)}

_MAX_BRACKETS = 200  # Bounds the parser's recursion, whatever the interpreter's own limit is.


def from_public_key(params: ParameterSet, data: bytes) -> dict[str, str]:
    if params.name not in ALGORITHMS:
        raise ValueError(f"{params} has no JSON Web Key form; only ML-DSA does")
    members = {"kty": "AKP", "alg": params.name, "pub": _encode(data)}
    canonical = json.dumps(members, sort_keys=True, separators=(",", ":"))  # RFC 7638
    return {"kid": _encode(hashlib.sha256(canonical.encode()).digest()), **members}


def with_seed(public: dict[str, str], seed: bytes) -> dict[str, str]:
    return {**public, "priv": _encode(seed)}


def parse(text: str) -> Mapping[str, object]:
    """The one JSON object in the text, whatever stands around it."""
    if text.count("{") + text.count("[") > _MAX_BRACKETS:
        raise InvalidKey("the JSON is nested too deeply, or has too many parts, to be one key")
    try:
        document, end = json.JSONDecoder().raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except ValueError:
        problem = "a number is too long" if "{" in text else "it holds no object"
    else:
        if '"kty"' in text[end:]:
            raise InvalidKey("found several JSON objects; keep only the key to use")
        return dict(document)
    # Raised out here so that the parser's error, which holds the whole text, is not attached.
    raise InvalidKey(f"the JSON is malformed or truncated: {problem}")


def to_record(jwk: Mapping[str, object]) -> PrivateRecord | PublicRecord:
    keys = jwk.get("keys")
    if "kty" not in jwk and isinstance(keys, list) and all(isinstance(k, Mapping) for k in keys):
        if len(keys) != 1:
            raise InvalidKey(f"this JSON Web Key set holds {len(keys)} keys; pass the one to use")
        jwk = keys[0]
    if (kind := _member(jwk, "kty")) != "AKP":
        raise InvalidKey(f"this JSON Web Key's type is {kind[:40]!r}; ML-DSA keys have 'AKP'")
    if (name := _member(jwk, "alg")) not in ALGORITHMS:
        raise InvalidKey(
            f"this JSON Web Key's algorithm is {name[:40]!r}, not one of {', '.join(ALGORITHMS)}"
        )
    params, public = ALGORITHMS[name], _bytes_member(jwk, "pub")
    if jwk.get("priv") is None:
        return PublicRecord(params, public)
    return PrivateRecord(params, "seed", seed=_bytes_member(jwk, "priv"), public_keys=(public,))


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _member(jwk: Mapping[str, object], name: str) -> str:
    value = jwk.get(name)
    if not isinstance(value, str):
        raise InvalidKey(f"a JSON Web Key needs a string member {name!r}, and this has none")
    return value


def _bytes_member(jwk: Mapping[str, object], name: str) -> bytes:
    return texts.decode_base64(_member(jwk, name), f"the JSON Web Key's {name!r}")
