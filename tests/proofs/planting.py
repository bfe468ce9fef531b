"""Copies of the C source with one bug, which a proof must then fail on."""

import shutil

import build_plan


def planted(folder, name, right, wrong, original=build_plan.ROOT):
    copy = shutil.copytree(original, folder / original.name)
    text = (copy / name).read_text()
    assert text.count(right) == 1, f"{name} has changed: plant this bug anew"
    (copy / name).write_text(text.replace(right, wrong))
    return copy
