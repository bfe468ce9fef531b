"""Times this package beside its rivals in interleaved rounds, and draws the README's chart."""

import argparse
from pathlib import Path
from statistics import fmean, geometric_mean, quantiles

import peers

LEVELS = 44, 65, 87
OPERATIONS = "keygen", "sign", "verify", "verify_from_bytes", "sign_many", "verify_many"
SECONDS_PER_ROUND = 0.02

# Seconds in each round, by contender, operation and level.
Rounds = dict[tuple[str, str, int], list[float]]


def measure(round_count: int, only: list[str]) -> Rounds:
    makers = {
        name: make
        for name, make in peers.contenders().items()
        if not only or any(word in name for word in only)
    }
    timers = {(name, level): make(level) for name, make in makers.items() for level in LEVELS}
    cells = {
        (name, operation, level): timer
        for level in LEVELS
        for operation in OPERATIONS
        for name in makers
        if (timer := timers[name, level].get(operation))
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
    labels = [f"{name} (native)" if name == peers.AWS_LC else name for name in names]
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
    rounds = measure(options.rounds, options.only)
    names = contenders_in(rounds)
    print_tables(rounds, next((n for n in names if not n.startswith("pydilithium")), names[-1]))
    if options.chart:
        draw(rounds, options.chart)


if __name__ == "__main__":
    main()
