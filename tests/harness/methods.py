"""The lab's methods as requests. csrc/lab/calls/method_calls.c gives the formats."""

from pydilithium.lab import _methods

from .calls import call

DEFAULT = "pspm8/ntt/r0-by-polynomial"
PRODUCTS = _methods._PRODUCTS


def names(params):
    return _methods.methods(params.name)


def fields(method):
    native = _methods._parse(method)
    return [native.s_product, native.t_product, native.step, native.z_first]


def sign_call(params, method, sk, mus, held=True):
    return call("method_sign", params, fields(method), sk, len(mus), mus, held)


def verify_call(params, method, pk, mu, signature):
    return call("method_verify", params, fields(method), pk, mu, signature)


def offline_call(params, sk, mu, count, seeds, kappa=-1, packed=False):
    """seeds is rnd for each commitment, or with a kappa, the raw mask seed."""
    return call("offline_sign", params, sk, packed, mu, count, kappa, seeds)
