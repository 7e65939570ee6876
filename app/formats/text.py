"""Bytes to text: the encoding of a file, and its text in blocks and lines."""

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer

from ..problems import Problem, UserError, Warn
from .cells import REPLACEMENT
from .limits import MAX_RECORD_CHARACTERS, TOO_LONG

_BLOCK = 1 << 18
# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_GUESSED = ("cp1252", "cp932", "gb18030")
_RIVALS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp949", "big5", "euc_jp")
_MEND = "Save the file as UTF-8, or name its encoding with the `encoding` setting (--encoding on the command line)"


@dataclass(frozen=True)
class TextFile:
    """A file that is known to decode from end to end. It can be read more than once."""

    path: Path
    encoding: str

    def blocks(self) -> Iterator[str]:
        with self.path.open(encoding=self.encoding, newline="") as stream:
            while block := stream.read(_BLOCK):
                yield block

    def lines(self) -> Iterator[str]:
        """Lines with their endings as they are in the file."""
        with self.path.open(encoding=self.encoding, newline="") as stream:
            count = 0
            while block := stream.read(_BLOCK):
                lines = io.StringIO(block + stream.readline(MAX_RECORD_CHARACTERS), newline="").readlines()
                count += len(lines)
                if len(lines[-1]) >= MAX_RECORD_CHARACTERS:
                    raise UserError(Problem(TOO_LONG, self.path, count))
                yield from lines


def open_text(path: Path, encoding: str | None, warn: Warn) -> TextFile:
    """Settle the encoding: a byte order mark, else the setting, else UTF-8, else a guess that is announced."""
    with path.open("rb") as stream:
        start = stream.read(64)
    stated = next((name for mark, name in _MARKS if start.startswith(mark)), encoding) or _unmarked_utf16(start)
    file = TextFile(path, stated or "utf-8")
    line = _first_undecodable_line(file)
    if line is None:
        return file
    if stated:
        raise UserError(Problem(f"This line is not valid {stated.removesuffix('-sig')}. {_MEND}.", path, line))
    return _guess(path, line, warn)


def _unmarked_utf16(start: bytes) -> str | None:
    # A header or a JSON key is mostly ASCII, whose every other byte is zero in UTF-16.
    for name, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return name
    return None


def _first_undecodable_line(file: TextFile) -> int | None:
    try:
        for _ in file.blocks():
            pass
    except LookupError:
        message = f"'{file.encoding}' is not a known `encoding`. Usual ones are utf-8, cp1252, shift_jis and gb18030."
        raise UserError(Problem(message, file.path)) from None
    except UnicodeDecodeError:
        line = 1
        with file.path.open(encoding=file.encoding, errors="replace") as stream:
            while block := stream.read(_BLOCK):
                before, found, _ = block.partition(REPLACEMENT)
                line += before.count("\n")
                if found:
                    break
        return line
    except UnicodeError:  # UTF-16 or UTF-32 was named, and the file has no byte order mark
        return 1
    return None


def _guess(path: Path, line: int, warn: Warn) -> TextFile:
    with path.open("rb") as stream:
        blocks = iter(lambda: stream.read(_BLOCK) + stream.readline(_BLOCK), b"")
        sample = b"\n".join(islice((row for b in blocks for row in b.splitlines() if not row.isascii()), 200))
    encoding = _clear_encoding(sample)
    if encoding is None or _first_undecodable_line(TextFile(path, encoding)):
        raise UserError(Problem(f"This line is not UTF-8, and its encoding is unclear. {_MEND}.", path, line))
    example = re.findall(r"\w{0,20}[^\0-\x7f]\w{0,20}", sample.decode(encoding, "replace"))[0]
    message = f"Not UTF-8, so it was read as {encoding}, which gives '{example}'. Is that wrong? {_MEND}."
    warn(Problem(message, path, line, "warning"))
    return TextFile(path, encoding)


def _clear_encoding(sample: bytes) -> str | None:
    """The one of Windows-1252, Shift-JIS and GB18030 that fits, if no other encoding fits as well."""
    as_utf8 = sample.decode(errors="replace")
    damaged = as_utf8.count(REPLACEMENT)
    if len(re.findall(r"[^\0-\x7f]", as_utf8)) - damaged >= damaged:
        return None  # UTF-8 with stray bytes: any other reading would garble the rest
    matches = list(charset_normalizer.from_bytes(sample, cp_isolation=[*_GUESSED, *_RIVALS]))
    least_chaos = min((match.chaos for match in matches), default=0)
    fitting = {name for match in matches if match.chaos <= least_chaos + 0.02 for name in match.could_be_from_charset}
    # Short texts fit several encodings. Kana settle it for Japanese, and lone accents for Western languages.
    if "cp932" in fitting and re.search("[ぁ-ヶ]{2}", sample.decode("cp932", "replace")):
        return "cp932"
    if "cp1252" in fitting and not re.search(rb"[\x80-\xff]{3}|(?<![A-Za-z])[\x80-\xff]{2}", sample):
        return "cp1252"
    return fitting.pop() if len(fitting) == 1 and fitting <= set(_GUESSED) else None
