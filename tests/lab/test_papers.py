"""docs/papers.md covers the five papers, and what it says to run exists and runs."""

import inspect
import re
import sys
from dataclasses import replace

import pytest

import pydilithium as dl
from pydilithium import lab, reference

import papers
from harness import PROFILE, ROOT, methods, targets, toolchain
from papers import __main__ as command
from papers import comparing, machines, work

PAGE = (ROOT / "docs" / "papers.md").read_text(encoding="utf-8")
SPANS = list(dict.fromkeys(re.findall(r"`([^`\n]+)`", PAGE)))
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]

# By heading, the numbers of a paper's algorithms and of its tables.
CONTENTS = {
    "TEE": (range(1, 13), range(1, 13)),
    "PSPM": ([6, 7, 9], [5, 6, 7]),
    "ARMv7-M": (range(1, 7), range(1, 7)),
    "IBM Z": (range(1, 5), range(1, 5)),
    "Early": ([1], range(1, 7)),
}


def numbers(kind, section):
    """Those that the first column lists, as in "Tables 1 to 3" or "Algorithms 6, 8, 9"."""
    cells = "|".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))
    for listing in re.findall(rf"{kind}s? ([\dIVX]+(?:(?:, | to )[\dIVX]+)*)", cells):
        for part in listing.split(", "):
            ends = [ROMAN.index(n) + 1 if n in ROMAN else int(n) for n in part.split(" to ")]
            yield from range(ends[0], ends[-1] + 1)


@pytest.mark.parametrize("paper", CONTENTS)
def test_each_algorithm_and_table_has_one_row(paper):
    section = PAGE.split(f"\n## {paper}\n")[1].split("\n## ")[0]
    found = [sorted(numbers(kind, section)) for kind in ("Algorithm", "Table")]
    assert found == list(map(list, CONTENTS[paper]))


def test_the_page_names_every_table():
    assert set(papers.TABLES) <= set(SPANS)


@pytest.mark.parametrize("span", [span for span in SPANS if span not in papers.TABLES])
def test_everything_else_that_the_page_quotes_works(span):
    first, *rest = span.split()
    if first == "make":
        toolchain.run("make", "--dry-run", *rest, cwd=ROOT)
    elif first == "python":
        assert "usage" in toolchain.run(sys.executable, *rest, "--help", cwd=ROOT)
    elif first.startswith(("lab.", "reference.")):
        assert eval(span, {"lab": lab, "reference": reference})
    else:
        key = dl.PrivateKey.from_seed("Dilithium2", bytes(32))
        assert lab.sign(key, b"", span) == key.sign(b"", deterministic=True)


def test_the_command_of_the_page_prints_its_tables():
    (line,) = re.findall(r"^make bench-papers TABLES=\"(.*)\"", PAGE, re.MULTILINE)
    # Nothing is to be installed anew while the tests run.
    installed = [f"VENV={sys.prefix}", f"--assume-old={sys.prefix}/extra-test"]
    output = toolchain.run("make", *installed, "bench-papers", f"TABLES={line}", cwd=ROOT)
    assert re.findall(r"^## (.*)", output, re.MULTILINE) == line.split()
    assert re.search(r"\| s1 \| `portable` .* \| -?[\d.]+% \|", output)


def test_an_unknown_table_is_refused(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["papers", "tee-vi", "tee-6"])
    with pytest.raises(SystemExit):
        command.main()
    assert "there is no table 'tee-6'; choose from tee-ii, " in capsys.readouterr().err


@pytest.mark.parametrize("table", papers.TIMED)
def test_the_contenders_of_a_timed_table_do_the_same_work(table):
    """Which shows in equal replies, unless they differ in what they compute on purpose."""
    alike = table not in ("tee-reductions", "early-aes")
    for each in list(papers.TIMED[table]())[:: PROFILE.comparison_stride]:
        replies = []
        for side in each.before, each.after:
            made = side.work()
            if isinstance(made, work.Work):
                once = work.Work(replace(made.call, repeats=1))
                replies.append(bytes(machines.job(side.machine, once).run()))
            else:
                made.setup()
                replies.append(len(made.run()))
        assert all(replies)
        assert replies[0] == replies[1] or not alike, each


@pytest.mark.parametrize("table", PROFILE.other_tables or [*papers.COUNTED, *papers.REPORTS])
def test_a_table_prints_figures(table, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["papers", table])
    command.main()
    output = capsys.readouterr().out
    assert inspect.getdoc(papers.TABLES[table]) in output
    assert len(re.findall(r"^\| .* \| [\d,.%() -]+ \|$", output, re.MULTILINE)) >= 2
    assert not re.search(r"\| 0%? ", output)


def test_the_saving_is_that_of_the_second_contender(monkeypatch):
    clock = iter([0, 800, 800, 1000] * 3)
    monkeypatch.setattr(comparing.time, "thread_time_ns", clock.__next__)
    jobs = machines.Job(lambda: None, 2), machines.Job(lambda: None, 2)
    assert comparing.race(*jobs, rounds=3) == (400, 100, 0.75)


@pytest.mark.parametrize("params", work.ROUND3, ids=lambda params: params.name)
def test_the_stand_in_for_a_stock_is_accepted_as_often_as_a_real_one(params):
    online = work.signing(params, methods.DEFAULT, scenario=3)
    attempts, accepted = targets.InProcess("portable").one(online.call).ints()
    assert attempts == online.units == 256
    # Three standard deviations.
    assert accepted / attempts == pytest.approx(lab.theory(params.name).p_accept, abs=0.08)


@pytest.mark.parametrize("file", ["test_kernels.py", "test_operations.py", "test_papers.py"])
def test_ids_can_be_typed_after_k(file):
    collect = sys.executable, "-m", "pytest", "--collect-only", "-q", ROOT / "benchmarks" / file
    ids = re.findall(r"\[(.*)\]$", toolchain.run(*collect), re.MULTILINE)
    assert len(ids) > 10
    assert [each for each in ids if not re.fullmatch(r"[\w/+.-]+", each, re.ASCII)] == []


def test_a_row_is_named_after_the_code_that_it_runs():
    import test_kernels

    def rows(label):
        return {name.removeprefix(label) for name in test_kernels.CASES if name.startswith(label)}

    # The code that each backend brings.
    brought = {"portable": "portable", "avx2": "avx2"}
    brought |= {"avx512/skylake-x": "avx512", "avx512": "avx512/ifma"}
    assert {name for name in rows("ntt-17-bits-") if "tailored" in name} == {
        f"{code}/tailored" for backend, code in brought.items() if backend in targets.native()
    }
    assert not rows("keystream-864-bytes-") & {"avx2", "avx512"}  # Both borrow AES-NI.
    assert machines.with_own("ntt257") == ["portable"]
    assert "avx512" not in machines.with_own("ntt769")
