"""Builds the C core and the lab as two CFFI extensions. Each backend has its own flags."""

import os
import platform
import runpy
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PLAN = runpy.run_path("csrc/build_plan.py")
# Free-threaded CPython has no stable ABI.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")

# Each architecture has its own files and flags, so a universal CPython builds for one.
if sys.platform == "darwin":
    os.environ.setdefault("ARCHFLAGS", f"-arch {platform.machine()}")


class BuildCore(build_ext):
    def build_extensions(self) -> None:
        self.objects: dict[Path, str] = {}  # Both extensions link the same objects of the scheme.
        self.parallel = False
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        bindings = Path(self.build_temp, f"{ext.name}.c")
        bindings.parent.mkdir(parents=True, exist_ok=True)
        PLAN["write_bindings"](ext.name, bindings)
        if not getattr(self.compiler, "initialized", True):
            self.compiler.initialize()  # MSVC would do it on first use, racing with itself.
        target = os.environ["ARCHFLAGS"] if sys.platform == "darwin" else self.plat_name
        if sys.maxsize < 2**32:  # The platform's name may be that of a 64-bit kernel.
            target = "generic"
        sources = PLAN["extension_sources"](ext.name, target)
        missing = [source for source in sources if source not in self.objects]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            self.objects.update(zip(missing, pool.map(self.compile_source, missing), strict=True))
        ext.extra_objects = [self.objects[source] for source in sources]
        ext.sources = [str(bindings)]
        self.force = True  # Its own check for staleness knows nothing of the objects.
        try:
            super().build_extension(ext)
        finally:
            ext.sources = []

    def compile_source(self, source: Path) -> str:
        msvc = self.compiler.compiler_type == "msvc"
        flags = PLAN["flags"](source, msvc=msvc)
        if not msvc and "-g" not in os.environ.get("CFLAGS", ""):
            flags.append("-g0")  # CPython's own -g would triple the wheel.
        if not msvc and os.environ.get("PYDILITHIUM_WERROR"):
            flags += PLAN["STRICT_WARNINGS"]
        (compiled,) = self.compiler.compile(
            [str(source)], self.build_temp, include_dirs=["csrc"], extra_postargs=flags
        )
        return str(compiled)


setup(
    ext_modules=[
        Extension(name, [], include_dirs=["csrc"], py_limited_api=ABI3) for name in PLAN["HEADERS"]
    ],
    cmdclass={"build_ext": BuildCore},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if ABI3 else {},
)
