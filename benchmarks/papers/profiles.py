"""Where the time of the plain build goes, as perf samples it."""

import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from . import builds
from .work import Work
from harness import toolchain
from harness.remote import Piped
from markdown_table import print_table


def _percent_by_function(work: Work) -> Counter[str]:
    perf = toolchain.require("perf", "linux-perf")
    with tempfile.TemporaryDirectory() as folder:
        samples = Path(folder, "perf.data")
        record = [perf, "record", "--quiet", "--no-buildid-cache", "--event=cpu-clock:u"]
        with Piped([*record, "--output", samples, builds.plain_runner()], "portable") as runner:
            runner.one(replace(work.call, repeats=2000 // work.units))
        report = toolchain.run(perf, "script", "--fields=ip,sym", "--input", samples)
    # The compiler's copies of a function have its name before a dot.
    names = [line.split()[1].partition(".")[0] for line in report.splitlines()]
    return Counter({name: 100 * count / len(names) for name, count in Counter(names).items()})


def print_time_by_function(
    columns: Mapping[str, Work], rows: Mapping[str, tuple[Sequence[str], Sequence[float]]]
) -> None:
    """A row has the C functions that it sums, and the paper's percentage for each column."""
    profiles = list(map(_percent_by_function, columns.values()))

    def cells(functions: Sequence[str], paper: Sequence[float]) -> list[str]:
        ours = [sum(profile[name] for name in functions) for profile in profiles]
        assert any(ours), f"no sample fell in {functions}"
        return [f"{a:.0f}% ({b:.0f}%)" for a, b in zip(ours, paper, strict=True)]

    heading = ["Function (the paper's share)", *columns]
    print_table(heading, ([label, *cells(*row)] for label, row in rows.items()))
