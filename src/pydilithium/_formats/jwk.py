"""JSON Web Keys of type AKP."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Mapping

from ..errors import InvalidKey
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from . import texts
from .algorithms import OtherAlgorithm
from .records import PrivateRecord, PublicRecord

ALGORITHMS = {params.name: params for params in (ML_DSA_44, ML_DSA_65, ML_DSA_87)}

_MAX_DEPTH = 32  # Bounds the parser's recursion, whatever the interpreter's own limit is.
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|(?P<opens>[{[])|(?P<closes>[]}])')


def from_public_key(params: ParameterSet, data: bytes, kid: str | None) -> dict[str, str]:
    if params.name not in ALGORITHMS:
        raise ValueError(f"{params} has no JSON Web Key form; only ML-DSA does")
    if kid is None:
        kid = thumbprint(params.name, data)
    elif not isinstance(kid, str):
        raise TypeError(f"kid must be str, not {type(kid).__name__}")
    return {"kid": kid, **_required_members(params.name, data)}


def thumbprint(name: str, data: bytes) -> str:
    """RFC 7638, with SHA-256."""
    canonical = json.dumps(_required_members(name, data), sort_keys=True, separators=(",", ":"))
    return _encode(hashlib.sha256(canonical.encode()).digest())


def _required_members(name: str, data: bytes) -> dict[str, str]:
    return {"kty": "AKP", "alg": name, "pub": _encode(data)}


def with_seed(public: dict[str, str], seed: bytes) -> dict[str, str]:
    return {**public, "priv": _encode(seed)}


def parse(text: str) -> Mapping[str, object]:
    """The one JSON object in the text, whatever stands around it."""
    _check_depth(text)
    try:
        document, end = json.JSONDecoder().raw_decode(text, text.index("{"))
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except ValueError:
        problem = "a number is too long" if "{" in text else "it holds no object"
    else:
        if '"kty"' in text[end:]:
            raise InvalidKey(
                "found several JSON objects; keep only the key to use, or write a set as "
                '{"keys": [...]}'
            )
        return dict(document)
    # Raised out here so that the parser's error, which holds the whole text, is not attached.
    raise InvalidKey(f"the JSON is malformed or truncated: {problem}")


def _check_depth(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, max(text.find("{"), 0)):
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        if depth > _MAX_DEPTH:
            raise InvalidKey(f"the JSON is nested too deeply: over {_MAX_DEPTH} levels")
        if depth == 0:
            return


def to_record(jwk: Mapping[str, object]) -> PrivateRecord | PublicRecord:
    keys = jwk.get("keys")
    if "kty" not in jwk and isinstance(keys, list) and all(isinstance(k, Mapping) for k in keys):
        if len(keys) != 1:
            raise InvalidKey(
                f"this JSON Web Key set holds {len(keys)} keys; pass the one to use, "
                "or read them all with load_key_set or the command's --keyring"
            )
        jwk = keys[0]
    public = to_public_record(jwk)
    if jwk.get("priv") is None:
        return public
    seed = _bytes_member(jwk, "priv")
    return PrivateRecord(public.params, "seed", seed=seed, public_keys=(public.data,))


def to_public_record(jwk: Mapping[str, object]) -> PublicRecord:
    # A key that means ML-DSA but misspells it is damaged: a set must not pass over it in silence.
    name = jwk.get("alg")
    means_ours = isinstance(name, str) and name.strip().upper() in ALGORITHMS
    refusal = InvalidKey if means_ours else OtherAlgorithm
    if (kind := _member(jwk, "kty")) != "AKP":
        raise refusal(f"this JSON Web Key's type is {kind[:40]!r}; ML-DSA keys have 'AKP'")
    if (name := _member(jwk, "alg")) not in ALGORITHMS:
        raise refusal(
            f"this JSON Web Key's algorithm is {name[:40]!r}, not one of {', '.join(ALGORITHMS)}"
        )
    return PublicRecord(ALGORITHMS[name], _bytes_member(jwk, "pub"))


def is_for_signatures(jwk: Mapping[str, object]) -> bool:
    """Whether neither "use" nor "key_ops" keeps the key for something else."""
    operations = jwk.get("key_ops")
    allowed = operations is None or (
        isinstance(operations, list) and ("verify" in operations or "sign" in operations)
    )
    return allowed and jwk.get("use") in (None, "sig")


def kid_of(jwk: Mapping[str, object]) -> str | None:
    return None if jwk.get("kid") is None else _member(jwk, "kid")


def ambiguity(kid: str) -> str:
    return f"the key set has two different keys with the kid {kid[:80]!r}"


def _encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _member(jwk: Mapping[str, object], name: str) -> str:
    value = jwk.get(name)
    if not isinstance(value, str):
        raise InvalidKey(f"a JSON Web Key needs a string member {name!r}, and this has none")
    return value


def _bytes_member(jwk: Mapping[str, object], name: str) -> bytes:
    return texts.decode_base64(_member(jwk, name), f"the JSON Web Key's {name!r}")
