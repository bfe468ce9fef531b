"""JSON Web Keys of type AKP."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Mapping

from ..errors import InvalidKey
from ..parameters import ML_DSA_44, ML_DSA_65, ML_DSA_87, ParameterSet
from . import texts
from .algorithms import OtherAlgorithm
from .records import Entry, Kind, PrivateRecord, PublicRecord, Record

ALGORITHMS = {params.name: params for params in (ML_DSA_44, ML_DSA_65, ML_DSA_87)}
NOT_A_KEY = "this JSON is no JSON Web Key or set: it needs a member 'kty', or a list named 'keys'"

_PUBLIC_MEMBERS = ("kid", "use", "key_ops", "x5u", "x5c", "x5t", "x5t#S256")  # RFC 7517, 4.

_MAX_DEPTH = 32  # Bounds the parser's recursion, whatever the interpreter's own limit is.
_BRACKET = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^][{}"]++)*+(?:([{[])|([]}])|\Z)', re.DOTALL)
_COMMENT = re.compile(r"\n[^\S\n]*+(?:#|;|//).*")
_LAST_COMMA = re.compile(r",(?=[ \t]*+\n\s*+[]}])")
_DECODER = json.JSONDecoder()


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


def inherit(written: Mapping[str, object], old: Mapping[str, object]) -> dict[str, object]:
    """A key as it is written here, with what its earlier JSON Web Key said about it."""
    if is_private(old) and not is_private(written):  # An unknown member could be a secret.
        old = {name: old[name] for name in _PUBLIC_MEMBERS if name in old}
        if isinstance(operations := old.get("key_ops"), list) and "sign" in operations:
            others = (each for each in operations if each not in ("sign", "verify"))
            old["key_ops"] = ["verify", *others]
    kid = {} if old.get("kid") is None else {"kid": old["kid"]}
    return {**old, **written, **kid}


def lone_key(data: bytes) -> Mapping[str, object] | None:
    """The members of a file that is one flat key just as programs write it, without a scan."""
    if data.rfind(b"{") != 0 or b"[" in data:
        return None
    try:
        members: Mapping[str, object] = json.loads(data.decode("ascii"))
    except ValueError:
        return None
    return members if "kty" in members else None


class Text:
    """A text in which JSON objects stand, among other things and with comments inside them."""

    def __init__(self, text: str) -> None:
        # Comments become spaces, so that every position stays true.
        text, comments = _COMMENT.subn(lambda line: "\n".ljust(len(line[0])), text)
        if comments:  # If a set's last key is commented out, the one before keeps its comma.
            text = _LAST_COMMA.sub(" ", text)
        self._text = text

    def object_at(self, start: int) -> tuple[Mapping[str, object], int]:
        """The object, and where it ends."""
        self._check_depth(start)
        try:
            return _DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as bad:
            problem = f"{bad.msg.removesuffix(' at')} at line {bad.lineno}, column {bad.colno}"
        except ValueError:
            problem = "a number is too long"
        # Raised out here so that the parser's error, which holds the whole text, is not attached.
        raise InvalidKey(f"the JSON is malformed or truncated: {problem}")

    def _check_depth(self, start: int) -> None:
        depth = 0
        for bracket in _BRACKET.finditer(self._text, start):
            depth += 1 if bracket.lastindex == 1 else -1
            if depth > _MAX_DEPTH:
                raise InvalidKey(f"the JSON is nested too deeply: over {_MAX_DEPTH} levels")
            if depth == 0:
                return


def entries(document: Mapping[str, object], place: str = "") -> Iterator[Entry]:
    """Those of one key, or of a set."""
    if "kty" in document:
        yield _entry(document, place)
    elif isinstance(members := document.get("keys"), list | tuple):
        for number, member in enumerate(members, 1):
            yield _entry(member, f"key {number} of the set")
    else:
        yield Entry(Kind.UNREADABLE, "JWK", place, InvalidKey(NOT_A_KEY))


def _entry(member: object, place: str) -> Entry:
    if not isinstance(member, Mapping):
        return Entry(Kind.UNREADABLE, "JWK", place, InvalidKey("it is not a JSON object"))
    kind = Kind.PRIVATE if is_private(member) else Kind.PUBLIC
    try:
        return Entry(kind, "JWK", place, _record(member), members=member)
    except InvalidKey as error:
        return Entry(kind, "JWK", place, error, members=member)


def _record(jwk: Mapping[str, object]) -> Record:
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
    if jwk.get("kid") is not None:
        _member(jwk, "kid")
    public = PublicRecord(ALGORITHMS[name], _bytes_member(jwk, "pub")).checked()
    if jwk.get("priv") is None:
        return public
    return PrivateRecord(public.params, "seed", _bytes_member(jwk, "priv"), None, (public.data,))


def is_private(jwk: Mapping[str, object]) -> bool:
    """AKP keeps its secret in "priv", and RSA, EC and OKP in "d"."""
    return jwk.get("priv") is not None or jwk.get("d") is not None


def is_for_signatures(jwk: Mapping[str, object]) -> bool:
    """Whether neither "use" nor "key_ops" keeps the key for something else."""
    operations = jwk.get("key_ops")
    allowed = operations is None or (
        isinstance(operations, list) and ("verify" in operations or "sign" in operations)
    )
    return allowed and jwk.get("use") in (None, "sig")


def certificates(jwk: Mapping[str, object] | None) -> list[bytes]:
    """The DER of those that a key carries in "x5c"."""
    chain = jwk.get("x5c") if jwk else None
    listed = (each for each in chain if isinstance(each, str)) if isinstance(chain, list) else ()
    return [texts.decode_base64(each, "the member x5c") for each in listed]


def default_kid(record: PublicRecord) -> str:
    return thumbprint(f"Hash{record.params}" if record.prehash else record.params.name, record.data)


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
