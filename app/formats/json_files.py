"""JSON objects, streamed: from one array, from a line each, from one after another, or by key."""

import json
import re
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from ..problems import Problem, UserError, Warn
from .cells import JSON_DECODER, UNSTORABLE_FOUND, is_too_deep, storable
from .limits import MAX_NESTING, MAX_RECORD_CHARACTERS, TOO_DEEP, TOO_LONG
from .text import TextFile

# A byte order mark is left between records where files were joined.
_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
_SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_STRING_OR_BRACE = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?|[{}]')
_CUT_SHORT = "The file ends before its closing '{}'. It may have been cut short."
_LAST_COMMA = "This is not valid JSON. Remove the comma that comes before the closing '{}' on line {}."


def read_objects(file: TextFile, warn: Warn) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line on which it starts."""
    scanner = _Scanner(file)
    while sign := scanner.peek():
        if sign == "[":
            yield from _array(scanner)
        else:
            yield from scanner.take_lines() or [(scanner.line, scanner.take_object())]
    scanner.report_replacements(warn)


def read_keyed(file: TextFile, warn: Warn) -> Iterator[tuple[int, str, Any]] | None:
    """The line, key and value of each entry, if the whole file is one object whose values are all objects.

    Only the end of a file shows that it is one, so it is read twice. Invalid JSON is refused by this call, and a
    repeated key when the entries are taken. The limits on a record apply to each entry.
    """
    scanner, is_keyed = _Scanner(file), False
    if scanner.peek() != "{":
        return None
    for _ in _keys(scanner):
        if scanner.peek() != "{":
            return None
        scanner.take_object()
        is_keyed = True
    sign = scanner.peek()
    if sign not in ("", "{", "["):
        raise scanner.error(f"This is not valid JSON: {sign!r} follows the end of an object. Check the brackets.")
    return _entries(file, warn) if is_keyed and not sign else None


def _entries(file: TextFile, warn: Warn) -> Iterator[tuple[int, str, Any]]:
    scanner = _Scanner(file, _UNIQUE_KEYS_DECODER)
    scanner.peek()
    lines: dict[str, int] = {}
    for line, key in _keys(scanner):
        if key in lines:
            raise UserError(Problem(_repeated(key, lines[key], line), file.path, line))
        lines[key] = line
        yield line, key, scanner.take_object()
    scanner.report_replacements(warn)


def _keys(scanner: "_Scanner") -> Iterator[tuple[int, str]]:
    """Each key of the object that starts here, with its line. The caller takes the value before asking for more."""
    scanner.skip()
    sign = scanner.peek()
    while sign != "}":
        if sign != '"':
            message = "This is not valid JSON. A key in double quotes must come here."
            raise scanner.error(message if sign else _CUT_SHORT.format("}"))
        line, key = scanner.line, scanner.take_key()
        if scanner.peek() != ":":
            raise scanner.error(f"This is not valid JSON. Put a colon after the key {key[:60]!r}.", line)
        scanner.skip()
        if not scanner.peek():
            raise scanner.error(_CUT_SHORT.format("}"))
        yield line, key
        line, sign = scanner.line, scanner.peek()
        if sign == ",":
            line = scanner.line
            scanner.skip()
            if (sign := scanner.peek()) == "}":
                raise scanner.error(_LAST_COMMA.format(sign, scanner.line), line)
        elif sign not in ("}", ""):
            message = f"This is not valid JSON. A comma or a closing '}}' must follow the entry {key[:60]!r}."
            raise scanner.error(message, line)
    scanner.skip()


def _repeated(key: str, first_line: int, line: int) -> str:
    return f"The key {key[:60]!r} is on line {first_line} and again on line {line}. Give each entry a key of its own."


class _RepeatedKey(Exception):
    """The decoder's hook knows no places, so the scanner finds them."""


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise _RepeatedKey
    return entries


_UNIQUE_KEYS_DECODER = json.JSONDecoder(
    parse_float=JSON_DECODER.parse_float, parse_constant=JSON_DECODER.parse_constant, object_pairs_hook=_unique_keys
)


def _array(scanner: "_Scanner") -> Iterator[tuple[int, dict[str, Any]]]:
    scanner.skip()
    while (sign := scanner.peek()) != "]":
        if not sign:
            raise scanner.error(_CUT_SHORT.format("]"))
        yield scanner.line, scanner.take_object()
        line, sign = scanner.line, scanner.peek()
        if sign == ",":
            scanner.skip()
        elif sign not in ("]", ""):
            raise scanner.error("This is not valid JSON. Put a comma between the objects of a list.", line)
    scanner.skip()


def _may_be_too_deep(source: str) -> bool:
    return source.count("[") + source.count("{") > MAX_NESTING


