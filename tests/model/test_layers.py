"""Each layer knows only those below it. docs/architecture.md describes them."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

import build_plan
from harness import ROOT

PACKAGE = ROOT / "src" / "pydilithium"

# From the bottom up. A part may import those of earlier lines, and none of its own line.
PYTHON_LAYERS = [
    "_base64 _core _lab _lists _quoting _types errors reference",
    "_native _verdicts",
    "_handles backends parameters",
    "_message",
    "_batch _formats",
    "keys",
    "_loading hazmat",
    "serialization",
    "composite lab",
    "__init__ integrations",
    "cli",
    "__main__",
]

C_LAYERS = [
    "pydilithium.h",
    "pydilithium_lab.h pydilithium_methods.h pydilithium_offline.h support",
    "cpu",
    "kernels",
    "xof",
    "scheme",
    "batch offline",
    "binding firmware lab",
]


def height(layers, part):
    (found,) = (number for number, line in enumerate(layers) if part in line.split())
    return found


def module_of(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


def resolve(parts):
    """The module that a dotted name within the package belongs to."""
    path = PACKAGE.joinpath(*parts)
    if path.is_dir() and (path / "__init__.py").exists():
        return (*parts, "__init__")
    is_module = any(path.with_suffix(suffix).exists() for suffix in (".py", ".pyi"))
    return parts if is_module else resolve(parts[:-1])


def imports_of(path):
    """Pairs of a module of the package and a name taken from it, inside functions too."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            assert not any(alias.name.startswith("pydilithium") for alias in node.names), path
        elif isinstance(node, ast.ImportFrom):
            assert node.level or not node.module.startswith("pydilithium"), path
            if node.level:
                base = (
                    *module_of(path)[: -node.level],
                    *filter(None, (node.module or "").split(".")),
                )
                yield from ((resolve((*base, alias.name)), alias.name) for alias in node.names)


IMPORTS = {module_of(path): list(imports_of(path)) for path in PACKAGE.rglob("*.py")}
ACROSS_PARTS = [
    (module, imported, name)
    for module, imports in IMPORTS.items()
    for imported, name in imports
    if imported[0] != module[0]
]


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def test_python_imports_go_down():
    assert not [
        (module, imported)
        for module, imported, _ in ACROSS_PARTS
        if height(PYTHON_LAYERS, imported[0]) >= height(PYTHON_LAYERS, module[0])
    ]


def test_python_has_no_import_cycle():
    graph = {module: {imported for imported, _ in imports} for module, imports in IMPORTS.items()}
    assert set(TopologicalSorter(graph).static_order()) >= set(graph)  # A cycle raises.


def test_each_extension_has_one_importer():
    def importers(extension):
        return {module for module, imported, _ in ACROSS_PARTS if imported == (extension,)}

    assert {module[0] for module in importers("_core") | importers("_lists")} == {"_native"}
    assert importers("_lab") == {("lab", "_bindings")}


def test_no_part_imports_what_another_keeps_private():
    assert not [
        (module, imported, name)
        for module, imported, name in ACROSS_PARTS
        if any(map(is_private, imported[1:])) or (is_private(name) and name != imported[0])
    ]


def test_no_part_reads_an_attribute_that_another_keeps_private():
    """Each private attribute that a part reads is one that it defines itself."""
    defined, read = set(), set()
    for path in PACKAGE.rglob("*.py"):
        part = module_of(path)[0]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute):
                is_own = isinstance(node.ctx, ast.Store) or ast.unparse(node.value) == "self"
                (defined if is_own else read).add((part, node.attr))
            elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Name):
                defined.add((part, node.id if isinstance(node, ast.Name) else node.name))
    # Names such as _fields_, and os._exit, are public in the standard library.
    foreign = {(part, name) for part, name in read - defined if is_private(name)}
    assert not {each for each in foreign if not each[1].endswith(("_", "_exit", "_replace"))}


INCLUDES = {
    path.relative_to(build_plan.ROOT).as_posix(): re.findall(r'#include "(.*)"', path.read_text())
    for path in build_plan.ROOT.rglob("*.[ch]")
    if path.parent.name != "example"
}


def test_c_includes_go_down():
    pairs = {(a.split("/")[0], b.split("/")[0]) for a, headers in INCLUDES.items() for b in headers}
    assert not [(a, b) for a, b in pairs if a != b and height(C_LAYERS, b) >= height(C_LAYERS, a)]
    assert set(TopologicalSorter(INCLUDES).static_order()) == set(INCLUDES)


@pytest.mark.parametrize("folder", ["xof", "scheme", "batch", "offline"])
def test_the_layers_above_the_kernels_know_no_backend(folder):
    for name, headers in INCLUDES.items():
        if name.startswith(f"{folder}/"):
            kernels = {header for header in headers if header.startswith(("kernels/", "cpu/"))}
            assert kernels <= {"kernels/kernels.h", "kernels/backend.h"}, name
            conditions = re.findall(
                r"^#(?:if|ifdef) .*", (build_plan.ROOT / name).read_text(), re.M
            )
            assert set(conditions) <= {"#ifdef DL_WITHOUT_ROUND3"}, name


def test_the_core_has_no_lab_code_and_the_lab_no_production_kernel():
    def folders(module):
        sources = build_plan.extension_sources(module, "x86_64")
        return {source.parent.relative_to(build_plan.ROOT).as_posix() for source in sources}

    assert not [folder for folder in folders(build_plan.CORE) if folder.startswith("lab")]
    assert not [folder for folder in folders(build_plan.LAB) if folder.startswith("kernels/")]
