"""This CPU's backends under AddressSanitizer and UBSan."""

import platform
from functools import partial

from pydilithium import _selection

from ..remote import Piped, hosted_runner

FLAGS = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-DDL_CHECK_RANGES"]


def _open(backend):
    return Piped([hosted_runner("gcc", platform.machine(), FLAGS, link_flags=())], backend)


TARGETS = {
    f"sanitized:{name}": partial(_open, name)
    for name in _selection.BUILT
    if not _selection.assemble(name, _selection.FEATURES)[1]
}
