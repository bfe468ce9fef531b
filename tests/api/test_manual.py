"""The examples in the manual run, in order. tests/lab runs those of the lab's page."""

import os
import re
import sys
from pathlib import Path

import pytest

from harness import ROOT, systems, toolchain

INTERPRETERS = {"python": [sys.executable, "-W", "error", "-c"], "sh": ["sh", "-e", "-c"]}
PAGES = "api", "backends", "composite", "integrations", "key-formats", "signing-methods"


@pytest.mark.parametrize(
    ("page", "language"),
    [
        ("README", "python"),
        pytest.param("docs/command-line", "sh", marks=systems.posix),
        *((f"docs/{p}", "python") for p in PAGES),
    ],
)
def test_examples(page, language, tmp_path, monkeypatch):
    text = (ROOT / f"{page}.md").read_text(encoding="utf-8")
    examples = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert examples
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    toolchain.run(*INTERPRETERS[language], "".join(examples), cwd=tmp_path, errors="replace")


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
