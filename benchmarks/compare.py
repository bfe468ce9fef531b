"""Times this package beside its rivals in interleaved rounds, and draws the README's chart."""

import argparse
import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean

import command
import peers
import whole_jobs
from markdown_table import print_table
from peers import LEVELS

OPERATIONS = peers.SINGLE + peers.BATCHES
TITLES = {
    "keygen": "Generate a key",
    "sign": "Sign, key held",
    "verify": "Verify, key held",
    "verify_from_bytes": "Verify, from key bytes",
    "sign_many": "`sign_many`",
    "verify_many": "`verify_many`",
}
SECONDS_PER_ROUND = 0.02

# Seconds in each round, by contender, operation and level.
Rounds = dict[tuple[str, str, int], list[float]]


def mean_seconds(operation: peers.Operation, count: int) -> float:
    job, start = operation(count), peers.cpu_seconds()
    succeeded, seconds = job(), peers.cpu_seconds() - start
    if succeeded != count:
        raise RuntimeError(f"only {succeeded} of {count} operations succeeded")
    return seconds / count


def measure(round_count: int, contenders: list[peers.Contender], levels: Sequence[int]) -> Rounds:
    loaded = {(each.name, level): each.load(level) for each in contenders for level in levels}
    cells = {
        (each.name, operation, level): partial(mean_seconds, loaded[each.name, level][operation])
        for level in levels
        for operation in (*OPERATIONS, *whole_jobs.TITLES)
        for each in contenders
        if operation in each.offers
    }
    counts = {cell: max(8, int(SECONDS_PER_ROUND / timer(32))) for cell, timer in cells.items()}
    rounds: Rounds = {cell: [] for cell in cells}
    for _ in range(round_count):
        for cell, timer in cells.items():
            rounds[cell].append(timer(counts[cell]))
    return rounds


def print_tables(rounds: Rounds, contenders: list[peers.Contender]) -> None:
    """The first contender's times, and then each one's speed beside the first peer's."""
    best = contenders[0]
    baseline = next((each for each in contenders if each in peers.PEERS), contenders[-1]).name

    def means(name: str, operation: str) -> list[float]:
        return [fmean(rounds[name, operation, level]) for level in LEVELS]

    def speed(contender: peers.Contender, operation: str) -> str:
        """The geometric mean of the levels, and the lowest. A batch faces single calls."""
        if operation not in contender.offers:
            return ""
        theirs = means(baseline, operation.removesuffix("_many"))
        ratios = [a / b for a, b in zip(theirs, means(contender.name, operation), strict=True)]
        return f"{geometric_mean(ratios):.2f} ({min(ratios):.2f})"

    print_table(
        [f"µs each, {best.name}", *(f"ML-DSA-{level}" for level in LEVELS)],
        (
            [TITLES[operation], *(f"{1e6 * mean:.1f}" for mean in means(best.name, operation))]
            for operation in best.offers
        ),
    )
    print_table(
        [f"Speed beside {baseline}", *(TITLES[operation] for operation in OPERATIONS)],
        (
            [f"{each.name} {each.version}", *(speed(each, operation) for operation in OPERATIONS)]
            for each in contenders
            if each.name != baseline
        ),
    )


def print_whole_jobs(rounds: Rounds, contenders: list[peers.Contender]) -> None:
    """The first contender's times, and each backend's speed beside the last contender's."""
    *backends, rival = (each.name for each in contenders)
    titles = whole_jobs.TITLES | {"command": command.TITLE}

    def row(job: str) -> list[str]:
        *ours, theirs = (fmean(rounds[each.name, job, whole_jobs.LEVEL]) for each in contenders)
        times = (f"{1e6 * seconds:.1f}" for seconds in (ours[0], theirs))
        return [titles[job], *times, *(f"{theirs / seconds:.2f}" for seconds in ours)]

    heading = [f"Whole jobs, ML-DSA-{whole_jobs.LEVEL}", f"µs, {backends[0]}", f"µs, {rival}"]
    speeds = [f"Speed, {name.removeprefix('pydilithium-')}" for name in backends]
    print_table(heading + speeds, map(row, titles))


def draw(rounds: Rounds, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    names = list(dict.fromkeys(name for name, _, _ in rounds if "portable" not in name))
    labels = [f"{name} (native)" if name in peers.NATIVE else name for name in names]
    colours = ["#1f6fb2" if name.startswith("pydilithium") else "#9aa0a6" for name in names]
    figure = Figure(figsize=(10, 2.7), layout="constrained", facecolor="white")
    panels = figure.subplots(1, len(peers.SINGLE), sharey=True)
    for axes, operation in zip(panels, peers.SINGLE, strict=True):
        times = [1e6 * fmean(rounds[name, operation, 65]) for name in names]
        axes.bar_label(axes.barh(labels, times, color=colours), fmt="%.0f", padding=2)
        axes.set(title=TITLES[operation], xticks=[], xlim=(0, 1.25 * max(times)))
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.supxlabel("ML-DSA-65: mean µs a call, shorter is faster", fontsize="medium")
    with rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--only", nargs="*", default=[], help="words in the contenders' names")
    parser.add_argument("--chart", type=Path, help="where to save the chart")
    parser.add_argument("--whole-jobs", action="store_true", help="print only that table")
    options = parser.parse_args()

    def chosen(contenders: list[peers.Contender]) -> list[peers.Contender]:
        words = options.only or [""]
        return [each for each in contenders if any(word in each.name for word in words)]

    contenders = chosen(peers.contenders())
    print(", ".join(f"{each.name} {each.version}" for each in contenders))
    if missing := [peer.name for peer in peers.PEERS if not peer.version]:
        print(f"Not installed, so left out: {', '.join(missing)}. See docs/performance.md.")
    if hasattr(os, "sched_setaffinity"):  # So that wolfSSL's programs get the same core.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    if not options.whole_jobs:
        rounds = measure(options.rounds, contenders, LEVELS)
        print_tables(rounds, contenders)
        if options.chart:
            draw(rounds, options.chart)
    contenders = chosen(whole_jobs.contenders())
    if len(contenders) > 1 and contenders[-1].name == whole_jobs.RIVAL:
        level, names = whole_jobs.LEVEL, [each.name for each in contenders]
        rounds = measure(options.rounds, contenders, [level])
        for name, seconds in command.race(options.rounds, level, names).items():
            rounds[name, "command", level] = seconds
        print_whole_jobs(rounds, contenders)


if __name__ == "__main__":
    main()
