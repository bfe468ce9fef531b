"""The examples of docs/porting.md, and what the page says of the other libraries."""

import re
import sys

import pqcrypto
import pytest
from cryptography import exceptions
from dilithium_py import dilithium, ml_dsa

import pydilithium as dl
from pydilithium.integrations.cryptography import to_cryptography

from harness import ROOT, toolchain

PAGE = (ROOT / "docs/porting.md").read_text(encoding="utf-8")
EXAMPLES = {
    section.partition("\n")[0]: "".join(examples)
    for section in PAGE.split("\n## ")
    if (examples := re.findall(r"^```python\n(.*?)^```", section, re.DOTALL | re.MULTILINE))
}
del EXAMPLES["liboqs-python"]  # Its wheel lacks liboqs, which an import would download and build.


@pytest.mark.parametrize("section", EXAMPLES)
def test_examples(section, tmp_path):
    (tmp_path / "example.py").write_text(EXAMPLES[section], encoding="utf-8")
    toolchain.run(sys.executable, "-W", "error", "example.py", cwd=tmp_path)


def test_each_library_has_an_example():
    assert {"cryptography", "dilithium-py", "pqcrypto"} <= set(EXAMPLES)


def test_how_each_library_reports_a_bad_signature():
    key = dl.PrivateKey.generate("ML-DSA-65")
    public, signature = key.public_key(), key.sign(b"other")
    assert ml_dsa.ML_DSA_65.verify(public.to_bytes(), b"m", signature) is False
    with pytest.raises(pqcrypto.InvalidSignatureError):
        pqcrypto.ml_dsa_65.verify(public.to_bytes(), b"m", signature)
    with pytest.raises(exceptions.InvalidSignature):
        to_cryptography(public).verify(signature, b"m")
    assert not issubclass(dl.InvalidSignature, exceptions.InvalidSignature | ValueError)


@pytest.mark.parametrize(("level", "standard"), [(2, 44), (3, 65), (5, 87)])
def test_round_3_against_ml_dsa(level, standard):
    theirs = getattr(dilithium, f"Dilithium{level}")
    public, secret = theirs.keygen()
    signature = theirs.sign(secret, b"m")
    key = dl.PrivateKey.from_expanded_bytes(f"Dilithium{level}", secret)
    assert key.sign(b"m", deterministic=True) == signature
    with pytest.raises(dl.InvalidSignature):
        dl.PublicKey.from_bytes(f"ML-DSA-{standard}", public).verify(signature, b"m")
    guide = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    for params in (key.params, dl.ParameterSet(f"ML-DSA-{standard}")):
        sizes = params.public_key_size, params.private_key_size, params.signature_size
        assert f"| `{params}` | {level} | {' | '.join(map(str, sizes))} |" in guide
