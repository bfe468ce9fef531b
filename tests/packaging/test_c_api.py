"""The example of docs/c-api.md, built as that page says."""

import re
import sys

from harness import ROOT, systems, toolchain


@systems.linux
def test_the_example_signs_and_verifies(tmp_path):
    page = (ROOT / "docs/c-api.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE))
    (tmp_path / "csrc").symlink_to(ROOT / "csrc")
    (tmp_path / "example.c").write_text(blocks["c"])
    toolchain.run(sys.executable, "-c", blocks["python"], cwd=tmp_path)
    assert toolchain.run(tmp_path / "example") == "valid\n"
