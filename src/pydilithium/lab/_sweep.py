"""Sizes, attempts, work and estimated security over a grid of parameters."""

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
from ._progress import progress_bar
from ._security import CAVEAT, security
from ._theory import theory

if TYPE_CHECKING:
    import pandas as pd

_FIELDS = (*NUMBERS, "symmetric_mask")
# Each figure of a row, and its heading.
_FIGURES = {
    "public_key_size": "key bytes",
    "signature_size": "signature bytes",
    "attempts": "attempts",
    "work": "work",
    "key_recovery": "key recovery",
    "forgery": "forgery",
    "strong_forgery": "strong forgery",
    "bits": "least bits",
}
_MAX_ROWS = 100_000
_SHOWN_ROWS = 60


@dataclass(frozen=True)
class Row:
    """One combination of a sweep. If it is impossible, all but `values` and `problem` are None.

    Attributes:
        values: The swept fields, by name.
        problem: The constraint that the combination breaks, or the check that never passes.
        params: The parameters.
        public_key_size: In bytes.
        signature_size: In bytes.
        attempts: The mean for a signature, by theory.
        work: Products with the challenge for a signature, as `lab.work` counts them by default.
        key_recovery: The classical bits of that attack, as `lab.security` estimates them.
        forgery: The same for forgery.
        strong_forgery: The same for strong forgery.
        bits: The least of those three and of `Security.challenge`.
    """

    values: dict[str, Any]
    problem: str | None = None
    params: CustomParameters | None = None
    public_key_size: int | None = None
    signature_size: int | None = None
    attempts: float | None = None
    work: float | None = None
    key_recovery: float | None = None
    forgery: float | None = None
    strong_forgery: float | None = None
    bits: float | None = None

    def _cells(self) -> list[str]:
        figures = [getattr(self, name) for name in _FIGURES]
        return [*map(str, self.values.values()), *map(_formatted, figures), self.problem or ""]


def _formatted(figure: float | None) -> str:
    if isinstance(figure, float):
        return f"{figure:.2f}" if figure < 1e6 else f"{figure:.2e}"
    return "-" if figure is None else str(figure)


@dataclass(frozen=True, repr=False)
class Sweep(Displayed):
    """The rows of `lab.sweep`. It can be indexed and iterated, and shows the first 60 as a table.

    Attributes:
        params: The set that the rows vary.
        rows: A `Row` for each combination, with the last field changing fastest.
    """

    params: AnyParameters
    rows: tuple[Row, ...]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]

    def to_dataframe(self) -> pd.DataFrame:
        """Gives every row, with a column for each swept field, each figure and the problem.

        Raises:
            ModuleNotFoundError: pandas is not installed.
        """
        with needed_by("to_dataframe"):
            import pandas as pd

        columns = *_FIGURES, "problem"
        frame = pd.DataFrame(
            [row.values | {name: getattr(row, name) for name in columns} for row in self]
        )
        return frame.astype({name: "Int64" if "size" in name else float for name in _FIGURES})

    def _table(self) -> Table:
        title = f"Variations of {self.params}, by theory, with classical bits. {CAVEAT}"
        if len(self) > _SHOWN_ROWS:
            title += f". The first {_SHOWN_ROWS} rows of {len(self):,}"
        header = [*self[0].values, *_FIGURES.values(), "impossible"]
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
    estimate = security(params)
    attacks = estimate.key_recovery, estimate.forgery, estimate.strong_forgery
    bits = *(attack.classical for attack in attacks), estimate.bits
    return Row(values, None, params, *sizes, expected.expected_attempts, cost, *bits)


def _axis(name: str, values: object) -> list[object]:
    if name not in _FIELDS:
        raise TypeError(f"{name!r} cannot be swept; choose from {', '.join(_FIELDS)}")
    axis = list(islice(values, _MAX_ROWS + 1)) if isinstance(values, Iterable) else [values]
    if not axis:
        raise ValueError(f"{name} has no values")
    return axis


def sweep(
    params: AnyParameters | str, *, progress: bool = True, **values: Iterable[int] | int
) -> Sweep:
    """Computes sizes, attempts, work and estimated security for every combination of values.

    Each row is `CustomParameters.like(params, ...)`, so beta follows tau·eta unless it is given.
    The bits are those of `lab.security`: **one model, and no basis for deploying a set.**

    Args:
        params: The set to vary.
        progress: Whether a long sweep shows a progress bar.
        **values: A value or several for any field of `CustomParameters` but `name`.

    Returns:
        A row for each combination, including those that are impossible.

    Raises:
        TypeError: A field is unknown, or a value is not an integer.
        ValueError: A field has no values, or there are over 100,000 combinations.
    """
    base, axes = resolve(params), [_axis(*item) for item in values.items()]
    if (total := math.prod(map(len, axes))) > _MAX_ROWS:
        raise ValueError(f"a sweep may have at most {_MAX_ROWS:,} combinations")
    rows = []
    with progress_bar(base, total, progress, "rows") as bar:
        for chosen in product(*axes):
            rows.append(_row(base, dict(zip(values, chosen, strict=True))))
            bar.update()
    return Sweep(base, tuple(rows))
