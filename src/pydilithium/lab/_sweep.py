"""Sizes, attempts and work over a grid of parameters. It knows nothing of security."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from ._display import Displayed, Table
from ._extras import needed_by
from ._orders import work
from ._parameters import CHECKS, NUMBERS, AnyParameters, CustomParameters, resolve
from ._theory import theory

if TYPE_CHECKING:
    import pandas as pd

_FIELDS = (*NUMBERS, "symmetric_mask")
_FIGURES = ("public_key_size", "signature_size", "attempts", "work")
_MAX_ROWS = 100_000
_SHOWN_ROWS = 60


@dataclass(frozen=True)
class Row:
    """One combination. If it is impossible, `problem` says why, and the rest is None."""

    values: dict[str, Any]
    problem: str | None = None
    params: CustomParameters | None = None
    public_key_size: int | None = None
    signature_size: int | None = None
    attempts: float | None = None
    """The mean for a signature, by theory."""
    work: float | None = None
    """Products with the challenge for a signature, as `lab.work` counts them by default."""

    def _cells(self) -> list[str]:
        figures = [getattr(self, name) for name in _FIGURES]
        return [*map(str, self.values.values()), *map(_formatted, figures), self.problem or ""]


def _formatted(figure: float | None) -> str:
    if isinstance(figure, float):
        return f"{figure:.2f}" if figure < 1e6 else f"{figure:.2e}"
    return "-" if figure is None else str(figure)


@dataclass(frozen=True, repr=False)
class Sweep(Displayed):
    """A row for each combination, with the last field changing fastest."""

    params: AnyParameters
    rows: tuple[Row, ...]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def to_dataframe(self) -> pd.DataFrame:
        """A column for each swept field, each figure and the problem."""
        with needed_by("to_dataframe"):
            import pandas as pd

        columns = *_FIGURES, "problem"
        frame = pd.DataFrame(
            [row.values | {name: getattr(row, name) for name in columns} for row in self]
        )
        return frame.astype(dict(zip(_FIGURES, ["Int64", "Int64", float, float], strict=True)))

    def _table(self) -> Table:
        title = f"Variations of {self.params}, by theory. Nothing here says that one is secure"
        if len(self) > _SHOWN_ROWS:
            title += f". The first {_SHOWN_ROWS} rows of {len(self):,}"
        figures = ["public key (bytes)", "signature (bytes)", "attempts", "work"]
        header = [*self[0].values, *figures, "impossible"]
        return Table(title, header, [row._cells() for row in self.rows[:_SHOWN_ROWS]], notes=True)


def _row(base: AnyParameters, values: dict[str, Any]) -> Row:
    try:
        params = CustomParameters.like(base, **values)
    except ValueError as error:
        return Row(values, str(error))
    expected, cost = theory(params), work(params).per_signature
    if not math.isfinite(cost):
        return Row(values, f"the {min(CHECKS, key=expected.p)} check never passes")
    sizes = params.public_key_size, params.signature_size
    return Row(values, None, params, *sizes, expected.expected_attempts, cost)


def _axis(name: str, values: object) -> list[object]:
    if name not in _FIELDS:
        raise TypeError(f"{name!r} cannot be swept; choose from {', '.join(_FIELDS)}")
    axis = list(islice(values, _MAX_ROWS + 1)) if isinstance(values, Iterable) else [values]
    if not axis:
        raise ValueError(f"{name} has no values")
    return axis


def sweep(params: AnyParameters | str, **values: Iterable[int] | int) -> Sweep:
    """Sizes, attempts and work for every combination of the values. **It ignores security.**

    Each row is `CustomParameters.like(params, ...)`, so beta follows tau * eta unless it is given.
    """
    base, axes = resolve(params), [_axis(*item) for item in values.items()]
    if math.prod(map(len, axes)) > _MAX_ROWS:
        raise ValueError(f"a sweep may have at most {_MAX_ROWS:,} combinations")
    rows = (_row(base, dict(zip(values, chosen, strict=True))) for chosen in product(*axes))
    return Sweep(base, tuple(rows))
