"""Prints a benchmark's results as the manual shows them."""

from collections.abc import Iterable


def print_table(heading: list[str], rows: Iterable[Iterable[object]], labels: int = 1) -> None:
    """The first `labels` columns are text, and the rest figures. Rows appear as they come."""

    def print_row(row: Iterable[object]) -> None:
        cells = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)

    print_row(heading)
    print_row(["---"] * labels + ["---:"] * (len(heading) - labels))
    for row in rows:
        print_row(row)
    print()
