"""Builds the C core into one CFFI extension, giving each backend its own compiler flags."""

import os
import re
import runpy
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cffi import FFI
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

PLAN = runpy.run_path("csrc/build_plan.py")
MODULE = "pydilithium._core"
# Free-threaded CPython has no stable ABI.
ABI3 = not sysconfig.get_config_var("Py_GIL_DISABLED")


def write_bindings(path: Path) -> None:
    headers = sorted(Path("csrc").glob("pydilithium*.h"))
    ffi = FFI()
    for header in headers:
        ffi.cdef(re.sub(r"^#.*", "", header.read_text(), flags=re.MULTILINE))
    ffi.set_source(MODULE, "".join(f'#include "{header.name}"\n' for header in headers))
    path.parent.mkdir(parents=True, exist_ok=True)
    ffi.emit_c_code(str(path))


class BuildCore(build_ext):
    def build_extension(self, ext: Extension) -> None:
        bindings = Path(self.build_temp, "_core.c")
        write_bindings(bindings)
        if not getattr(self.compiler, "initialized", True):
            self.compiler.initialize()  # MSVC would do it on first use, racing with itself.
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            ext.extra_objects = list(pool.map(self.compile_source, PLAN["sources"](self.plat_name)))
        ext.sources = [str(bindings)]
        self.force = True  # Its own check for staleness knows nothing of the objects.
        try:
            super().build_extension(ext)
        finally:
            ext.sources = []

    def compile_source(self, source: Path) -> str:
        flags = PLAN["flags"](source, msvc=self.compiler.compiler_type == "msvc")
        if os.environ.get("PYDILITHIUM_WERROR"):
            flags += PLAN["STRICT_WARNINGS"]
        (compiled,) = self.compiler.compile(
            [str(source)], self.build_temp, include_dirs=["csrc"], extra_postargs=flags
        )
        return str(compiled)


setup(
    ext_modules=[Extension(MODULE, [], include_dirs=["csrc"], py_limited_api=ABI3)],
    cmdclass={"build_ext": BuildCore},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if ABI3 else {},
)
