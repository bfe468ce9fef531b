"""The pages' links work in the repository. `make docs` checks them in the site."""

import re

from harness import ROOT

DOCS = sorted(ROOT.glob("docs/*.md"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *DOCS]:
        text = page.read_text(encoding="utf-8")
        for link, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)", text):
            target = page.parent / link if link else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}#{anchor}"


def test_the_readme_lists_every_page():
    table = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Manual")[2]
    assert sorted(ROOT / link for link in re.findall(r"\]\((docs/.*?)\)", table)) == DOCS
