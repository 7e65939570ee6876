"""Lets a library that writes to a file give a stream of pieces instead."""

import io
from collections.abc import Iterable, Iterator


def drain(buffer: io.BytesIO) -> bytes:
    """What was written since the last call."""
    written = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return written


def joined(pieces: Iterable[bytes], size: int) -> Iterator[bytes]:
    """The same bytes in pieces of at least this size, apart from the last."""
    buffer = io.BytesIO()
    for piece in pieces:
        buffer.write(piece)
        if buffer.tell() >= size:
            yield drain(buffer)
    yield drain(buffer)
