"""The examples on the pages about key files, the command line and integrations."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness import ROOT


@pytest.mark.parametrize(
    ("page", "language", "interpreter"),
    [
        ("key-formats.md", "python", [sys.executable, "-W", "error", "-c"]),
        ("integrations.md", "python", [sys.executable, "-W", "error", "-c"]),
        ("command-line.md", "sh", ["sh", "-e", "-c"]),
    ],
)
def test_the_examples_run_in_order(page, language, interpreter, tmp_path, monkeypatch):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert examples
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    subprocess.run([*interpreter, "".join(examples)], cwd=tmp_path, check=True)
