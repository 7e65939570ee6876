"""What a layout makes of a table: a row for each answer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, compress
from typing import Any, NamedTuple, Self

from ...coded import Coded, distinct
from ..item_columns import FIELD_PREFIX
from ..read_as import ReadAs
from . import heads, names
from .spellings import label_key
from .table import FILE, Column, Table

DEFAULT_SCHEME = "label"
_SAMPLE = 2_000
"""So many answers mostly show that a column does not describe the item, which spares a pass over millions."""
_RETYPED = 0.2
"""The share of items whose text may differ between their rows."""


@dataclass(frozen=True)
class LabelTable:
    """Parallel lists, which are `Coded`, with an entry for each answer. A missing answer has none."""

    source: Table
    rows: Sequence[int]
    """Of `source`."""
    items: list[str]
    annotators: list[str]
    schemes: list[str]
    values: list[str]
    """Lists and maps are JSON; see `decode_cell`."""
    roles: Mapping[str, Sequence[Column]]
    """Under `item`, `annotator`, `label` and `scheme`, the columns that were taken as such."""
    layout: str = ""
    description: str = ""
    is_grid: bool = False
    """The table has a cell for every item and annotator, so it needs a way to write a gap."""
    is_exact: bool = False
    """Dissensus wrote it, so every value is an answer and is spelled as meant."""
    is_anonymous: bool = False
    """It holds vote counts, and `annotators` are seats."""
    has_item_rows: bool = True
    """Each row is about one item, so the other columns may describe that item."""
    item_texts: Mapping[str, str] = field(default_factory=dict)
    """Where the items are columns, the text that the header gives each."""
    known_columns: frozenset[str] = frozenset()
    """Those with no role that the layout defines. They act later, so the user is not told that they go unused."""
    left_out: Mapping[str, int] = field(default_factory=dict)
    notes: Sequence[str] = ()
    repeats: "LabelTable | None" = None
    """Second answers to items that were asked twice on purpose. The lists above hold the first ones."""

    def __post_init__(self) -> None:
        for name in ("items", "annotators", "schemes", "values"):
            object.__setattr__(self, name, Coded.of(getattr(self, name)))

    def __len__(self) -> int:
        return len(self.items)

    def line(self, answer: int) -> int:
        return self.source.lines[self.rows[answer]]

    @property
    def has_scheme_column(self) -> bool:
        return bool(self.roles.get("scheme"))

    @cached_property
    def unused(self) -> list[Column]:
        return self.source.besides([column for columns in self.roles.values() for column in columns])

    def beside(self, column: Column) -> list[str]:
        """A column's text for each answer."""
        return list(map(column.texts.__getitem__, self.rows))

    def extra(self, name: str) -> list[str]:
        """The unused column of this name, by answer; empty if there is none."""
        return next((self.beside(column) for column in self.unused if column.is_named([name])), [])

    def item_fields(self) -> dict[str, dict[str, Any]]:
        """Item -> field -> value, from the columns that say the same in every row of an item, or were retyped."""
        if not self.has_item_rows:
            return {item: {"text": text} for item in dict.fromkeys(self.items) if (text := self.item_texts.get(item))}
        fields: dict[str, dict[str, Any]] = {}
        if self.is_exact:
            for column in self.unused:
                if column.name.startswith(FIELD_PREFIX):
                    for item, cell in self._by_item(column).items():
                        fields.setdefault(item, {})[column.name.removeprefix(FIELD_PREFIX)] = cell
            return fields
        for column in (*filter(_is_text, self.roles.get("item", ())), *self.unused):
            if column.name not in ("", FILE):
                for item, cell in self._by_item(column).items():
                    fields.setdefault(item, {})[column.name] = cell
        return fields

    def _by_item(self, column: Column) -> Mapping[str, Any]:
        sample = self._own(column, _SAMPLE)
        if sample.follows(self.items) and (own := self._own(column, len(self))).follows(self.items):
            return dict(compress(zip(self.items, own.cells, strict=True), own.texts))
        # Any other column that differs here and there may be an answer on which people mostly agree.
        if sample.is_bookkeeping or not _is_text(sample) or not _commonest(self.items, sample.texts):
            return {}
        return _commonest(self.items, self.beside(column))

    def _own(self, column: Column, most: int) -> Column:
        return Column(column.name, list(map(column.cells.__getitem__, self.rows[:most])))

    def text_field(self) -> str | None:
        """The column most likely to hold what annotators read."""
        if not self.has_item_rows:
            return "text" if self.item_texts else None
        possible = [*self.unused, *self.roles.get("item", ())]
        named = self.source.named(names.TEXT, besides=self.source.besides(possible))
        wordy = (column for column in possible if column.is_wordy and not column.is_bookkeeping)
        return next((column.name for column in (*named, *wordy)), None)

    def only(self, kept: Sequence[bool], what: str | None = None) -> Self:
        """Some of the answers. The others are counted as `what`, if it is given."""
        if all(kept):
            return self
        dropped = Counter({what: len(kept) - sum(kept)} if what else {})
        rest = self._taking(list(compress(range(len(self)), kept)))
        return replace(rest, left_out=dict(Counter(self.left_out) + dropped))

    def by_scheme(self) -> dict[str, Self]:
        """In the order of the schemes' names."""
        if len(distinct(self.schemes)) == 1:
            return {self.schemes[0]: self}
        answers = defaultdict(list)
        for answer, scheme in enumerate(self.schemes):
            answers[scheme].append(answer)
        return {scheme: self._taking(answers[scheme]) for scheme in sorted(answers)}

    def _taking(self, answers: Sequence[int]) -> Self:
        lists: dict[str, Any] = {
            name: list(map(getattr(self, name).__getitem__, answers))
            for name in ("rows", "items", "annotators", "schemes", "values")
        }
        return replace(self, **lists)

    def read_as(self) -> ReadAs:
        return ReadAs(
            layout=self.layout,
            description=self.description,
            labels=len(self),
            items=len(distinct(self.items)),
            annotators=None if self.is_anonymous else len(distinct(self.annotators)),
            columns={role: list(map(str, columns)) for role, columns in self.roles.items() if columns},
            unused_columns=[str(column) for column in self.unused if column.name not in (FILE, *self.known_columns)],
            left_out={**self.source.left_out, **self.left_out},
            notes=list(self.notes),
        )


