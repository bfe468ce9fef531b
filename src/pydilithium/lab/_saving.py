"""Writes results as .npz files. docs/lab.md gives the format, which only ever grows."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np

from ._parameters import AnyParameters, CustomParameters

File: TypeAlias = str | os.PathLike[str] | IO[bytes]

FORMAT = "pydilithium.lab"
VERSION = 1


def path_of(file: File, method: str) -> Path | None:
    if isinstance(file, str | os.PathLike):
        return Path(file)
    if not hasattr(file, method) or hasattr(file, "encoding"):
        raise TypeError(f"file must be a path or a binary file, not {type(file).__name__}")
    return None


def save(
    file: File, kind: str, params: AnyParameters, seed: int, simulated: bool, arrays: dict[str, Any]
) -> None:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "kind": kind,
        "params": asdict(params) if isinstance(params, CustomParameters) else params.name,
        "seed": seed,
        "simulated": simulated,
    }
    if isinstance(stored := header["params"], dict):  # Readers pass over unknown fields only here.
        header["collision_strength"] = stored.pop("collision_strength")
    arrays = {"header": np.array(json.dumps(header)), **arrays}
    path = path_of(file, "write")
    if path is None:
        np.savez_compressed(file, **arrays)
        return
    # An interrupted save must not destroy an earlier one.
    path = path.resolve()
    partial = path.with_name(f"{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with partial.open("xb") as stream:
            np.savez_compressed(stream, **arrays)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)
