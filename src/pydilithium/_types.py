"""Names for annotations. `_types.pyi` says what each means to a type checker.

The modules that `import pydilithium` loads take these from here, since `typing` alone takes as long
to import as the whole package. `typing.get_type_hints` still finds a real type for each public one.
"""

import sys
from collections.abc import Iterable, Mapping
from io import IOBase

if sys.version_info >= (3, 12):
    from collections.abc import Buffer
else:
    Buffer = bytes | bytearray | memoryview

KeyData = Buffer | str | Mapping[str, object]
Source = IOBase | Iterable[Buffer]


class _LazyModule:
    """Imports a module only when an annotation that names it is evaluated."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> object:
        return getattr(__import__(self._name), attribute)


contextlib, typing = _LazyModule("contextlib"), _LazyModule("typing")

Any = CData = object  # For private code only.
