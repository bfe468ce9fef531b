"""Runs Frama-C's Eva on a file of eva/ together with the C source, and judges what it reports."""

import csv
import re
from pathlib import Path

import build_plan
from harness import toolchain

HERE = Path(__file__).parent
HARNESS = HERE / "eva"
PLUGINS = "-no-autoload-plugins", "-load-module", "eva,inout,report,scope"
OPTIONS = (
    "-eva -eva-no-print -eva-no-results -eva-no-show-progress -eva-msg-key=-initial-state "
    "-eva-no-alloc-returns-null -eva-alloc-builtin fresh -eva-plevel 300"
)


def frama_c(*arguments):
    return toolchain.run(toolchain.require("frama-c", "frama-c-base"), *PLUGINS, *arguments)


class Program:
    """The first of `own`, which has the entry points, and the core's files that start as given."""

    def __init__(self, folder, own, starts, defines, csrc=build_plan.ROOT, harness=HARNESS):
        self.saved, self.entries = folder / "program.sav", harness / own[0]
        names = [path.relative_to(build_plan.ROOT) for path in build_plan.sources("other")]
        sources = [csrc / name for name in names if name.as_posix().startswith(starts)]
        flags = f"-ffreestanding -I{HERE / 'include'} -I{csrc} -include {harness / 'prelude.h'}"
        self.log = frama_c(
            "-c11", "-machdep", "gcc_x86_64", "-no-frama-c-stdlib", "-no-pp-annot",
            "-kernel-warn-key", "typing:implicit-conv-void-ptr=inactive",  # C allows those.
            f"-cpp-extra-args={flags} {defines}",
            *(harness / name for name in own), *sources, "-save", self.saved,
        )  # fmt: skip

    def claims(self, entry):
        """The numbers of the lines on which an entry point claims something."""
        lines = self.entries.read_text().splitlines()
        start = lines.index(f"void {entry}(void) {{")
        body = range(start, lines.index("}", start))
        return {number + 1 for number in body if re.search(r"\bprove\w*\(", lines[number])}

    def complaints(self, entry, precision):
        """Empty if the proof holds. Eva exits with 0, and may count no alarms, when it does not."""
        report = self.saved.with_name(f"{entry}.csv")
        options = f"{OPTIONS} {precision}".split()
        log = frama_c("-load", self.saved, "-main", entry, *options, "-then", "-report-csv", report)
        found = re.findall(r"^\[.*(?:Warning|Error):.*(?:\n  .*)*", self.log + log, re.M)
        reached = set()
        with report.open() as file:
            for row in csv.DictReader(file, delimiter="\t"):
                # A precondition has a row for each call, and this one for the function itself.
                if row["property kind"] == "precondition" or row["status"] == "Considered valid":
                    continue
                if row["status"] != "Valid":
                    found.append("{file}:{line}: {status}: {property}".format(**row))
                elif row["function"] == entry:
                    reached.add(int(row["line"]))
        assert self.claims(entry), f"{entry} claims nothing, so it may not even end"
        return found + [f"line {line} is not reached" for line in self.claims(entry) - reached]
