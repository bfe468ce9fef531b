"""PKCS#8 private keys: the three forms of RFC 9881, and the layouts that came before it."""

from __future__ import annotations

from hmac import compare_digest
from typing import TYPE_CHECKING

from .._errors import InvalidKey
from .._params import ParameterSet
from .._private_key import PrivateKey
from .._public_key import PublicKey
from . import _algorithms, _asn1, _encryption, _public, _text

if TYPE_CHECKING:
    from typing_extensions import Buffer

FORMS = ("seed", "expanded", "both")

_ROUND_3_0_EXTRA_BYTES = 16  # Its tr has 48 bytes.


def to_der(key: PrivateKey, form: str | None, password: Buffer | str | None) -> bytes:
    if form is None:
        form = "seed" if key._open_secrets().has_seed else "expanded"
    content: object
    if form == "seed":
        content = key.to_seed()
    elif form == "expanded":
        content = key.to_expanded_bytes()
    elif form == "both":
        content = {"seed": key.to_seed(), "expanded": key.to_expanded_bytes()}
    else:
        raise ValueError(f"unknown form {form!r}; choose from {', '.join(FORMS)}")
    der = _asn1.encode(
        _asn1.PRIVATE_KEY_INFO,
        version=0,
        algorithm=_algorithms.identifier(key.params),
        key=_asn1.encode(_asn1.PRIVATE_KEY, **{form: content}),
    )
    if password is None:
        return der
    return _encryption.encrypt(der, _encryption.password_bytes(password))


def to_pem(key: PrivateKey, form: str | None, password: Buffer | str | None) -> bytes:
    label = "PRIVATE KEY" if password is None else "ENCRYPTED PRIVATE KEY"
    return _text.armour(label, to_der(key, form, password))


def from_info(info: _asn1.Value) -> tuple[PrivateKey, str]:
    """The key, once all its copies of a value agree, and a description of its layout."""
    if info["version"] not in (0, 1):
        raise InvalidKey("unknown PKCS#8 version; only versions 1 and 2 exist")
    params = _algorithms.identify(info["algorithm"])
    key, layout = _from_field(params, bytes(info["key"]))
    if info["public_key"].isValue:
        check_public_key(key, _public.from_bits(params, info["public_key"]))
        layout += ", public key attached"
    return key, layout


def check_public_key(key: PrivateKey, attached: PublicKey) -> None:
    if attached != key.public_key():
        raise InvalidKey(
            f"inconsistent {key.params} private key: the public key stored with it is not its own"
        )


def _from_field(params: ParameterSet, field: bytes) -> tuple[PrivateKey, str]:
    # No tagged layout has the length of a bare one, so the length decides, whatever the content.
    if len(field) in _bare_sizes(params):
        key, layout = _from_bare(params, field)
        return key, f"bare {layout}"
    if (choice := _asn1.match(field, _asn1.PRIVATE_KEY)) is not None:
        form, content = choice.getName(), choice.getComponent()
        if form == "seed":
            return PrivateKey.from_seed(params, bytes(content)), form
        if form == "expanded":
            return _from_bare(params, bytes(content))
        key = PrivateKey.from_seed(params, bytes(content["seed"]))
        if not compare_digest(key.to_expanded_bytes(), bytes(content["expanded"])):
            raise InvalidKey(
                f"inconsistent {params} private key: the seed does not give the expanded key"
            )
        return key, form
    if (parts := _asn1.match(field, _asn1.PRIVATE_PARTS)) is not None:
        return _from_parts(params, parts), "Bouncy Castle sequence"
    raise _unknown_layout(params, len(field))


def _bare_sizes(params: ParameterSet) -> tuple[int, int, int]:
    size = params.private_key_size
    return params.seed_size, size, size + params.public_key_size


def _from_bare(params: ParameterSet, data: bytes) -> tuple[PrivateKey, str]:
    if len(data) not in _bare_sizes(params):
        raise _unknown_layout(params, len(data))
    if len(data) == params.seed_size:
        return PrivateKey.from_seed(params, data), "seed"
    size = params.private_key_size
    key = PrivateKey.from_expanded_bytes(params, data[:size])
    if len(data) == size:
        return key, "expanded"
    check_public_key(key, PublicKey.from_bytes(params, data[size:]))
    return key, "expanded, then public key"


def _from_parts(params: ParameterSet, parts: _asn1.Value) -> PrivateKey:
    if parts["version"] != 0:
        raise InvalidKey(f"unknown version of Bouncy Castle's {params} private key")
    rho, *rest = (_asn1.from_bits(parts[name]) for name in ("rho", "K", "tr", "s1", "s2", "t0"))
    expanded = b"".join([rho, *rest])
    if len(expanded) != params.private_key_size:
        raise _unknown_layout(params, len(expanded))
    key = PrivateKey.from_expanded_bytes(params, expanded)
    if parts["t1"].isValue:
        check_public_key(key, PublicKey.from_bytes(params, rho + _asn1.from_bits(parts["t1"])))
    return key


def _unknown_layout(params: ParameterSet, size: int) -> InvalidKey:
    if params._native.round3 and size - _ROUND_3_0_EXTRA_BYTES in _bare_sizes(params)[1:]:
        return InvalidKey(f"this {params} key has the size of Round 3.0; only Round 3.1 is read")
    return InvalidKey(
        f"the {params} private key is {size} bytes in no known layout; a seed has "
        f"{params.seed_size} and an expanded key {params.private_key_size}"
    )
