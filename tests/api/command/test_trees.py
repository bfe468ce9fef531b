"""sign-tree and verify-tree."""

import hashlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from pydilithium.cli import _folder, _manifest

from harness import systems
from harness.command import KEY, PATIENCE, read

FILES = {"b": b"1", "C": b"", ".hidden": b"2", "a/SHA512SUMS": b"3", "a.sig": b"4", "a/z/y": b"5"}
ODD_NAMES = [
    "-",
    " lead",
    "*star",
    "#hash",
    "trail ",
    "back\\n",
    "new\nline",
    "cr\r",
    "é",
    "\udcff",
]
MISSING = "No such file" if systems.POSIX else ""  # Windows has its own words, in any language.
needs_sha512sum = pytest.mark.skipif(not shutil.which("sha512sum"), reason="needs sha512sum")


def line(name, content):
    return f"{hashlib.sha512(content).hexdigest()}  {name}\n"


def sign_manifest(content, name="SHA512SUMS"):
    content = content.encode() if isinstance(content, str) else content
    Path("d", name).write_bytes(content)
    Path("d", f"{name}.sig").write_bytes(KEY.sign(content))


def faults(run, status=1):
    document = json.loads(run("verify-tree -k pub d --json", status=status).out)
    assert document["valid"] is (status == 0)
    kinds = "changed", "missing", "extra", "unreadable"
    return {kind: document[kind] for kind in kinds if document[kind]}


@pytest.fixture(autouse=True)
def folder(run):
    Path("d/a/z").mkdir(parents=True)
    for name, content in FILES.items():
        Path("d", name).write_bytes(content)


@pytest.fixture
def opened(monkeypatch):
    """The real names of the files that are opened under the folder's name."""
    names, usual = [], _folder._open_cautiously

    def record(path, flags):
        names.append(Path(os.path.relpath(os.path.realpath(path))).as_posix())
        return usual(path, flags)

    monkeypatch.setattr(_folder, "_open_cautiously", record)
    return names


def test_the_manifest_is_sorted_complete_and_signed_as_a_file(run):
    expected = "".join(line(name, FILES[name]) for name in sorted(FILES)).encode()
    for options in "", "--force":
        run(f"sign-tree -k key d/ --deterministic {options}")
        assert read("d/SHA512SUMS") == expected
        assert read("d/SHA512SUMS.sig") == KEY.sign(expected, deterministic=True)
    assert "--force" in run("sign-tree -k key d", status=2).err
    assert run("verify-tree -k pub d").out == b"d/SHA512SUMS: OK\nd: OK, every file matches (6)\n"


def test_it_takes_the_options_of_sign_and_verify(run):
    mode = "--context c --prehash sha512"
    run(f"sign-tree -k key d --format hex {mode}")
    run(f"verify -k pub d/SHA512SUMS {mode}")
    assert b"signed by pub" in run(f"verify-tree --keyring pub d {mode}").out
    assert run("verify-tree -k pub d --quiet", status=1)[1:] == (b"", "")


@systems.posix
def test_every_fault_is_listed(run):
    run("sign-tree -k key d")
    Path("d/b").write_bytes(b"9")
    Path("d/C").unlink()
    os.mkfifo("d/C")
    Path("d/a/z/y").rename("d/a/moved\x1b")
    Path("d/a.sig").unlink()
    Path("d/a.sig").mkdir()
    Path("d/a.sig/inside").touch()
    assert run("verify-tree -k pub d", status=1).out.decode().splitlines()[1:] == [
        *("changed: d/C", "changed: d/b", "missing: d/a.sig", "missing: d/a/z/y"),
        *("extra: d/a.sig/inside", "extra: d/a/moved\\x1b"),
        "d: FAILED: 2 changed, 2 missing, 2 extra",
    ]
    assert faults(run)["extra"] == ["a.sig/inside", "a/moved\x1b"]


