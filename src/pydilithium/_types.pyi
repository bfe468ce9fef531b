import contextlib as contextlib
import typing as typing
from collections.abc import Iterable, Mapping
from typing import Any as Any
from typing import TypeAlias

from _typeshed import SupportsRead
from typing_extensions import Buffer as Buffer

CData: TypeAlias = Any  # Any object of CFFI's.
KeyData: TypeAlias = Buffer | str | Mapping[str, object]
Source: TypeAlias = SupportsRead[bytes] | Iterable[Buffer]
