import pickle

import pytest

import pydilithium as dl
from pydilithium import reference

from harness.model import model_keys


@pytest.mark.parametrize("name", reference.PARAMETER_SETS)
def test_values_and_sizes_equal_the_models(name):
    params, model = dl.ParameterSet(name), reference.PARAMETER_SETS[name]
    for field in ("name", "k", "l", "eta", "tau", "beta", "gamma1", "gamma2", "omega"):
        assert getattr(params, field) == getattr(model, field)
    assert (params.public_key_size, params.private_key_size) == tuple(map(len, model_keys(model)))
    assert len(dl.PrivateKey.generate(name).sign(b"")) == params.signature_size


def test_the_standards_sizes():
    sets = dl.ML_DSA_44, dl.ML_DSA_65, dl.ML_DSA_87
    assert [p.signature_size for p in sets] == [2420, 3309, 4627]
    assert [p.collision_strength for p in sets] == [128, 192, 256]


def test_names_in_any_case_give_the_same_object():
    assert dl.PrivateKey.generate("ml-Dsa-44").params is dl.ML_DSA_44
    assert dl.PrivateKey.generate().params is dl.ML_DSA_65
    assert pickle.loads(pickle.dumps(dl.ML_DSA_87)) is dl.ML_DSA_87


def test_unknown_sets():
    with pytest.raises(ValueError, match="'ML-DSA-66'; choose from ML-DSA-44, ML-DSA-65"):
        dl.PrivateKey.generate("ML-DSA-66")
    for wrong in (65, b"ML-DSA-65", [], None):
        with pytest.raises(
            TypeError, match=f"ParameterSet or its name, not {type(wrong).__name__}"
        ):
            dl.PrivateKey.generate(wrong)


@pytest.mark.parametrize(
    "call",
    [
        lambda key, secret: dl.PrivateKey.from_seed(secret, "ML-DSA-65"),
        lambda key, secret: key.sign_prehashed(bytes(64), secret),
        lambda key, secret: key.to_private_pem(form=secret),
        lambda key, secret: key.to_private_pem(form=secret.encode()),
        lambda key, secret: dl.backends.use(secret).__enter__(),
    ],
)
def test_a_secret_in_place_of_a_name_is_not_shown(call):
    key = dl.PrivateKey.generate("ML-DSA-44")
    with pytest.raises(ValueError, match=r"unknown [a-z ]+ \(not shown\); choose from"):
        call(key, key.to_seed().hex())


def test_sets_are_read_only():
    with pytest.raises(AttributeError):
        dl.ML_DSA_44.signature_size = 1
