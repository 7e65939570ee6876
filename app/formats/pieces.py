"""Lets a library that writes to a file give a stream of pieces instead."""

import io


def drain(buffer: io.BytesIO) -> bytes:
    """What was written since the last call."""
    written = buffer.getvalue()
    buffer.seek(0)
    buffer.truncate()
    return written
