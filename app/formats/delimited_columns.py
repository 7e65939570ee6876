"""The body of a large CSV or TSV file, read by column with pyarrow.

pyarrow gives no line numbers and lets bad quotes pass. So it gets only a body that is regular throughout, and any
other is left to the reader of rows, which repairs it or says what is wrong on which line.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv

from ..coded import Coded, Codes
from .grids import Body
from .limits import MAX_RECORD_CHARACTERS
from .text import TextFile

PIECE = MAX_RECORD_CHARACTERS // 2
"""The characters that are parsed at a time. A piece grows to the end of its last row, but not to the limit for one."""
THREADS = 2
_LINE_END = re.compile(r"\r\n?|\n")


class _IrregularError(Exception):
    pass


def read_body(file: TextFile, separator: str, body: Body) -> tuple[Sequence[int], list[Coded[str]]] | None:
    """The line of each row, and the columns. None if the body is not regular."""
    numbers: list[dict[str, int]] = [{} for _ in range(body.width)]
    parts: list[list[Codes]] = [[] for _ in numbers]
    has_quotes = False
    try:
        for piece, parsed in _parse_ahead(_pieces(file, separator, body.line), separator, body.width):
            has_quotes = has_quotes or '"' in piece
            for number, own, cells in zip(numbers, parts, parsed, strict=True):
                places = [number.setdefault(text, len(number)) for text in cells.dictionary.to_pylist()]
                own.append(np.array(places, np.intp)[np.from_dlpack(cells.indices).astype(np.intp)])
    except (_IrregularError, pa.ArrowInvalid):
        return None
    finally:
        pa.default_memory_pool().release_unused()
    columns = list(map(Coded.from_distinct, map(list, numbers), map(np.concatenate, parts)))
    lines = _lines(columns, body.line) if has_quotes else range(body.line, body.line + len(columns[0]))
    kept = ~_is_no_row(columns, body.header)
    if kept.all():
        return lines, columns
    return np.array(lines)[kept].tolist(), [column.select(kept) for column in columns]


def _pieces(file: TextFile, separator: str, line: int) -> Iterator[str]:
    """Whole rows, in which quotes only enclose whole cells."""
    within_cell = rf"[^{re.escape(separator)}\r\n]"
    well_quoted = re.compile(rf'[^"]*+(?:(?<!{within_cell})(?:"[^"]*+")++(?!{within_cell})[^"]*+)*+')
    with file.path.open(encoding=file.encoding, newline="") as stream:
        for _ in islice(stream, line - 1):
            pass
        while start := stream.read(PIECE):
            parts, size, quotes = [start], len(start), start.count('"')
            while size < MAX_RECORD_CHARACTERS and (rest := stream.readline(MAX_RECORD_CHARACTERS)):
                parts.append(rest)
                size, quotes = size + len(rest), quotes + rest.count('"')
                if quotes % 2 == 0:
                    break
            piece = "".join(parts)
            if size >= MAX_RECORD_CHARACTERS or "\0" in piece or (quotes and not well_quoted.fullmatch(piece)):
                raise _IrregularError
            yield piece


def _parse_ahead(pieces: Iterable[str], separator: str, width: int) -> Iterator[tuple[str, list[pa.DictionaryArray]]]:
    """Each piece with its columns, in order. pyarrow parses the next few while the caller numbers the cells of one."""
    waiting: deque[tuple[str, Future[list[pa.DictionaryArray]]]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for piece in pieces:
            waiting.append((piece, pool.submit(_parse, piece, separator, width)))
            if len(waiting) > THREADS:
                first, columns = waiting.popleft()
                yield first, columns.result()
        yield from ((piece, columns.result()) for piece, columns in waiting)


def _parse(piece: str, separator: str, width: int) -> list[pa.DictionaryArray]:
    names = list(map(str, range(width)))
    # Under a header, since pyarrow would take U+FEFF at the very start for a byte order mark.
    data = f"{separator.join(names)}\n{piece}".encode()
    table = csv.read_csv(
        pa.BufferReader(data),
        csv.ReadOptions(use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(delimiter=separator, newlines_in_values='"' in piece, ignore_empty_lines=False),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.dictionary(pa.int32(), pa.string()))),
    )
    return [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks() for column in table.columns]


def _lines(columns: Sequence[Coded[str]], first: int) -> Sequence[int]:
    """A cell in quotes may run over several lines."""
    heights = np.ones(len(columns[0]), np.intp)
    for column in columns:
        heights += np.array([len(_LINE_END.findall(text)) for text in column.names])[column.codes]
    lines: list[int] = (first + np.cumsum(heights) - heights).tolist()
    return lines


def _is_no_row(columns: Sequence[Coded[str]], header: Sequence[str] | None) -> np.ndarray:
    """Blank rows, and the header where it comes again."""
    is_blank, is_header = np.ones((2, len(columns[0])), bool)
    is_header &= header is not None and len(header) == len(columns)
    for place, column in sorted(enumerate(columns), key=lambda entry: len(entry[1].names)):
        if is_blank.any():
            is_blank &= np.array([not text.strip() for text in column.names])[column.codes]
        if header and is_header.any():
            is_header &= np.array([text == header[place] for text in column.names])[column.codes]
    return np.asarray(is_blank | is_header)
