"""The real extension under another architecture's CPython, in qemu-user.

Debian's packages for that architecture are unpacked under build/. Nothing is installed.
"""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from functools import cached_property

from . import PROFILE, ROOT, extension, toolchain

PACKAGES = [
    "libpython3-dev",
    "python3",
    "python3-cffi-backend",
    "python3-hypothesis",
    "python3-numpy",
    "python3-pytest",
    "valgrind",
]


def api_tests(*without):
    """pytest's arguments for the part of tests/api that an emulated CPython runs."""
    files = [f"tests/api/test_{name}.py" for name in PROFILE.emulated_api]
    return [*files, *toolchain.leaving_out([*without, *PROFILE.emulated_api_without])]


def _unpack(architecture, root):
    """Downloads PACKAGES and their dependencies with an apt state of their own."""
    state = root / "apt"
    for folder in ("lists", "archives"):
        (state / folder / "partial").mkdir(parents=True)
    (state / "status").touch()
    options = {
        "APT::Architecture": architecture,
        "APT::Architectures": architecture,
        "Dir::Cache": state,
        "Dir::State::lists": state / "lists",
        "Dir::State::status": state / "status",
    }
    apt = [toolchain.require("apt-get", "apt"), "-qq", *(f"-o{k}={v}" for k, v in options.items())]
    toolchain.run(*apt, "update", "--error-on=any")
    toolchain.run(*apt, "install", "--yes", "--download-only", "--no-install-recommends", *PACKAGES)
    for package in state.glob("archives/*.deb"):
        toolchain.run("dpkg-deb", "--extract", package, root)
    shutil.rmtree(state)
    for link in [path for path in root.rglob("*") if path.is_symlink()]:
        if (to := link.readlink()).is_absolute():
            link.unlink()
            link.symlink_to(os.path.relpath(root.joinpath(*to.parts[1:]), link.parent))


@dataclass
class Foreign:
    """Foreign("aarch64", "arm64").python("-c", program, cpu="max") returns what that prints."""

    machine: str  # As gcc and qemu name it.
    architecture: str  # As Debian does.
    wheels: tuple[str, ...] = ()  # Requirements that Debian cannot meet; they need binary wheels.

    @property
    def triplet(self):
        return f"{self.machine}-linux-gnu"

    @property
    def compiler(self):
        packages = f"gcc-{self.triplet}, with libc6-dev-{self.architecture}-cross"
        return toolchain.require(f"{self.triplet}-gcc", packages)

    @property
    def qemu(self):
        return toolchain.require(f"qemu-{self.machine}", "qemu-user")

    @cached_property
    def root(self):
        name = f"debian-{self.architecture}"
        return toolchain.cached(name, PACKAGES, lambda path: _unpack(self.architecture, path))

    @property
    def _python_headers(self):
        (folder,) = self.root.glob("usr/include/python3*")
        return folder

    def _install_wheels(self, path):
        path.mkdir()
        if self.wheels:
            version = self._python_headers.name.removeprefix("python")
            platforms = [f"--platform=manylinux{tag}_{self.machine}" for tag in ("2014", "_2_28")]
            options = ["--only-binary=:all:", f"--python-version={version}", *platforms]
            toolchain.run(
                sys.executable, "-m", "pip", "install", *options, f"--target={path}", *self.wheels
            )

    @cached_property
    def site(self):
        """A folder that holds the package, with its extension built for this machine."""
        objects = toolchain.compile_all(self.compiler, self.machine, toolchain.SHARED_FLAGS)
        return extension.site(self.compiler, objects, python_headers=self._python_headers)

    def _interpreter(self, cpu, environment):
        """A script that is also sys.executable inside, so that child processes are emulated too."""
        libraries = self.root / "usr" / "lib" / self.triplet
        wheels = toolchain.cached(f"wheels-{self.architecture}", self.wheels, self._install_wheels)
        environment = {
            "LD_LIBRARY_PATH": f"{libraries / 'blas'}:{libraries / 'lapack'}",
            "PYTHONHOME": self.root / "usr",
            "PYTHONPATH": f"{self.site}:{wheels}",
            **environment,
        }
        options = ["-cpu", cpu, "-L", self.root, "-U", "PYTHONDONTWRITEBYTECODE"]
        options += [part for k, v in environment.items() for part in ("-E", f"{k}={v}")]
        qemu = shlex.join(map(str, [shutil.which(self.qemu), *options]))
        python = shlex.quote(str(self.root / "usr" / "bin" / "python3"))
        script = f'#!/bin/sh\nexec {qemu} -0 "$0" {python} "$@"\n'

        def write(path):
            path.write_text(script)
            path.chmod(0o755)

        return toolchain.cached("python", script, write)

    def valgrind(self, cpu):
        """The start of a command that runs a program, linked dynamically, under memcheck."""
        tools = self.root / "usr" / "libexec" / "valgrind"
        launcher = self.root / "usr" / "bin" / "valgrind.bin"
        environment = ["-E", f"VALGRIND_LIB={tools}", "-E", f"VALGRIND_LAUNCHER={launcher}"]
        memcheck = tools / f"memcheck-{self.architecture}-linux"
        return [self.qemu, "-cpu", cpu, "-L", self.root, *environment, memcheck]

    def python(self, *arguments, cpu, environment=None):
        """`environment` reaches the guest alone, so it may hold an LD_PRELOAD."""
        return toolchain.run(self._interpreter(cpu, environment or {}), *arguments, cwd=ROOT)

    def pytest(self, *arguments, **options):
        """Fails unless some tests ran and all passed. The guest keeps its own signal handlers."""
        plugins_off = ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
        return self.python("-m", "pytest", "-q", *plugins_off, *arguments, **options)
