from ._types import Buffer

def locate(items: tuple[object, ...], starts: Buffer, lengths: Buffer, /) -> None:
    """Writes each item's address and length. One that is not exactly a `bytes` gets NULL and 0."""

def locate_view_buffers(capsule: object, /) -> bytearray:
    """A `dl_buffer` for each buffer of an exported Arrow array, which must be one of views."""
