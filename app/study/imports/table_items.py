"""The items that a label table describes, beside those of the study."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from sqlalchemy import select

from ...formats.cells import as_text
from ...formats.headers import fold
from ...formats.labels.answers import LabelTable
from ...formats.labels.spellings import id_key, label_key
from ...formats.tables import list_names
from ...problems import Advice
from ...schemes.base import Fields
from ...store.tables.core import item
from ...units import split_turn
from ..context import Study
from ..item_fields import seen_fields
from ..setup.blank_items import is_blank, visible_fields


def new_items(study: Study, table: LabelTable, *, wanted: bool) -> dict[str, Fields]:
    """The table's items that the study lacks, with their fields under the config's names.

    Unless they are `wanted`, there are none, and a table that could supply them is met with that advice.
    """
    described = _described(study, table)
    with study.reading() as tx:
        known = set(tx.execute(select(item.c.key)).scalars())
    keys = [key for key in dict.fromkeys(table.items) if key not in known and id_key(key) not in known]
    if study.config.asks_by_turn:
        described = {split_turn(key)[0]: own for key, own in described.items()}
        conversations = dict.fromkeys(split_turn(key)[0] for key in keys)
        keys = [key for key in conversations if key not in known and id_key(key) not in known]
        table = replace(table, items=[split_turn(key)[0] for key in table.items])
    shown = visible_fields(study.config)
    blank = [key for key in keys if is_blank(described.get(key, {}), shown)]
    if wanted and blank:
        _refuse_several_texts(table, blank)
        message = (
            f"The item {blank[0]!r} cannot be made, as no column gives it {list_names(sorted(shown))} to show. "
            "Set item_properties.text_key to a column that says the same in all of an item's rows."
        )
        raise table.source.error(message, table.rows[table.items.index(blank[0])])
    if keys and not wanted and not blank:
        raise table.source.doubt(
            f"Nothing was imported: the study has no item {keys[0]!r}, and lacks {len(keys):,} of this table's in all. "
            "Fix the ids, or add them to a data file and run `dissensus apply`.",
            Advice("To make them from this table", ["--add-items"]),
            row=table.rows[table.items.index(keys[0])],
        )
    return {key: described.get(key, {}) for key in keys if wanted}


def _refuse_several_texts(table: LabelTable, keys: Collection[str]) -> None:
    name = table.text_field()
    column = table.source.get(name) if name and table.has_item_rows else None
    wanted, first = set(keys), dict[str, str]()
    for key, text, row in zip(table.items, table.beside(column) if column else (), table.rows, strict=False):
        if text and key in wanted and first.setdefault(key, text) != text:
            message = f"The item {key!r} cannot be made, as its rows differ in {name!r}, and so do those of others."
            raise table.source.error(f"{message} Fix the texts, or name more columns with --item-column.", row)


def _described(study: Study, table: LabelTable) -> dict[str, Fields]:
    config, fields = study.config, table.item_fields()
    names = {fold(name): name for name in seen_fields(config)}
    columns = {column: names.get(fold(column), column) for own in fields.values() for column in own}
    text_key = config.item_properties.text_key
    if text_key not in columns.values() and (text := table.text_field()) in columns:
        columns[str(text)] = text_key
    return {key: {columns[column]: cell for column, cell in own.items()} for key, own in fields.items()}


def refuse_other_texts(study: Study, table: LabelTable) -> None:
    """Tools number their own tasks and rows. Where those numbers are also ids of the study, the texts may show it."""
    name, fields = study.config.item_properties.text_key, table.item_fields()
    by_row_number = table.has_item_rows and not table.roles.get("item")
    if not (fields or by_row_number):
        return
    with study.reading() as tx:
        rows = tx.stream(select(item.c.key, item.c.fields).where(item.c.original_id.is_(None)).order_by(item.c.id))
        ours = {key: label_key(as_text(own.get(name))) for key, own in rows}
    elsewhere = set(ours.values()) - {""}
    texts = _their_texts(table, fields, name, ours)
    # A text that was merely cleaned up is no other item's.
    if wrong := [key for key, text in texts.items() if text != ours[key] and text in elsewhere]:
        message = (
            f"Nothing was imported: this table gives the id {wrong[0]!r} to a text that has another id in the study, "
            f"and so for {len(wrong):,} in all. Name the column that holds the study's ids with --item-column."
        )
        row = next(row for row, key in zip(table.rows, table.items, strict=True) if wrong[0] in (key, id_key(key)))
        raise table.source.error(message, row)
    if by_row_number:
        _refuse_row_numbers(table, texts, ours)


def _their_texts(table: LabelTable, fields: Mapping[str, Fields], name: str, ours: Mapping[str, str]) -> dict[str, str]:
    """By id of the study. The column has the study's name for the text, or else holds the study's texts."""
    columns: dict[str, dict[str, str]] = defaultdict(dict)
    for key, own in fields.items():
        if known := next((one for one in (key, id_key(key)) if one in ours), None):
            for column, cell in own.items():
                columns[column][known] = label_key(as_text(cell))
    for column, texts in columns.items():
        if fold(column) == fold(name):
            return texts
    study_texts = set(ours.values())
    holding = [texts for texts in columns.values() if 2 * len(study_texts & set(texts.values())) > len(texts)]
    # Beside the text there may be the one before it, as context.
    best = max(holding, key=lambda texts: sum(ours[key] == text for key, text in texts.items()), default=None)
    return best or columns.get(table.text_field() or "", {})


def _refuse_row_numbers(table: LabelTable, texts: Mapping[str, str], ours: Mapping[str, str]) -> None:
    """A row's number is an id of the study only if the texts say so, or if the study counts its items alike."""
    shared = [key for key in dict.fromkeys(table.items) if key in ours]
    if not shared or 2 * sum(ours[key] == text for key, text in texts.items()) > len(texts):
        return
    numbered = [key for key in ours if key.isdecimal()][: max(map(int, shared))]
    if texts or numbered != [str(place) for place in range(1, len(numbered) + 1)]:
        why = "the texts differ" if texts else "the study's items are not numbered 1, 2, 3 in order"
        raise table.source.error(
            f"Nothing was imported: this table has no ids, and its row {shared[0]} may not be the study's item "
            f"{shared[0]!r}, as {why}. Give it a column of the study's ids, or name one with --item-column."
        )