def test_the_signature_is_checked_before_any_file_is_read(run, opened):
    run("sign-tree -k key d")
    Path("d/b").write_bytes(b"9")
    Path("d/SHA512SUMS").write_text("".join(line(n, read(f"d/{n}")) for n in sorted(FILES)))
    opened.clear()
    assert run("verify-tree -k pub d", status=1).out.startswith(b"d/SHA512SUMS: FAILED")
    assert opened == ["d/SHA512SUMS", "d/SHA512SUMS.sig"]
    assert json.loads(run("verify-tree -k pub d --json", status=1).out)["valid"] is False


@systems.linux
@needs_sha512sum
def test_odd_names_pass_between_us_and_sha512sum(run):
    def sha512sum(*arguments):
        command = ["sha512sum", *arguments]
        return subprocess.check_output(command, cwd="d", stdin=subprocess.DEVNULL, timeout=PATIENCE)

    for name in ODD_NAMES:
        Path("d", name).write_bytes(os.fsencode(name))
    names = [*FILES, *ODD_NAMES]
    run("sign-tree -k key d")
    assert sha512sum("--strict", "-c", "SHA512SUMS").count(b": OK\n") == len(names)
    assert not faults(run, 0)
    for style in "--text", "--binary", "--tag":
        sign_manifest(sha512sum(style, *(f"./{name}" for name in names)))
        assert not faults(run, 0)
    for name in ODD_NAMES:
        Path("d", name).write_bytes(b"")
    assert faults(run) == {"changed": sorted(ODD_NAMES, key=os.fsencode)}


