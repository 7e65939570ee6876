"""JSON objects, streamed: from one array, from a line each, or from one after another."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ..problems import Problem, UserError, Warn
from .cells import JSON_DECODER, UNSTORABLE_FOUND, is_too_deep, storable
from .limits import MAX_NESTING, MAX_RECORD_CHARACTERS, TOO_DEEP, TOO_LONG
from .text import TextFile

# A byte order mark is left between records where files were joined.
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


def read_objects(file: TextFile, warn: Warn) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line on which it starts."""
    scanner = _Scanner(file)
    while sign := scanner.peek():
        if sign == "[":
            yield from _array(scanner)
        else:
            yield scanner.line, scanner.take_object()
    if scanner.first_replacement:
        warn(Problem(UNSTORABLE_FOUND, file.path, scanner.first_replacement, "warning"))


def _array(scanner: "_Scanner") -> Iterator[tuple[int, dict[str, Any]]]:
    scanner.skip()
    while (sign := scanner.peek()) != "]":
        if not sign:
            raise scanner.error("The file ends before its closing ']'. It may have been cut short.")
        yield scanner.line, scanner.take_object()
        sign = scanner.peek()
        if sign == ",":
            scanner.skip()
        elif sign not in ("]", ""):
            raise scanner.error("This is not valid JSON. Put a comma between the objects of a list.")
    scanner.skip()


class _Scanner:
    """A window on the file that always grows to hold one whole object, and no more than the limit."""

    def __init__(self, file: TextFile) -> None:
        self.line = 1
        self.first_replacement: int | None = None
        self._path = file.path
        self._blocks = file.blocks()
        self._text = ""
        self._at = 0

    def error(self, message: str, lines_ahead: int = 0) -> UserError:
        return UserError(Problem(message, self._path, self.line + lines_ahead))

    def peek(self) -> str:
        """The next character that is not white space; empty at the end of the file."""
        while True:
            space = _SPACE.match(self._text, self._at)
            assert space
            self.line += space.group().count("\n")
            self._at = space.end()
            if self._at < len(self._text):
                return self._text[self._at]
            if not self._extend():
                return ""

    def skip(self) -> None:
        self._at += 1

    def take_object(self) -> dict[str, Any]:
        if self._text[self._at] != "{":
            found = self._text[self._at : self._at + 30].splitlines()[0]
            raise self.error(f'Each record must be a JSON object, such as {{"id": "1"}}, but this starts {found!r}.')
        record, end = self._decode()
        source = self._text[self._at : end]
        if len(source) > 2 * MAX_NESTING:
            self._check_size(record, source)
        if "\\u" in source and _SUSPECT_ESCAPE.search(source) and (clean := storable(record)) != record:
            record = clean
            self.first_replacement = self.first_replacement or self.line
        self.line += source.count("\n")
        self._at = end
        return record

    def _check_size(self, record: dict[str, Any], source: str) -> None:
        if len(source) > MAX_RECORD_CHARACTERS:
            raise self.error(TOO_LONG)
        if source.count("[") + source.count("{") > MAX_NESTING and is_too_deep(record):
            raise self.error(TOO_DEEP)

    def _decode(self) -> tuple[dict[str, Any], int]:
        while True:
            try:
                return JSON_DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                self._read_on_or_refuse(error)
            except RecursionError:
                raise self.error(TOO_DEEP) from None
            except ValueError:
                raise self.error("A number here has thousands of digits. Put it in quotes.") from None

    def _read_on_or_refuse(self, error: json.JSONDecodeError) -> None:
        # The window may end inside a string, or a few characters into a word such as `false`.
        may_be_cut = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 16
        if may_be_cut and len(self._text) - self._at > MAX_RECORD_CHARACTERS:
            raise self.error(TOO_LONG) from None
        if may_be_cut and self._extend():
            return
        before = self._text[self._at : error.pos]
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"The record that starts on line {self.line} is not valid JSON after {before[-30:]!r}: {reason}."
        raise self.error(message, before.rstrip().count("\n")) from None

    def _extend(self) -> bool:
        block = next(self._blocks, "")
        if block:
            self._text = self._text[self._at :] + block
            self._at = 0
        return bool(block)
