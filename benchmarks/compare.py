"""Times this package beside its rivals in interleaved rounds, and draws the README's chart."""

import argparse
from functools import partial
from pathlib import Path
from statistics import fmean, geometric_mean, quantiles
from time import perf_counter

import peers
from peers import LEVELS

OPERATIONS = peers.SINGLE + peers.BATCHES
SECONDS_PER_ROUND = 0.02

# Seconds in each round, by contender, operation and level.
Rounds = dict[tuple[str, str, int], list[float]]


def mean_seconds(operation: peers.Operation, count: int) -> float:
    job, start = operation(count), perf_counter()
    succeeded, seconds = job(), perf_counter() - start
    if succeeded != count:
        raise RuntimeError(f"only {succeeded} of {count} operations succeeded")
    return seconds / count


def measure(round_count: int, contenders: list[peers.Contender]) -> Rounds:
    loaded = {(each.name, level): each.load(level) for each in contenders for level in LEVELS}
    cells = {
        (each.name, operation, level): partial(mean_seconds, loaded[each.name, level][operation])
        for level in LEVELS
        for operation in OPERATIONS
        for each in contenders
        if operation in each.offers
    }
    counts = {cell: max(8, int(SECONDS_PER_ROUND / timer(32))) for cell, timer in cells.items()}
    rounds: Rounds = {cell: [] for cell in cells}
    for _ in range(round_count):
        for cell, timer in cells.items():
            rounds[cell].append(timer(counts[cell]))
    return rounds


def contenders_in(rounds: Rounds) -> list[str]:
    return list(dict.fromkeys(name for name, _, _ in rounds))


def print_tables(rounds: Rounds, baseline: str) -> None:
    print(f"Mean µs at ML-DSA-44 / 65 / 87, then {baseline}'s time over each: the geometric mean")
    print("of the levels, its quartiles across rounds, and the lowest level.")
    for operation in OPERATIONS:
        print(f"\n{operation}")
        # A batch is set against the rival's single call.
        theirs = [rounds[baseline, operation.removesuffix("_many"), level] for level in LEVELS]
        for name in contenders_in(rounds):
            if (name, operation, LEVELS[0]) not in rounds:
                continue
            own = [rounds[name, operation, level] for level in LEVELS]
            by_level = [fmean(a) / fmean(b) for a, b in zip(theirs, own, strict=True)]
            by_round = [
                geometric_mean(a[i] / b[i] for a, b in zip(theirs, own, strict=True))
                for i in range(len(own[0]))
            ]
            low, _, high = quantiles(by_round)
            times = " /".join(f"{1e6 * fmean(each):7.1f}" for each in own)
            print(
                f"  {name:22}{times}  {geometric_mean(by_level):6.2f}"
                f"  ({low:.2f} to {high:.2f}; lowest {min(by_level):.2f})"
            )


def draw(rounds: Rounds, path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    titles = {
        "keygen": "Generate a key",
        "sign": "Sign, key held",
        "verify": "Verify, key held",
        "verify_from_bytes": "Verify, from key bytes",
    }
    names = [name for name in contenders_in(rounds) if "portable" not in name]
    labels = [f"{name} (native)" if name in peers.NATIVE else name for name in names]
    colours = ["#1f6fb2" if name.startswith("pydilithium") else "#9aa0a6" for name in names]
    figure = Figure(figsize=(10, 2.7), layout="constrained", facecolor="white")
    panels = figure.subplots(1, len(titles), sharey=True)
    for axes, (operation, title) in zip(panels, titles.items(), strict=True):
        times = [1e6 * fmean(rounds[name, operation, 65]) for name in names]
        axes.bar_label(axes.barh(labels, times, color=colours), fmt="%.0f", padding=2)
        axes.set(title=title, xticks=[], xlim=(0, 1.25 * max(times)))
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
    options = parser.parse_args()
    contenders = [
        each
        for each in peers.contenders()
        if not options.only or any(word in each.name for word in options.only)
    ]
    print(", ".join(f"{each.name} {each.version}" for each in contenders))
    if missing := [peer.name for peer in peers.PEERS if not peer.version]:
        print(f"Not installed, so left out: {', '.join(missing)}. See docs/benchmarking.md.")
    rounds = measure(options.rounds, contenders)
    names = contenders_in(rounds)
    print_tables(rounds, next((n for n in names if not n.startswith("pydilithium")), names[-1]))
    if options.chart:
        draw(rounds, options.chart)


if __name__ == "__main__":
    main()
