"""For a table that no layout recognises: the flags most likely to read it rightly. A guess is only ever advice."""

from collections import Counter
from collections.abc import Iterator

from ...problems import Advice, Doubt
from . import heads, items, names, questions, sharing
from .request import Request, flags
from .table import FILE, Column, Table, listed

_MOST_COLUMNS = 12


def doubt_over_roles(table: Table, request: Request) -> Doubt:
    advice = [one for _, one in sorted(_long_readings(table, request), key=lambda reading: reading[0])[:2]]
    free = [column for column in table if column.name != FILE]
    if not advice and not request.layout:
        advice = list(_other_readings(table, free))
    if table.has_header:
        found = f"None of {listed(free)} is known as the annotator column, and they are not one column for each person."
    else:
        found = "This table seems to have no header, so its columns go by their numbers."
    fix = "Say how to read it with --item-column, --annotator-column and --label-column, or with --layout."
    return table.doubt(f"{found} {fix}", *advice)


def _long_readings(table: Table, request: Request) -> Iterator[tuple[tuple[float, ...], Advice]]:
    """Each with a rank, the lowest for the likeliest."""
    given_items, given_labels = table.chosen(request.item_columns), table.chosen(request.label_columns)
    free = table.besides([*given_items, *given_labels])
    recurring = [one for one in free if 1 < len(one.counts) <= 0.9 * len(table) or one.name == FILE]
    people = [one for one in recurring if not (one.is_wordy or one.is_named((*names.LABEL, *names.LOOSE_LABEL)))]
    for annotator in sorted(people, key=_unlike_an_annotator)[:_MOST_COLUMNS]:
        rest = [column for column in free if column is not annotator]
        item = given_items or items.likely_items(rest[: 4 * _MOST_COLUMNS], annotator)[:1]
        if not item and annotator.name != FILE:
            continue
        rest = [column for column in rest if column not in item and column.name != FILE]
        ids = items.ids_of(table, item)
        if not (labels := given_labels or _likely_labels(rest, ids, annotator)):
            continue
        if annotator.name == FILE:
            when, who = "If each file holds one annotator's labels", ["--annotator-from-file"]
        else:
            when, who = f"If {listed([annotator])} is the annotator", flags("--annotator-column", [annotator])
        what = [*flags("--item-column", [] if given_items else item), *who]
        rank = (*_unlike_an_annotator(annotator), -_agreement(ids, labels[0]))
        yield rank, Advice(when, [*what, *flags("--label-column", [] if given_labels else labels)])


def _agreement(ids: list[str], labels: Column) -> float:
    """The share of equal pairs. Labels are more alike on one item than from one annotator."""
    groups = Counter(ids), Counter(zip(ids, labels.texts, strict=True))
    pairs, equal = (sum(count * (count - 1) for count in counts.values()) for counts in groups)
    return equal / max(pairs, 1)


def _unlike_an_annotator(column: Column) -> tuple[bool, bool, bool, int]:
    is_hinted = column.name == FILE or names.has_word(column.name, names.PERSON_HINTS)
    by_values = heads.likeness_to_items(column.labels)
    return not is_hinted, column.is_named(names.ITEM), column.is_bookkeeping, by_values


def _likely_labels(free: list[Column], ids: list[str], annotator: Column) -> list[Column]:
    likely = questions.varying(free, ids, annotator.texts)
    named = [column for column in likely or free if column.is_named((*names.LABEL, *names.LOOSE_LABEL))]
    return named[:1] or likely or (free if len(free) == 1 else [])


def _other_readings(table: Table, free: list[Column]) -> Iterator[Advice]:
    if any(column.counts and not column.is_unique for column in table.named(names.ITEM)[:1]):
        yield Advice("If each row is one vote, and nobody is named", ["--layout", "counts"])
    elif table.named((*names.LABEL, *names.LOOSE_LABEL)):
        yield Advice("If a file holds one annotator's labels (give all the files)", ["--annotator-from-file"])
    if groups := sharing.groups(free[1:]):
        columns = flags("--annotator-column", groups[0])
        yield Advice(f"If the annotators are {listed(groups[0])}", ["--layout", "wide", *columns])
