"""The examples in the manual run, in order.

Those of lab.md, at-scale.md and porting.md need more packages, and run in tests/lab, tests/columns
and tests/libraries.
"""

import os
import re
import sys
from pathlib import Path

import pytest

from harness import ROOT, systems, toolchain

INTERPRETERS = {"python": [sys.executable, "-W", "error", "-c"], "sh": ["sh", "-e", "-c"]}
PAGES = "python", "backends", "composite", "integrations", "key-formats", "signing-methods"


@pytest.mark.parametrize(
    ("page", "language"),
    [
        ("README", "python"),
        pytest.param("README", "sh", marks=systems.posix),
        pytest.param("docs/command-line", "sh", marks=systems.posix),
        *((f"docs/{p}", "python") for p in PAGES),
    ],
)
def test_examples(page, language, tmp_path, monkeypatch):
    text = (ROOT / f"{page}.md").read_text(encoding="utf-8")
    examples = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    examples = [each for each in examples if not each.startswith(("pip ", "make "))]
    assert examples
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    toolchain.run(*INTERPRETERS[language], "".join(examples), cwd=tmp_path, errors="replace")