def test_a_manifest_as_an_editor_saves_it(run):
    lines = [line(name, content) for name, content in FILES.items()]
    lines[0] = lines[0][:128].upper() + lines[0][128:]
    lines[1] = f"SHA512 (C) = {lines[1][:128]} \n"
    sign_manifest("\ufeff# Release 1\n\n" + "".join(lines).replace("\n", "\r\n").rstrip())
    assert not faults(run, 0)


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [
        (line("../key", b""), "line 1 has a name that is not of a file inside"),
        (line("a/../../key", b""), "not of a file inside"),
        (line("/dev/zero", b""), "not of a file inside"),
        (line("b", b"1") + line("./b", b"2"), "line 2 gives a second digest"),
        (line("SHA512SUMS", b""), "lists the manifest"),
        ("\\" + line("b\\t", b""), "an escape other than"),
        (line("b", b"1")[64:], "128 hex digits"),
        (line("b", b"1").encode("utf-16"), "in UTF-8"),
        (2 * line("b", b"1").replace("\n", "\r"), "carriage return alone"),
        ("\n", "lists no file"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_malformed_manifest_is_an_error(run, opened, manifest, cause):
    sign_manifest(manifest)
    assert cause in run("verify-tree -k pub d", status=2).err
    assert opened == ["d/SHA512SUMS", "d/SHA512SUMS.sig"]


@systems.posix
def test_a_link_to_a_file_inside_stands_for_its_content(run):
    Path("d/a/z/link").symlink_to(".././../b")
    Path("d/chain").symlink_to("a/z/link")
    run("sign-tree -k key d")
    assert line("a/z/link", b"1") + line("a/z/y", b"5") in read("d/SHA512SUMS").decode()
    assert not faults(run, 0)
    Path("d/a/z/link").unlink()
    Path("d/a/z/link").symlink_to("y")
    assert faults(run) == {"changed": ["a/z/link", "chain"]}


@systems.posix
@pytest.mark.parametrize(
    "end", ["../twin", "{here}/twin", "{here}/d/a.sig", "../d/a.sig", "a", "b", "gone", "a.sig/"]
)
def test_no_other_link_is_signed_or_followed(run, opened, end):
    for name in "twin", "d/b":
        Path(name).write_bytes(FILES["a.sig"])
    run("sign-tree -k key d")
    before = read("d/SHA512SUMS")
    Path("d/b").unlink()
    os.symlink(end.format(here=Path.cwd()), "d/b")  # noqa: PTH211 - Path drops a last slash.
    assert faults(run) == {"changed": ["b"]}
    assert "d/b is a link that is not" in run("sign-tree -k key d --force", status=2).err
    assert read("d/SHA512SUMS") == before
    assert all(name.startswith("d/") for name in opened)


@systems.posix
def test_a_folder_replaced_by_a_link_is_not_entered(run, opened):
    run("sign-tree -k key d")
    Path("d/a").rename("outside")
    Path("d/a").symlink_to("../outside")
    assert faults(run) == {"missing": ["a/SHA512SUMS", "a/z/y"], "extra": ["a"]}
    assert all(name.startswith("d/") for name in opened)


@systems.posix
@pytest.mark.parametrize("name", ["SHA512SUMS", "SHA512SUMS.sig"])
def test_the_manifest_and_its_signature_cannot_be_links(run, name):
    run("sign-tree -k key d")
    before = read(Path("d", name).rename("outside"))
    Path("d", name).symlink_to("../outside")
    Path("d/new").touch()
    for command in "verify-tree -k pub d", "sign-tree -k key d --force":
        assert "must be a regular file" in run(command, status=2).err
    assert read("outside") == before


@systems.posix
@pytest.mark.parametrize("swapped", ["b", "a"])
def test_a_swap_after_the_listing_is_noticed(run, monkeypatch, swapped):
    run("sign-tree -k key d")
    shutil.copytree("d", "outside")
    usual = _folder.Folder.scan

    def scan_and_swap(self, left_out):
        usual(self, left_out)
        Path("d", swapped).rename("away")
        Path("d", swapped).symlink_to(f"../outside/{swapped}")

    monkeypatch.setattr(_folder.Folder, "scan", scan_and_swap)
    assert faults(run, 2) == {"unreadable": [n for n in FILES if n.split("/")[0] == swapped]}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("sign -k key d", "sign-tree signs a whole folder"),
        ("verify -k pub d", "verify-tree checks a whole folder"),
        ("sign-tree -k key m", "m is not a folder"),
        ("sign-tree -k key gone", f"gone: {MISSING}"),
        ("sign-tree -k key empty", "holds no file"),
        ("sign-tree -k pub d", "a private key is needed"),
        ("verify-tree -k pub d", f"d/SHA512SUMS: {MISSING}"),
    ],
)
def test_errors_write_nothing(run, command, cause):
    Path("empty").mkdir()
    before = set(Path().rglob("*"))
    assert cause in run(command, status=2).err
    assert set(Path().rglob("*")) == before


def test_the_limit_on_a_manifest(run, monkeypatch):
    run("sign-tree -k key d")
    monkeypatch.setattr(_manifest, "MAX_SIZE", len(read("d/SHA512SUMS")) - 1)
    for command in "verify-tree -k pub d", "sign-tree -k key d --force":
        assert "MiB" in run(command, status=2).err


@pytest.mark.parametrize("listed", ["é ", "É", "e\N{COMBINING ACUTE ACCENT}"])
def test_a_name_that_nearly_matches_fails_with_a_warning(run, listed):
    Path("d/é").touch()
    sign_manifest(line(listed, b""))
    assert "differ only in" in run("verify-tree -k pub d", status=1).err
    assert faults(run)["missing"] == [listed]


def test_a_signature_that_is_named_without_its_file_is_signed(run):
    run("sign -k key m")
    run("sign -k key m.sig")
    run("verify -k pub m.sig")


def test_an_unsigned_sha256sums_is_named_in_the_error(run):
    Path("SHA256SUMS").touch()
    assert "SHA256SUMS.sig: " in run("verify-tree -k pub .", status=2).err


