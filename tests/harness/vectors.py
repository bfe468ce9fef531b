"""The public vectors, read from the folder that PYDILITHIUM_VECTORS names."""

import gzip
import hashlib
import json
import os
from functools import cache
from pathlib import Path

import pytest

from pydilithium import reference


def path(name):
    folder = os.environ.get("PYDILITHIUM_VECTORS")
    if not folder:
        pytest.skip("PYDILITHIUM_VECTORS does not name the folder of public vectors")
    return Path(folder, name)


def load(name):
    data = path(name).read_bytes()
    return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)


class Record(dict):
    """A test with its group's fields and its expected result. Attributes decode hex."""

    def __getattr__(self, name):
        if name not in self:
            raise AttributeError(name)
        return bytes.fromhex(self[name])

    @property
    def params(self):
        return reference.PARAMETER_SETS[self["parameterSet"]]

    @property
    def mode(self):
        if self["signatureInterface"] == "external":
            return "pure" if self["preHash"] == "pure" else "prehash"
        return "mu" if self["externalMu"] else "internal"

    @property
    def hash_name(self):
        return self["hashAlg"].lower().replace("sha2-", "sha").replace("/", "_").replace("-", "_")

    @property
    def digest(self):
        hashed = hashlib.new(self.hash_name, self.message)
        size = {"shake_128": 32, "shake_256": 64}.get(self.hash_name)
        return hashed.digest(size) if size else hashed.digest()

    @property
    def formatted(self):
        """M', in every mode but mu."""
        if self.mode == "pure":
            return reference.format_message(self.params, self.message, self.context)
        if self.mode == "prehash":
            return reference.format_prehashed(
                self.params, self.digest, self.hash_name, self.context
            )
        return self.message


@cache
def acvp(folder):
    prompt, answers = (
        load(f"acvp/ML-DSA-{folder}/{name}.json.gz")["testGroups"]
        for name in ("prompt", "expectedResults")
    )
    expected = {test["tcId"]: test for group in answers for test in group["tests"]}
    cases = [Record(g | test | expected[test["tcId"]]) for g in prompt for test in g["tests"]]
    assert len(cases) == len(expected) > 0
    return cases


def rejection_kats():
    tables = load("acvp/rejection-kats.json")
    return [Record(case) for case in tables["rejection_paths"] + tables["many_rejections"]]