class _Scanner:
    """A window on the file that always grows to hold one whole object, and no more than the limit."""

    def __init__(self, file: TextFile, decoder: json.JSONDecoder = JSON_DECODER) -> None:
        self.line = 1
        self._first_replacement: int | None = None
        self._decoder = decoder
        self._path = file.path
        self._blocks = file.blocks()
        self._text = ""
        self._at = 0
        self._is_new = False

    def error(self, message: str, line: int | None = None) -> UserError:
        return UserError(Problem(message, self._path, line or self.line))

    def report_replacements(self, warn: Warn) -> None:
        if self._first_replacement:
            warn(Problem(UNSTORABLE_FOUND, self._path, self._first_replacement, "warning"))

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
        record: dict[str, Any] = self._take()
        return record

    def take_lines(self) -> list[tuple[int, dict[str, Any]]]:
        """All the whole lines of a new window, if each is one object in which `take_object` would find nothing amiss.

        Otherwise it takes none, and so leaves every message to that slower reader.
        """
        if not self._is_new:
            return []
        self._is_new = False
        source = self._text[self._at : self._text.rfind("\n") + 1]
        lines = list(map(str.rstrip, source.split("\n")[:-1], repeat("\r")))
        if not lines or len(source) > MAX_RECORD_CHARACTERS or _SUSPECT_ESCAPE.search(source):
            return []
        if any(len(line) > 2 * MAX_NESTING and _may_be_too_deep(line) for line in lines):
            return []
        try:
            records, ends = zip(*map(self._decoder.raw_decode, lines), strict=True)
        except (ValueError, RecursionError):
            return []
        if ends != tuple(map(len, lines)) or set(map(type, records)) != {dict}:
            return []
        first, self.line, self._at = self.line, self.line + len(lines), self._at + len(source)
        return list(enumerate(records, first))

    def take_key(self) -> str:
        key: str = self._take()
        return key

    def _take(self) -> Any:
        record, end = self._decode()
        source = self._text[self._at : end]
        if len(source) > 2 * MAX_NESTING:
            self._check_size(record, source)
        if "\\u" in source and _SUSPECT_ESCAPE.search(source) and (clean := storable(record)) != record:
            record = clean
            self._first_replacement = self._first_replacement or self.line
        self.line += source.count("\n")
        self._at = end
        return record

    def _check_size(self, record: Any, source: str) -> None:
        if len(source) > MAX_RECORD_CHARACTERS:
            raise self.error(TOO_LONG)
        if _may_be_too_deep(source) and is_too_deep(record):
            raise self.error(TOO_DEEP)

    def _decode(self) -> tuple[Any, int]:
        while True:
            try:
                return self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                self._read_on_or_refuse(error)
            except _RepeatedKey:
                raise self._repeated_key() from None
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
        raise self._invalid(error) from None

    def _invalid(self, error: json.JSONDecodeError) -> UserError:
        """The decoder stops at the first thing that cannot follow, which may be lines below the fault."""
        before, rest = self._text[self._at : error.pos], self._text[error.pos :]
        line_before, line = self.line + before.rstrip().count("\n"), self.line + before.count("\n")
        # From Python 3.13 on, the decoder stops at a last comma, and not at the bracket after it.
        if closing := re.match(r"\s*([\]}])" if before.rstrip().endswith(",") else r",\s*([\]}])", rest):
            return self.error(_LAST_COMMA.format(closing[1], line + closing[0].count("\n")), line_before)
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"The record that starts on line {self.line} is not valid JSON after {before[-30:]!r}: {reason}."
        is_missing_something = "delimiter" in reason or rest[:1] in ("", "{")
        return self.error(message, line_before if is_missing_something else line)

    def _repeated_key(self) -> UserError:
        open_objects: list[dict[str, int]] = []
        for token in _STRING_OR_BRACE.finditer(self._text, self._at):
            if token[0] == "{":
                open_objects.append({})
            elif token[0] == "}":
                open_objects.pop()
            elif token[2]:
                key = json.loads(token[1])
                places = open_objects[-1].setdefault(key, token.start()), token.start()
                if places[0] != places[1]:
                    first_line, line = (self.line + self._text.count("\n", self._at, place) for place in places)
                    return self.error(_repeated(key, first_line, line), line)
        raise AssertionError("The decoder met a key twice.")

    def _extend(self) -> bool:
        # A record is decoded again after each extension, so the window doubles to keep the time linear.
        blocks, wanted = [self._text[self._at :]], len(self._text) - self._at
        for block in self._blocks:
            blocks.append(block)
            wanted -= len(block)
            if wanted <= 0:
                break
        if len(blocks) > 1:
            self._text, self._at, self._is_new = "".join(blocks), 0, True
        return len(blocks) > 1
