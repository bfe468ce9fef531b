"""Without an extra, what needs it says so, and the rest works."""

import sys

import pytest

from pydilithium import lab

from harness import toolchain


def run_without(package, code):
    script = f"import sys; sys.modules[{package!r}] = None; from pydilithium import lab; {code}"
    return toolchain.attempt(sys.executable, "-c", script)


@pytest.mark.parametrize(
    ("package", "code", "extra"),
    [
        ("numpy", "lab.theory", "lab"),
        ("numpy", "import pydilithium.lab.kernels", "lab"),
        ("tqdm", "from pydilithium.lab import sample", "lab"),
        ("matplotlib", "import pydilithium.lab.plot", "lab"),
        ("pandas", "lab.sample('ML-DSA-44', 1).to_dataframe()", "notebooks"),
    ],
)
def test_a_missing_package_names_its_extra(package, code, extra):
    error = run_without(package, code).stderr
    assert error.endswith(f"needs {package}: pip install 'pydilithium[{extra}]'\n")


def test_the_signing_methods_need_no_numpy():
    code = (
        "import pydilithium as dl; key = dl.PrivateKey.generate(); "
        "method = lab.methods(key.params)[0]; "
        "lab.verify(key.public_key(), lab.sign(key, b'', method), b'', method); print('verified')"
    )
    assert run_without("numpy", code).stdout == "verified\n"


def test_every_name_resolves():
    assert all(hasattr(lab, name) for name in lab.__all__)
    assert not hasattr(lab, "samples")
