"""The commands' flags as keyword arguments."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

from ..cli.table_options import request_from
from ..formats.labels.request import Duplicates, Request
from ..formats.memory import text_of
from ..problems import UserError, did_you_mean
from ..schemes.variables import Kind

Names = str | float | Iterable[str | float] | None
"""One name or value, or several."""


class Reading(TypedDict, total=False):
    """How a table of labels is read."""

    layout: str | None
    item_column: Names
    annotator_column: Names
    label_column: Names
    scheme_column: str | None
    annotator_from_file: bool
    sheet: Names
    header: bool | None
    scheme: str | None
    level: str | None
    order: Names
    missing: Names
    not_missing: Names
    exclude: Names
    duplicates: str | None
    keep_spellings: bool
    keep_summaries: bool
    encoding: str | None


_SEVERAL = ("item_column", "annotator_column", "label_column", "sheet", "missing", "not_missing", "exclude")
_REPEATABLE = (*_SEVERAL, "attribute_column", "prediction_item_column", "prediction_column", "against_column")
_OWN = ("annotators", "attribute_annotator_column", "task", "camps", "class_prior", "against", "names", "only")
_FLAGS = "|".join(name.replace("_", "-") for name in (*Reading.__annotations__, *_REPEATABLE, *_OWN, "no_header"))
_VALUES = "|".join([*Kind, *Duplicates, "objective", "subjective", r"\w+(?:,\w+)+"])
_FLAG = re.compile(rf"(?<![\w'`-])--({_FLAGS}|prediction-[a-z-]+)(?![\w-])(?: ({_VALUES})\b)?")


def texts(given: Names) -> list[str]:
    if given is None:
        return []
    return list(map(text_of, given if isinstance(given, Iterable) and not isinstance(given, str) else [given]))


def choice(keyword: str, given: str | None, choices: Iterable[str]) -> Any:
    by_name = {str(one): one for one in choices}
    if given is not None and given not in by_name:
        raise UserError(f"`{keyword}` must be one of {', '.join(map(repr, by_name))}, not {given!r}.")
    return None if given is None else by_name[given]


def request_of(reading: Reading) -> Request:
    given: dict[str, Any] = dict(reading)
    for name in given.keys() - Reading.__annotations__.keys():
        raise TypeError(
            f"There is no keyword argument {name!r}.{did_you_mean(name, [*Reading.__annotations__, *_OWN])}"
        )
    given |= {name: texts(given.get(name)) for name in _SEVERAL}
    given |= {name: text_of(given[name]) for name in ("scheme", "scheme_column") if given.get(name) is not None}
    if not isinstance(given.get("order"), str):
        given["order"] = texts(given.get("order"))
    given["level"] = choice("level", given.get("level"), Kind)
    given["duplicates"] = choice("duplicates", given.get("duplicates"), Duplicates)
    return request_from(**given)


def keywords_for(flags: Sequence[str], given: Mapping[str, Any]) -> dict[str, Any]:
    """A repeated flag adds to a command, where a keyword replaces. So what was `given` already is carried along."""
    found: dict[str, Any] = {}
    words = iter(flags)
    for flag in words:
        name = flag.removeprefix("--").replace("-", "_")
        if name in ("header", "no_header"):
            found["header"] = name == "header"
        elif Reading.__annotations__.get(name) is bool:
            found[name] = True
        elif name in _REPEATABLE:
            values = list(dict.fromkeys([*texts(found.get(name, given.get(name))), next(words)]))
            found[name] = values if values[1:] else values[0]
        else:
            found[name] = next(words)
    return found


def reworded(text: str) -> str:
    """A sentence that was written for the command line, with keywords in place of its flags."""

    def keyword(match: re.Match[str]) -> str:
        name, value = match[1].replace("-", "_"), match[2]
        if name == "no_header" or Reading.__annotations__.get(name) is bool or name == "camps":
            return f"{name.removeprefix('no_')}={name != 'no_header'}" + (f" {value}" if value else "")
        if value:
            return f"{name}={value.split(',') if name == 'order' else value!r}"
        return f"`{name}`"

    return _FLAG.sub(keyword, text)
