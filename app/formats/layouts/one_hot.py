"""A row for each item and annotator, and a column of ticks for each label, as in GoEmotions."""

from collections.abc import Sequence
from itertools import groupby

from ...problems import Advice
from ...schemes.variables import Kind
from ..cells import spaced_json
from ..labels import items, names, questions
from ..labels.answers import DEFAULT_SCHEME, Answers, LabelTable, stack
from ..labels.request import Request, flags
from ..labels.spellings import label_key
from ..labels.table import GAPS, Column, Table, listed
from . import long

NAME = "one-hot"
DESCRIPTION = "one column of ticks for each label"
_MARKS = {"x", *"✓✔☑✅√", "✔\ufe0f", "☑\ufe0f"}
_WORDS = {"yes", "no", "y", "n"}
_SPELLINGS = ({"1", "0"}, {"true", "false"}, _MARKS, _WORDS)
_TICKS = {"1", "true", "yes", "y", *_MARKS}
_BLANKS = {"0", "false", "no", "n"}


def recognises(table: Table, request: Request) -> bool:
    if request.label_columns:
        chosen = table.chosen(request.label_columns)
        return request.level is Kind.SET and len(chosen) > 1 and all(_spelling(column) >= 0 for column in chosen)
    if table.named((*names.LABEL, *names.SCHEME[:-1])) or questions.asked_for(table, request):
        return False
    if not long.recognises(table, request) or len(_tick_columns(table.columns)) < 2:
        return False
    keys = long.find_keys(table, request)
    columns = _tick_columns(keys.free)
    if len(columns) < 2:
        return False
    rivals = keys.table.named(names.LOOSE_LABEL)
    if not rivals and _SPELLINGS[_spelling(columns[0])] is not _WORDS:
        return True
    # A `category` that is the same in all of an item's rows is its topic.
    ids = items.ids_of(keys.table, keys.item)
    if not all(column.describes(ids) for column in rivals):
        return False
    # Columns of yes and no are mostly questions, unless they exclude each other.
    is_choice = all(labels is None or len(labels) == 1 for labels in _ticked(keys.table, columns))
    return is_choice or (len(columns) > 2 and _SPELLINGS[_spelling(columns[0])] is not _WORDS)


def read(table: Table, request: Request) -> LabelTable:
    keys = long.find_keys(table, request)
    table, ids = keys.table, items.ids_of(keys.table, keys.item)
    columns = table.chosen(request.label_columns) or _tick_columns(keys.free)
    if not columns:
        raise table.error("No column here holds only 0 and 1. Name each label's column with --label-column.")
    ticked = _ticked(table, columns)
    is_choice = all(labels is None or len(labels) == 1 for labels in ticked)
    if not (is_choice or request.label_columns):
        _doubt_sets(keys, request, columns, ids)
    if is_choice and request.level is not Kind.SET:
        values = [labels[0] if labels else "" for labels in ticked]
    else:
        values = ["" if labels is None else spaced_json(labels) for labels in ticked]
    schemes = keys.scheme[0].texts if keys.scheme else DEFAULT_SCHEME
    return stack(table, [Answers(ids, keys.annotator.texts, schemes, values)], {**keys.roles, "label": columns})


def _spelling(column: Column) -> int:
    return next(
        (place for place, marks in enumerate(_SPELLINGS) if column.labels and column.labels.keys() <= marks), -1
    )


def _tick_columns(free: Sequence[Column]) -> list[Column]:
    """The longest run of columns that spell their ticks alike."""
    runs = [list(run) for spelling, run in groupby(free, _spelling) if spelling >= 0]
    return max(runs, key=len, default=[])


def _ticked(table: Table, columns: Sequence[Column]) -> list[list[str] | None]:
    """Each row's labels; None where it has no mark at all."""
    ticked: list[list[str] | None] = [None] * len(table)
    for column in columns:
        marks = {text: label_key(text) for text in column.counts}
        for row, text in enumerate(column.texts):
            if not text or marks[text] in GAPS:
                continue
            if marks[text] not in _TICKS | _BLANKS:
                raise table.error(f"{listed([column])} holds {text[:60]!r}. A tick is 1, and no tick is 0.", row)
            ticked[row] = (ticked[row] or []) + ([column.name] if marks[text] in _TICKS else [])
    return ticked


def _doubt_sets(keys: long.Keys, request: Request, columns: Sequence[Column], ids: Sequence[str]) -> None:
    """Where ticks do not exclude each other, a column beside them may be a flag, or each may be its own question."""

    def is_flag(column: Column) -> bool:
        is_ticked = not _TICKS.isdisjoint(column.labels)
        return is_ticked and (column.is_bookkeeping or column.describes(ids) or column.describes(keys.annotator.texts))

    def advice(when: str, labels: Sequence[Column]) -> Advice:
        return Advice(when, ["--layout", NAME, *flags("--label-column", labels)])

    labels = [column for column in columns if column not in (columns[0], columns[-1]) or not is_flag(column)]
    if len(labels) < len(columns) and len(labels) > 1:
        others = [column for column in columns if column not in labels]
        message = f"{listed(others)} may be a label, or may describe the item or the annotator."
        raise keys.table.doubt(message, advice("If it is no label", labels), advice("If it is a label", columns))
    if len(columns) == 2 and not (request.level is Kind.SET or request.layout):
        raise keys.table.doubt(
            f"{listed(columns)} may be two questions, or two labels of which any can be ticked.",
            Advice("If each is a question", ["--layout", long.NAME, *flags("--label-column", labels or columns)]),
            advice("If they are labels of one question", columns),
        )