def _is_text(column: Column) -> bool:
    return column.is_wordy or column.is_named(names.TEXT)


def _commonest(items: Sequence[str], texts: Sequence[str]) -> dict[str, str]:
    """Each item's commonest text. Empty if more than a few items have several."""
    typed = defaultdict(list)
    for (item, text), _ in Counter(compress(zip(items, texts, strict=False), texts)).most_common():
        typed[item].append(text)
    retyped = sum(len(set(map(label_key, own))) > 1 for own in typed.values() if len(own) > 1)
    return {item: own[0] for item, own in typed.items()} if retyped <= max(1, _RETYPED * len(typed)) else {}


class Answers(NamedTuple):
    """The answers in one column. Each key is either a list with an entry for each row, or one text for all."""

    items: list[str] | str
    annotators: list[str] | str
    schemes: list[str] | str
    values: list[str]


def stack(
    source: Table, columns: Iterable[Answers], roles: Mapping[str, Sequence[Column]], **traits: Any
) -> LabelTable:
    """The filled cells of these columns, one column after another."""
    filled = [_filled(column) for column in columns]
    rows, items, annotators, schemes, values = (_chained([parts[place] for parts in filled]) for place in range(5))
    if not traits.get("has_item_rows", True):
        traits.setdefault("item_texts", _header_texts(roles["item"]))
    return LabelTable(source, rows, items, annotators, schemes, values, roles, **traits)


def _filled(column: Answers) -> list[Sequence[Any]]:
    """The rows that have a value, and then each part of `column` in those rows."""
    is_full = all(column.values)
    rows = range(len(column.values)) if is_full else list(compress(range(len(column.values)), column.values))

    def own(part: list[str] | str) -> list[str]:
        if isinstance(part, str):
            return Coded.constant(part, len(rows))
        return part if is_full else list(map(part.__getitem__, rows))

    return [rows, *map(own, column)]


def _chained(parts: Sequence[Sequence[Any]]) -> Any:
    """A single part is kept as it is, with its codes."""
    return parts[0] if len(parts) == 1 else list(chain.from_iterable(parts))


def _header_texts(columns: Sequence[Column]) -> dict[str, str]:
    """Each name is its item's text, unless the names only number the items, as `t1` and `Item 2` do."""
    texts = [column.name.strip() for column in columns]
    is_numbered = heads.stem_of(texts) is not None and all(text.count(" ") <= 1 for text in texts)
    return {} if is_numbered else {text: text for text in texts}
