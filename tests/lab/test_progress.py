"""The progress bar shows where someone is watching, and nowhere else."""

import io
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from pydilithium import lab
from pydilithium.lab import _progress

from harness import ROOT

NOTEBOOKS = ROOT / "notebooks"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "quiet_seconds", "progress", "shown"),
    [
        (Terminal, 0, True, True),
        (Terminal, 0, False, False),
        (Terminal, 3600, True, False),
        (io.StringIO, 0, True, False),
    ],
)
def test_only_a_long_run_on_a_terminal(monkeypatch, stream, quiet_seconds, progress, shown):
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys, "stderr", stream())
    lab.sample("ML-DSA-44", 10, progress=progress)
    written = sys.stderr.getvalue()
    assert "signatures/s" in written if shown else written == ""


def test_there_may_be_no_stderr(monkeypatch):
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", None)
    assert len(lab.sample("ML-DSA-44", 10)) == 10


def test_it_shows_in_jupyter_and_leaves_nothing():
    class Watching(NotebookClient):
        def process_message(self, message, *cell):
            shown.append(str(message["content"].get("data")))
            return super().process_message(message, *cell)

    cell = nbformat.v4.new_code_cell(
        "from pydilithium import lab; from pydilithium.lab import _progress\n"
        "_progress._QUIET_SECONDS = 0; lab.sample('ML-DSA-44', 10); lab.sweep('ML-DSA-44', k=4)\n"
        "import timing; timing.run_benchmarks('keygen and 44 and portable', 0);"
    )
    shown = []
    notebook = Watching(nbformat.v4.new_notebook(cells=[cell]), timeout=120).execute(cwd=NOTEBOOKS)
    assert all(unit in "".join(shown) for unit in ("signatures/s", "rows/s", "1/1 ["))
    outputs = [(output.output_type, output.get("data")) for output in notebook.cells[0].outputs]
    assert outputs == [("display_data", {})] * 3
