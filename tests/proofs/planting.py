"""Copies of the C source with one bug, which a proof must then fail on."""

import shutil

import pytest

import build_plan
from proofs.symbolic import UnprovedError


def planted(folder, name, right, wrong, original=build_plan.ROOT):
    copy = shutil.copytree(original, folder / original.name)
    text = (copy / name).read_text()
    assert text.count(right) == 1, f"{name} has changed: plant this bug anew"
    (copy / name).write_text(text.replace(right, wrong))
    return copy


def require_caught(prove, folder, complaint, name, right, wrong):
    """That the checker's prove(csrc=...) fails so, once a file under kernels/ has this bug."""
    csrc = planted(folder, f"kernels/{name}", right, wrong)
    with pytest.raises(UnprovedError, match=complaint):
        prove(csrc=csrc)
