"""The lab's methods as requests. csrc/lab/calls/method_calls.c gives the formats."""

from pydilithium.lab import _methods

from .calls import LEVELS, Call, blob, call, encode

DEFAULT = "pspm8/ntt/r0-by-polynomial"
PRODUCTS, TRANSFORMS = _methods._PRODUCTS, _methods._TRANSFORMS
T_PRODUCTS = ["ntt", "index", "index-nonnegative", "pspm64", "ntt769x3329"]


def names(params):
    return _methods.methods(params.name)


def fields(method):
    native, _ = _methods._parse(method)
    return [native.s_product, native.t_product, native.step, native.z_first]


def with_transform(transform, inner):
    """The same call with that NTT, or with None, the backend's own."""
    if transform is None:
        return inner
    head = encode([TRANSFORMS[transform], blob(inner.name.encode() + b"\0")])
    return Call("with_transform", inner.params, head + inner.request, inner.repeats)


def transform_of(method):
    return _methods._parse(method)[1]


def method_call(name, params, method, *parts):
    return with_transform(transform_of(method), call(name, params, fields(method), *parts))


def sign_call(params, method, sk, mus, held=True):
    return method_call("method_sign", params, method, sk, len(mus), mus, held)


def verify_call(params, method, pk, mu, signature, held=True):
    return method_call("method_verify", params, method, pk, mu, signature, held)


def kernel_names(target):
    """For each group of method kernels, the instruction set whose code the target runs."""
    words = target.one(call("method_kernel_names", LEVELS[0])).read().decode().split()
    return dict(zip(words[::2], words[1::2], strict=True))


def offline_call(params, sk, mu, count, seeds, kappa=-1, packed=False):
    """seeds is rnd for each commitment, or with a kappa, the raw mask seed."""
    return call("offline_sign", params, sk, packed, mu, count, kappa, seeds)
