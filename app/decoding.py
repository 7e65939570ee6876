"""Bytes to text: the encoding in which a data file, a config or a page is read."""

import codecs
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import charset_normalizer

from .problems import Problem, UserError, Warn

# The first of these that fits is taken. By the library's own ranking, short UTF-8 texts can pass for Windows-1252.
_CANDIDATES = ["utf_8", "utf_16", "utf_32", "cp1252"]
_MAX_CHAOS = 0.2  # the library's usual limit. It is for Windows-1252 alone, since untidy text is still valid UTF-8
_SAMPLE_BYTES = 1 << 22
_NOT_ASCII = bytes(range(128, 256))
_ADVICE = "Save the file as UTF-8, or name its encoding with the `encoding` setting (--encoding on the command line)"


def encoding_of(path: Path, named: str | None, warn: Warn, advice: str = _ADVICE) -> str:
    """An encoding in which the whole file decodes. A byte order mark overrides the `named` one."""
    with path.open("rb") as stream:
        sample = stream.read(_SAMPLE_BYTES)
    if len(sample) == _SAMPLE_BYTES:
        sample = sample.rstrip(_NOT_ASCII)  # so that it does not end inside a character
    matches = charset_normalizer.from_bytes(
        sample, cp_isolation=_CANDIDATES, threshold=math.inf, preemptive_behaviour=False
    )
    fitting = [match for match in matches if match.encoding != "cp1252" or match.chaos < _MAX_CHAOS]
    found = min((match.encoding for match in fitting if match.bom or not named), key=_CANDIDATES.index, default=None)
    encoding = _checked(path, found or named or "utf-8", advice)
    if found == "cp1252":
        warn(_guess_warning(path, sample.decode(found), advice))
    return "utf-8-sig" if encoding == "utf-8" else encoding


def read_text(path: Path) -> str:
    """A small file for which no encoding can be named, so none is guessed."""
    return path.read_bytes().decode(encoding_of(path, "utf-8", lambda _: None, "Save the file as UTF-8"))


def _checked(path: Path, encoding: str, advice: str) -> str:
    """Python's own name for the encoding. Raises `UserError` at the first line that does not decode."""
    try:
        for _ in _decoded(path, encoding):
            pass
    except LookupError:
        message = f"'{encoding}' is not a known `encoding`. Usual ones are utf-8, cp1252, shift_jis and gb18030."
        raise UserError(Problem(message, path)) from None
    except UnicodeError:
        name = codecs.lookup(encoding).name.upper()
        raise UserError(Problem(f"This line is not {name}. {advice}.", path, _first_bad_line(path, encoding))) from None
    return codecs.lookup(encoding).name


def _decoded(path: Path, encoding: str) -> Iterator[str]:
    with path.open(encoding=encoding) as stream:  # refuses a codec that is not for text
        decoder = codecs.getincrementaldecoder(encoding)()
        while block := stream.buffer.read(_SAMPLE_BYTES):
            yield decoder.decode(block)
        decoder.decode(b"", final=True)


def _first_bad_line(path: Path, encoding: str) -> int:
    """Counting lines takes several times as long as decoding, so a sound file is spared it."""
    line = 1
    with suppress(UnicodeError):
        try:
            for text in _decoded(path, encoding):
                line += text.count("\n")
        except UnicodeDecodeError as error:
            line += error.object[: error.start].decode(encoding, "replace").count("\n")
    return line


def _guess_warning(path: Path, text: str, advice: str) -> Problem:
    word = re.search(r"[^\0-\x7f]\S{0,20}", text)
    assert word, "ASCII is read as UTF-8"
    before = text[: word.start()]
    example = re.split(r"\W", before[-20:])[-1] + re.split(r"[,;\"]", word[0])[0]
    message = f"Not UTF-8, so it was read as Windows-1252, which gives '{example}'. Is that wrong? {advice}."
    return Problem(message, path, before.count("\n") + 1, "warning")
