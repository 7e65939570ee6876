"""A table whose layout is not yet known, and what each of its columns shows about itself."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from itertools import compress, islice
from operator import eq, itemgetter
from typing import Any, Self

import numpy as np

from ...coded import Coded, joint_codes
from ...problems import Advice, Doubt, UserError, did_you_mean
from ..cells import as_text, number_in
from ..headers import fold
from ..places import Places
from ..tables import list_names
from ..unread_cells import UnreadCell
from . import names
from .spellings import label_key

FILE = "(file)"
"""The column that holds each row's file name, where there are several files or the annotator is named so."""
MOST_CLASSES = 20
"""With more distinct values than this, numbers are measurements, and words that seldom recur are free text."""
GAPS = frozenset({"na", "nan", "null", "#n/a", "<na>", "\\n"})
"""How R, pandas, Excel and databases write a cell that nobody filled."""
_SAMPLE = 2_000


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: list[Any]
    """Text, or typed values from JSON and Parquet."""

    def __str__(self) -> str:
        """As a flag would name it. Only a first column can lack a name."""
        return self.name or "1"

    @cached_property
    def exact_texts(self) -> list[str]:
        kinds = set(map(type, self.cells.names if isinstance(self.cells, Coded) else self.cells))
        return self.cells if kinds == {str} else list(map(as_text, self.cells))

    @cached_property
    def texts(self) -> Coded[str]:
        """Without the spaces around them."""
        if self.exact_texts is self.cells:
            return Coded.of(self.cells).map(str.strip)
        # `strip` would turn a workbook's `UnreadCell` into plain text.
        return Coded(text if isinstance(text, UnreadCell) else text.strip() for text in self.exact_texts)

    @cached_property
    def counts(self) -> Counter[str]:
        """Of the cells that are filled."""
        counts = self.texts.counts()
        del counts[""]
        return counts

    @cached_property
    def labels(self) -> Counter[str]:
        """The first of its values, as labels: without gaps, and with like spellings together."""
        labels: Counter[str] = Counter()
        counts = zip(self.texts.names, np.bincount(self.texts.codes).tolist(), strict=True)
        for text, count in islice(filter(itemgetter(0), counts), _SAMPLE):
            if (key := label_key(text)) not in GAPS:
                labels[key] += count
        return labels

    @cached_property
    def numbers(self) -> Counter[float]:
        """Empty unless nearly all of the cells are numbers."""
        numbers: Counter[float] = Counter()
        for label, count in self.labels.items():
            if (number := number_in(label)) is not None:
                numbers[number] += count
        return numbers if numbers.total() >= 0.7 * self.labels.total() else Counter()

    @cached_property
    def _first_texts(self) -> list[str]:
        """These mostly settle a question about the column, which spares a pass over millions of cells."""
        return [text for cell in self.cells[:_SAMPLE] if (text := as_text(cell).strip())]

    @property
    def is_filled(self) -> bool:
        return bool(self._first_texts or self.counts)

    @property
    def seems_unique(self) -> bool:
        """By its first cells alone."""
        return len(set(self._first_texts)) == len(self._first_texts)

    @property
    def is_unique(self) -> bool:
        return self.seems_unique and len(self.counts) == self.counts.total() > 1

    @property
    def is_constant(self) -> bool:
        return len(set(self._first_texts)) <= 1 and len(self.counts) <= 1

    @property
    def is_structured(self) -> bool:
        return 2 * sum(label.startswith(("[", "{")) for label in self.labels) > len(self.labels)

    @property
    def is_wordy(self) -> bool:
        return not self.is_structured and 2 * sum(label.count(" ") >= 3 for label in self.labels) > len(self.labels)

    @property
    def is_prose(self) -> bool:
        """Sentences that seldom recur. In a short table, even the points of a scale do not recur often."""
        share = 0.6 if len(self.labels) > MOST_CLASSES else 0.8
        return self.is_wordy and len(self.labels) > max(3, share * self.labels.total())

    @property
    def is_bookkeeping(self) -> bool:
        return not self.name or self.name == FILE or names.has_word(self.name, names.BOOKKEEPING)

    def is_named(self, candidates: Iterable[str]) -> bool:
        return fold(self.name) in map(fold, candidates)

    def follows(self, keys: Sequence[str]) -> bool:
        """Whether rows that share a key share their value, empty cells aside."""
        first = [as_text(cell).strip() for cell in self.cells[:_SAMPLE]]
        return _follow(first, keys) and _follow(self.texts, keys)

    def describes(self, keys: Sequence[str]) -> bool:
        """As `follows`, on the evidence of some key that recurs."""
        return self.follows(keys) and len(set(compress(keys, self.texts))) < self.counts.total()


