"""What an error may say about a name that it refuses: it could be a misplaced secret."""

_SHORT = 24  # Characters. No notation fits a 32-byte seed into so few.


def quoted(name: object) -> str:
    return repr(name) if isinstance(name, str) and len(name) <= _SHORT else "(not shown)"
