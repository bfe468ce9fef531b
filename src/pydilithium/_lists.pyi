from ._types import Buffer

def locate(items: tuple[object, ...], starts: Buffer, lengths: Buffer, /) -> None:
    """Writes each item's address and length. One that is not exactly a `bytes` gets NULL and 0."""
