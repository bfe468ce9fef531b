"""Runs a kernel's source once on symbols that stand for all its inputs. See docs/proofs.md."""


class UnprovedError(Exception):
    """The code may do something undefined, or something that this checker does not model."""
