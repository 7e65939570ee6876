"""Each scheme's values, settled: gaps dropped, sets parted and like spellings joined."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ...coded import Coded, distinct
from ...problems import Advice, Doubt
from ...schemes.variables import Kind
from ..cells import number_in, spaced_json
from ..read_as import counted, quoted
from ..unread_cells import UnreadCell
from . import gaps, shapes
from .answers import LabelTable
from .request import Request, flags
from .spellings import label_key, merge, note_on
from .table import MOST_CLASSES


def settle_values(table: LabelTable, request: Request) -> LabelTable:
    """The work is done once for each distinct value, so a million rows of five labels cost little."""
    is_single = len(distinct(table.schemes)) == 1
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    if is_single:
        counts[table.schemes[0]] = Coded.of(table.values).counts()
    else:
        for (scheme, value), count in Counter(zip(table.schemes, table.values, strict=True)).items():
            counts[scheme][value] = count
    by_scheme = cache(table.by_scheme)
    schemes = {name: _Scheme(table, request, name, own, by_scheme) for name, own in counts.items()}
    settled = {name: scheme.settle() for name, scheme in schemes.items()}
    notes = [note for scheme in schemes.values() for note in scheme.notes]
    table = replace(table, notes=[*table.notes, *list(dict.fromkeys(notes))[:5]])
    if all(text == new for own in settled.values() for text, new in own.items()):
        return table
    values = [settled[scheme][value] for scheme, value in zip(table.schemes, table.values, strict=True)]
    spellings = dict.fromkeys(text for own in settled.values() for text, new in own.items() if not new)
    return replace(table, values=values).only(list(map(bool, values)), f"gaps written {quoted(spellings)}")


def is_free_text(counts: Mapping[str, int]) -> bool:
    """Words that seldom recur, and that are many or are sentences."""
    is_prose = len(counts) > MOST_CLASSES or 2 * sum(text.count(" ") >= 3 for text in counts) > len(counts)
    return is_prose and len(counts) > 0.6 * sum(counts.values())


@dataclass
class _Scheme:
    table: LabelTable
    request: Request
    name: str
    counts: Counter[str]
    by_scheme: Callable[[], Mapping[str, LabelTable]]
    """Few tables need parting here, and those only once."""

    def __post_init__(self) -> None:
        self.notes: list[str] = []
        variables = self.request.study_schemes.get(self.name, ())
        self.is_in_study = bool(self.request.study_schemes)
        self.variable = variables[0] if len(variables) == 1 and variables[0].part is None else None
        self.known: Collection[str] = {*(self.variable.labels if self.variable else self.request.order)}
        self.level = self.variable.kind if self.variable else self.request.level

    def settle(self) -> dict[str, str]:
        """Each value as it is to be read; empty for a gap."""
        answers = self._answers()
        settled = dict.fromkeys(self.counts, "")
        # Where a study's scheme has no labels of its own, it alone knows what its values mean.
        if self.table.is_exact or (self.is_in_study and not self.known):
            return settled | {text: text for text in answers}
        values = self._shaped(answers)
        if not self.request.keep_spellings:
            values = self._respelled(values)
        return settled | {
            text: value if isinstance(value, str) else spaced_json(value) for text, value in values.items()
        }

    def _answers(self) -> dict[str, int]:
        key = str if self.table.is_exact or self.request.keep_spellings else label_key
        missing = {key(text.strip()) for text in self.request.missing}
        answers = {text: count for text, count in self.counts.items() if not missing or key(text) not in missing}
        if self.table.is_exact:
            return answers
        vouched = {key(text) for text in (*self.request.not_missing, *self.known)}
        for text in gaps.certain_gaps(answers, is_grid=self.table.is_grid):
            if key(text) not in vouched:
                del answers[text]
        is_text = not self.variable if self.is_in_study else is_free_text(answers)
        doubtful = [one for one in gaps.doubtful_words(answers) if not is_text or isinstance(one.text, UnreadCell)]
        if not self.is_in_study:
            doubtful += gaps.doubtful_numbers(answers, self.level)
            doubtful += gaps.doubtful_minus_one(answers, self._items_and_values())
        if doubtful := [each for each in doubtful if key(each.text) not in vouched]:
            raise self._doubt_gaps(doubtful)
        return answers

    def _items_and_values(self) -> Iterator[tuple[str, str]]:
        own = self.by_scheme()[self.name]
        yield from zip(own.items, own.values, strict=True)

    def _doubt_gaps(self, doubtful: Sequence[gaps.Doubtful]) -> Doubt:
        texts = list(dict.fromkeys(each.text for each in doubtful))[:20]
        others = f" The same goes for {', '.join(map(repr, texts[1:]))}." if texts[1:] else ""
        return self._doubt(
            texts[0],
            f"{doubtful[0].message} It occurs {counted(self.counts[texts[0]], 'time')}.{others}",
            Advice("If it means no answer", flags("--missing", texts)),
            Advice("If it is an answer", flags("--not-missing", texts)),
        )

    def _shaped(self, answers: Mapping[str, int]) -> dict[str, Any]:
        values = {text: text if text in self.known else shapes.structure_of(text) for text in answers}
        plain = {text: answers[text] for text, value in values.items() if isinstance(value, str)}
        if self.variable and self.level is not Kind.SET:
            return {text: _unwrapped(value, self.variable.kind) for text, value in values.items()}
        if self.level is not Kind.SET and (self.level or self.known or _is_prose(plain)):
            is_structured = 2 * len(plain) <= len(values)
            return values if is_structured else {text: text for text in answers}
        lists = [value for value in values.values() if isinstance(value, list)]
        has_sets = any(not isinstance(entry, dict) for value in lists for entry in value)
        separator = self._separator(plain)
        if not (has_sets or separator or self.level is Kind.SET):
            return values
        single = {*self.known, *(shapes.unparted(plain, separator) if separator else ())}
        for text in plain:
            if not text.startswith(("[", "{")) or text.endswith("]"):  # a damaged list is refused by its line
                whole = [text.strip("[]") if lists else text]
                values[text] = shapes.parts_of(text, separator) if separator and text not in single else whole
        return values

    def _separator(self, plain: Mapping[str, int]) -> str | None:
        found = shapes.separator_in(plain, self.known)
        if found is None:
            is_told = self.level is Kind.SET and not self.known
            return next((sign for sign in "#|;\n" if is_told and any(sign in text for text in plain)), None)
        separator, is_certain = found
        if not (is_certain or self.level is Kind.SET):
            example = next(text for text in plain if len(shapes.parts_of(text, separator)) > 1)
            is_number = number_in(example) is not None
            raise self._doubt(
                example,
                f"{example[:60]!r} may be several labels, or one.",
                Advice("If it is several", ["--level", "set"]),
                Advice("If it is one", ["--level", "interval" if is_number else "nominal"]),
            )
        sign = {"\n": "a line break", " ": "a space"}.get(separator) or quoted([separator])
        self.notes.append(f"{sign} parts the labels of a set")
        return separator

    def _respelled(self, values: dict[str, Any]) -> dict[str, Any]:
        labels: Counter[str] = Counter()
        for text, value in values.items():
            for label in shapes.labels_in(value):
                labels[label] += self.counts[text]
        merged = merge(labels, self.known)
        if not merged:
            return values
        self.notes += note_on(merged, "label")
        return {text: shapes.respelled(value, lambda label: merged.get(label, label)) for text, value in values.items()}

    def _doubt(self, text: str, message: str, *advice: Advice) -> Doubt:
        answers = zip(self.table.rows, self.table.schemes, self.table.values, strict=True)
        row = min(row for row, scheme, value in answers if value == text and scheme == self.name)
        return self.table.source.doubt(message, *advice, row=row)


def _is_prose(plain: Mapping[str, int]) -> bool:
    """Unlike sets, which are made of a few labels however seldom a whole cell recurs."""
    parts: Counter[str] = Counter()
    for text, count in plain.items():
        separator = next((sign for sign in (*shapes.SEPARATORS, *shapes.LOOSE_SEPARATORS[:-1]) if sign in text), ",")
        parts.update(dict.fromkeys(shapes.parts_of(text, separator), count))
    return is_free_text(parts)


def _unwrapped(value: Any, kind: Kind) -> Any:
    """doccano and Label Studio put even a single choice in a list."""
    is_single = kind in (Kind.NOMINAL, Kind.ORDINAL) and isinstance(value, list) and len(value) == 1
    return next(shapes.labels_in(value)) if is_single and not isinstance(value[0], dict) else value
