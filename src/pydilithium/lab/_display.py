"""Results as tables, in a terminal and in a notebook."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: bool = False
    """Whether the last column is prose, which a terminal shows unpadded."""


class Displayed(ABC):
    """The HTML sets no colour, so that it follows the notebook's theme."""

    @abstractmethod
    def _table(self) -> Table: ...

    def __repr__(self) -> str:
        title, header, rows, notes = self._table()
        widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
        if notes:
            widths[-1] = 0
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
            for row in (header, *rows)
        ]
        return "\n".join([title, *lines])

    def _repr_html_(self) -> str:
        def line(tag: str, cells: Sequence[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        title, header, rows, _ = self._table()
        body = "".join(line("td", row) for row in rows)
        return (
            f"<p><b>{escape(title)}</b></p>"
            f"<table><thead>{line('th', header)}</thead><tbody>{body}</tbody></table>"
        )
