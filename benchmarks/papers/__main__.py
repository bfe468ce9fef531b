"""Prints tables of the papers as Markdown. Run it as `make bench-papers TABLES="tee-vi tee-x"`."""

import argparse
import inspect
from collections.abc import Iterable, Iterator

from . import COUNTED, REPORTS, TABLES, TIMED
from .comparing import Comparison, count, race
from markdown_table import print_table


def rows(comparisons: Iterable[Comparison], timed: bool) -> Iterator[list[object]]:
    for each in comparisons:
        if timed:
            *costs, saved = race(each.before.job(), each.after.job())
        else:
            costs = count(each.before), count(each.after)
            saved = 1 - costs[1] / costs[0]
        paper = "" if each.paper is None else f"{each.paper:.1f}%"
        yield [each.case, each.before, each.after, *map(round, costs), f"{saved:.1%}", paper]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench-papers", description=__doc__)
    parser.add_argument("tables", nargs="*", help="by default, all that are timed on this CPU")
    names = parser.parse_args().tables or TIMED
    if unknown := [name for name in names if name not in TABLES]:
        parser.error(f"there is no table {unknown[0]!r}; choose from {', '.join(TABLES)}")
    for name in names:
        print(f"## {name}\n\n{inspect.getdoc(TABLES[name])}\n", flush=True)
        if name in REPORTS:
            REPORTS[name]()
        elif comparisons := list(TABLES[name]()):
            unit = "instructions" if name in COUNTED else "ns"
            heading = ["Case", "From", "To", f"From, {unit}", f"To, {unit}", "Saved", "Paper"]
            print_table(heading, rows(comparisons, name in TIMED), labels=3)
        else:
            print("This CPU runs none of the code that it compares.\n")


if __name__ == "__main__":
    main()
