"""What lets one set of tests run on every backend, in this process or inside an emulator."""

from pathlib import Path

from .profiles import PROFILE

__all__ = ["PROFILE", "ROOT"]

ROOT = Path(__file__).parents[2]