def test_sha256sums_is_read_with_its_own_hash(run):
    lines = "".join(f"{hashlib.sha256(data).hexdigest()}  {n}\n" for n, data in FILES.items())
    sign_manifest(lines, "SHA256SUMS")
    assert run("verify-tree -k pub d").out.startswith(b"d/SHA256SUMS: OK")
    Path("d/b").write_bytes(b"9")
    Path("d/SHA512SUMS").write_text(line("b", b"9"))  # Unsigned, so it is no manifest.
    assert faults(run) == {"changed": ["b"], "extra": ["SHA512SUMS"]}
    sign_manifest(line("b", b"9"), "SHA256SUMS")
    assert "is not 64 hex digits" in run("verify-tree -k pub d", status=2).err


@systems.linux
@needs_sha512sum
@pytest.mark.parametrize("bits", [256, 512])
@pytest.mark.parametrize(
    ("first", "second", "is_valid"),
    [
        ("{} b", "{} C", True),
        ("{}\tb", "{}\tC", True),
        ("{} b", "{} *star", True),
        ("{} b", "{}  lead", True),
        ("{} b", "{}  C", False),
        ("{}  b", "{} C", False),
        ("{}  b", "{} *star", False),
        ("SHA{bits}(b)= {}", "{} C", True),
    ],
)
def test_a_line_means_what_it_does_to_coreutils(run, bits, first, second, is_valid):
    shutil.rmtree("d/a")
    for name in ".hidden", "a.sig", "C":
        Path("d", name).unlink()
    Path("d", {"{} *star": "*star", "{}  lead": " lead"}.get(second, "C")).write_bytes(b"1")
    digest, name = hashlib.new(f"sha{bits}", b"1").hexdigest(), f"SHA{bits}SUMS"
    sign_manifest("".join(f"{each}\n".format(digest, bits=bits) for each in (first, second)), name)
    command = [f"sha{bits}sum", "--strict", "-c", name]
    theirs = subprocess.run(command, cwd="d", capture_output=True, timeout=PATIENCE).returncode
    assert (theirs == 0) is (run("verify-tree -k pub d", status=None).status == 0) is is_valid


def test_a_tree_that_an_earlier_release_signed(run):
    """Version 0.2.0 wrote it. Among its files are some whose names now have a meaning."""
    stored = json.loads(Path(__file__).with_name("signed_by_0.2.0.json").read_bytes())
    Path("pub").write_text(stored["public key"])
    Path("old/lib").mkdir(parents=True)
    for name, text in stored["files"].items():
        Path("old", name).write_bytes(text.encode())
    command = "verify-tree old --context release -k"
    assert run(f"{command} pub").out.endswith(b"SHA512SUMS: OK\nold: OK, every file matches (8)\n")
    run("sign-tree --add -k key old --context release")
    for key in "pub", "key":
        run(f"{command} {key}")
    Path("old/SHA512SUMS.0123456789abcdef.sig").write_bytes(KEY.sign(b""))
    assert run(f"{command} pub", status=1).out.endswith(b"FAILED: 1 changed\n")


def test_a_partial_download(run):
    run("sign-tree -k key d")
    shutil.rmtree("d/a")
    command = "verify-tree -k pub d --ignore-missing"
    run("verify-tree -k pub d", status=1)
    assert run(command).out.endswith(b"OK\nd: OK, 4 of 6 files match, and the rest are missing\n")
    document = json.loads(run(f"{command} --json").out)
    assert (document["valid"], document["missing"]) == (True, ["a/SHA512SUMS", "a/z/y"])

    Path("d/b").write_bytes(b"9")
    assert run(command, status=1).out.endswith(b"FAILED: 1 changed\n")
    Path("d/b").rename("d/b.exe")
    assert run(command, status=1).out.endswith(b"extra: d/b.exe\nd: FAILED: 1 extra\n")
    for name in "b.exe", "C", ".hidden", "a.sig":
        Path("d", name).unlink()
    assert run(command, status=1).out.endswith(b"FAILED: no listed file was checked\n")
    assert json.loads(run(f"{command} --json", status=1).out)["valid"] is False
