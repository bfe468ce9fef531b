"""The notebooks run, at a small size, and what is committed of them is fit to read."""

import os
import re
import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))

SMALL = """
SIGNATURES = SIGNATURES_TO_DECIDE = 300
MESSAGES, ROUNDS, RUNS = 2, 1, 3
SELECTION, SECONDS = "44 and not (AWS-LC or wolfSSL)", 0
"""

# What other extras bring, and `notebooks` does not.
OTHER_PACKAGES = "Crypto cryptography dask distributed fast_mldsa hypothesis jwt scipy xdist"

execute = runpy.run_path(ROOT / "notebooks" / "refresh.py")["execute"]
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def assert_clean_run_with_a_plot(notebook):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    outputs = [output for cell in cells for output in cell.outputs]
    assert [
        out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"
    ] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_the_manual_lists_every_notebook():
    listed = re.findall(
        r"\.\./notebooks/([\w-]+\.ipynb)", (ROOT / "docs" / "lab.md").read_text("utf-8")
    )
    assert listed == [path.name for path in NOTEBOOKS]


@each_notebook
def test_it_runs_with_its_own_extra_alone(path, monkeypatch, tmp_path):
    hiding = f"import sys; sys.modules.update(dict.fromkeys({OTHER_PACKAGES.split()}))"
    (tmp_path / "sitecustomize.py").write_text(hiding)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(path, as_version=4)
    (sizes,) = (cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", []))
    sizes.source += SMALL
    execute(notebook)
    assert_clean_run_with_a_plot(notebook)


@each_notebook
def test_it_is_committed_small_and_with_its_outputs(path):
    assert path.stat().st_size < 400_000
    assert not re.search(r"[ '\"(]/(tmp|home|root|work|usr|Users)/", path.read_text("utf-8"))
    notebook = nbformat.read(path, as_version=4)
    assert_clean_run_with_a_plot(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert [heading.start() for heading in re.finditer(r"^# ", prose, re.M)] == [0]


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "lab.md").read_text("utf-8"), re.S
    )
    names = {}
    plt.switch_backend("agg")
    exec(re.sub(r"\b[\d_]+_000\b", "300", "\n".join(examples)), names)
    plt.close("all")
    assert len(names["sample"]) == 300
