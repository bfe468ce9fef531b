"""The examples in the manual run. Those of a page share their variables."""

import re

import pytest

from harness import ROOT


@pytest.mark.parametrize(
    "page", ["README.md", "docs/api.md", "docs/backends.md", "docs/signing-methods.md"]
)
def test_examples(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    examples = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert examples
    exec(compile("\n".join(examples), page, "exec"), {})


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
