"""Builds the extensions, with the files and the flags that csrc/build_plan.py names."""

import logging
import os
import platform
import runpy
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PLAN = runpy.run_path("csrc/build_plan.py")
# Free-threaded CPython has a stable ABI of its own from 3.15 on, which _lists is not written for.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")

if sys.platform == "darwin":
    archflags = os.environ.get("ARCHFLAGS", "")
    os.environ |= PLAN["macos_environment"](sysconfig.get_platform(), platform.machine(), archflags)


class BuildCore(build_ext):
    def build_extensions(self) -> None:
        self.msvc = self.compiler.compiler_type == "msvc"
        # This first call also sets MSVC up, which threads would race to do.
        probe = self.compile_source(PLAN["PROBE"], [] if self.msvc else ["-fno-lto"])
        target = PLAN["read_target"](Path(probe).read_bytes())
        sources = {
            name: PLAN["extension_sources"](name, target.machine) for name in PLAN["HEADERS"]
        }
        # The core and the lab link the same objects of the scheme.
        objects = self.compile_all(sorted(set().union(*sources.values())), target)
        self.force = True  # Its own check for staleness knows nothing of the objects.
        for ext in self.extensions:
            if ext.name not in sources:  # It is no CFFI extension, and names its own source.
                ext.extra_compile_args = self.flags_for(PLAN["LISTS_SOURCE"])
                self.build_extension(ext)
                continue
            bindings = Path(self.build_temp, f"{ext.name}.c")
            PLAN["write_bindings"](ext.name, bindings)
            ext.extra_objects = [objects[source] for source in sources[ext.name]]
            ext.sources = [str(bindings)]
            try:
                self.build_extension(ext)
            finally:
                ext.sources = []

    def get_libraries(self, ext: Extension) -> list[str]:
        # Under MinGW, setuptools would tie a wheel for the stable ABI to this version's DLL.
        versioned = f"python3{sys.version_info.minor}"
        libraries = super().get_libraries(ext)
        return ["python3" if ABI3 and name == versioned else name for name in libraries]

    def compile_all(self, sources: list[Path], target) -> dict[Path, str]:
        objects = {}
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = pool.map(partial(self.compile_source, extra=target.extra_flags), sources)
            for done, (source, compiled) in enumerate(zip(sources, results, strict=True), 1):
                objects[source] = compiled
                if done % 10 == 0 or done == len(sources):
                    progress = f"compiled {done} of {len(sources)} files for {target.machine}"
                    self.announce(progress, logging.INFO)
        return objects

    def flags_for(self, source: Path) -> list[str]:
        flags: list[str] = PLAN["flags"](source, msvc=self.msvc)
        if not self.msvc and "-g" not in os.environ.get("CFLAGS", ""):
            flags.append("-g0")  # CPython's own -g would triple the wheel.
        if not self.msvc and os.environ.get("PYDILITHIUM_WERROR"):
            flags += PLAN["STRICT_WARNINGS"]
        return flags

    def compile_source(self, source: Path, extra: list[str]) -> str:
        flags = self.flags_for(source) + extra
        (compiled,) = self.compiler.compile(
            [str(source)], self.build_temp, include_dirs=["csrc"], extra_postargs=flags
        )
        return str(compiled)


abi = ("Py_LIMITED_API", "0x030B0000") if ABI3 else ("_CFFI_NO_LIMITED_API", None)
extension = partial(Extension, include_dirs=["csrc"], define_macros=[abi], py_limited_api=ABI3)
lists = extension(PLAN["LISTS"], [f"csrc/binding/{PLAN['LISTS_SOURCE'].name}"])
setup(
    ext_modules=[lists, *(extension(name, []) for name in PLAN["HEADERS"])],
    cmdclass={"build_ext": BuildCore},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if ABI3 else {},
)