def _follow(texts: Sequence[str], keys: Sequence[str]) -> bool:
    own_keys, filled = list(compress(keys, texts)), list(filter(None, texts))
    last = dict(zip(own_keys, filled, strict=True))
    return all(map(eq, map(last.__getitem__, own_keys), filled))


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    lines: Sequence[int]
    places: Places
    header_line: int | None = None
    has_header: bool = True
    """Without one, the columns are named by their numbers."""
    left_out: Mapping[str, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Column]:
        return iter(self.columns)

    def get(self, name: str) -> Column | None:
        """The column of exactly this name."""
        return next((column for column in self if column.name == name), None)

    def has(self, *wanted: str) -> bool:
        return all(map(self.get, wanted))

    def named(self, candidates: Iterable[str], *, besides: Collection[Column | None] = ()) -> list[Column]:
        """The filled columns with one of these names, whatever its case and spacing, in the order of the names."""
        ranks = {name: rank for rank, name in enumerate(dict.fromkeys(map(fold, candidates)))}
        found = [column for column in self.besides(besides) if fold(column.name) in ranks and column.is_filled]
        return sorted(found, key=lambda column: ranks[fold(column.name)])

    def besides(self, taken: Collection[Column | None]) -> list[Column]:
        excluded = set(taken)
        return [column for column in self if column not in excluded]

    def chosen(self, wanted: Iterable[str]) -> list[Column]:
        """The columns that the user named: by name, by number, or by a pattern such as `rater_*`."""
        return list(dict.fromkeys(column for name in wanted for column in self._matching(name)))

    def _matching(self, name: str) -> list[Column]:
        found = (
            [column for column in self if column.name == name]
            or [column for column in self if fold(column.name) == fold(name)]
            or [column for place, column in enumerate(self, 1) if str(place) == name]
            or [column for column in self if fnmatchcase(column.name, name)]
        )
        if not found:
            known = [column.name for column in self]
            raise self.error(f"There is no column {name!r} among {list_names(known, 30)}.{did_you_mean(name, known)}")
        return found

    def without(self, dropped: Sequence[bool], what: str) -> Self:
        """Leave rows out, and count them as `what`, such as "rejected rows"."""
        if not any(dropped):
            return self
        kept = [not row for row in dropped]
        columns = [Column(column.name, list(compress(column.cells, kept))) for column in self]
        left_out = Counter(self.left_out) + Counter({what: sum(dropped)})
        return replace(self, columns=columns, lines=list(compress(self.lines, kept)), left_out=dict(left_out))

    def reshaped(self, records: Iterable[tuple[int, Mapping[str, Any]]]) -> Self:
        """A table of these records, each given with the row of this table that it came from."""
        rows = list(records)
        header = dict.fromkeys(name for _, record in rows for name in record)
        columns = [Column(name, [record.get(name) for _, record in rows]) for name in header]
        return replace(self, columns=columns, lines=[self.lines[row] for row, _ in rows])

    def error(self, message: str, row: int | None = None) -> UserError:
        return UserError(self.places.problem(message, self.header_line if row is None else self.lines[row]))

    def doubt(self, message: str, *advice: Advice, row: int | None = None) -> Doubt:
        return Doubt(self.places.problem(message, self.header_line if row is None else self.lines[row]), *advice)


def listed(columns: Iterable[Column]) -> str:
    return list_names(map(str, columns))


def repeats(*keys: Sequence[str]) -> int:
    """How many rows have the keys of an earlier row."""
    return int(np.count_nonzero(np.diff(np.sort(joint_codes(*keys))) == 0))
