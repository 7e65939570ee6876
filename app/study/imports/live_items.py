"""Adds, corrects, retires and brings back the items of a running study. Each call is whole, or does nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import ne
from pathlib import Path
from typing import Any

from sqlalchemy import select

from ...batches import batched
from ...config import StudyConfig
from ...formats.cells import as_text
from ...formats.items import ItemRecord, made_id
from ...formats.limits import MAX_ID_CHARACTERS
from ...formats.tables import list_names
from ...problems import MAX_PROBLEMS, Problem, UserError, gathering, refuse_any
from ...schemes.base import Fields
from ...store.tables.core import ItemKind, ItemSource, State, assignment, item
from ...store.tables.items import item_correction
from ..context import Record, Study, Transaction
from ..refusals import Conflict, NotFound
from ..setup import check_items, corrections, overrides, responses
from ..setup.blank_items import is_blank, visible_fields
from ..setup.corrections import Choice, Effect
from ..setup.same_cells import differences
from ..work import assignments, slots
from . import sent_responses


class _Previewed(Exception):
    """Undoes the transaction."""


def send(
    study: Study,
    actor: str,
    rows: Sequence[Mapping[str, Any]],
    *,
    correct: Choice | None = None,
    preview: bool = False,
    replacing: Fields | None = None,
) -> Effect:
    """Add the new items, and with `correct` give the others these fields, unless they no longer are `replacing`."""
    effect = Effect()
    with suppress(_Previewed), study.writing() as tx:
        require_own_items(tx.config)
        if tx.config.compare and replacing is not None:
            raise UserError("A response stands in several pairs. Correct it in its data file, or through the API.")
        items = _checked(tx, rows, effect, correcting=correct is not None)
        stored = find(tx, items)
        if replacing is not None and any(row.fields not in (replacing, items[key]) for key, row in stored.items()):
            raise Conflict("Someone has changed this item meanwhile. Open it again.")
        if faults := list(dict.fromkeys(why for _, why in clashes(tx, items, stored, correcting=correct is not None))):
            more = f" There are {len(faults) - MAX_PROBLEMS:,} more." if len(faults) > MAX_PROBLEMS else ""
            listed = " ".join(faults[:MAX_PROBLEMS])
            raise Conflict("Nothing was changed. {faults}", faults=listed + more)
        is_edit = differences if replacing is None else ne  # what is typed in the form is meant to the letter
        edited = [key for key, row in stored.items() if correct and is_edit(row.fields, items[key])]
        if correct and edited:
            for key in edited:
                overrides.record(tx, stored[key])
                corrections.correct(tx, stored[key], items[key], correct, effect)
            corrections.recount(tx)
            tx.audit(actor, "correct items", items=edited, choice=correct, asked_again=effect.asked_again)
        effect.added, effect.unchanged = len(items) - len(stored), len(stored) - len(edited)
        if effect.added:
            insert(tx, {key: fields for key, fields in items.items() if key not in stored})
            draw_sample(tx)
            tx.audit(actor, "add items", added=effect.added)
        if preview:
            raise _Previewed
    return effect


def set_retired(study: Study, actor: str, keys: Sequence[str], retired: bool) -> int:
    """Returns how many were not so already. Answers stay, and so does one that someone sends from an open page."""
    with study.writing() as tx:
        stored = find(tx, keys)
        if unknown := [key for key in keys if key not in stored or stored[key].kind != ItemKind.REGULAR]:
            raise NotFound("Nothing was changed. There is no item {ids}.", ids=list_names(unknown))
        changing = [row for row in stored.values() if row.retired != retired]
        for row in changing:
            if not retired and not overrides.is_retired(tx, row.id):  # it left its file, which would retire it again
                tx.execute(item.update().where(item.c.id == row.id).values(source=ItemSource.IMPORT))
            overrides.record(tx, row, retired=retired)
        for ids in batched(row.id for row in changing):
            with_twins = item.c.id.in_(ids) | item.c.original_id.in_(ids)
            tx.execute(item.update().where(with_twins).values(retired=retired))
            if retired:
                theirs = assignment.c.item_id.in_(select(item.c.id).where(with_twins))
                held = select(assignment).where(theirs, assignment.c.state == State.HELD)
                assignments.give_back(tx, tx.execute(held).all())
            slots.restock(tx, ids)
            tx.changed(ids)
        if changing:
            corrections.recount(tx)
            tx.audit(actor, "retire items" if retired else "bring back items", items=[row.key for row in changing])
    return len(changing)


def get(tx: Transaction, key: str) -> Record:
    found = find(tx, [key]).get(key)
    if found is None or found.kind != ItemKind.REGULAR:
        raise NotFound("There is no item '{id}'.", id=key)
    return found


def history(tx: Transaction, item_id: int) -> Sequence[Record]:
    """Its corrections, the latest first."""
    query = select(item_correction).where(item_correction.c.item_id == item_id)
    return tx.execute(query.order_by(item_correction.c.id.desc())).all()


def find(tx: Transaction, keys: Iterable[str]) -> dict[str, Record]:
    return {row.key: row for some in batched(keys) for row in tx.execute(select(item).where(item.c.key.in_(some)))}


def require_own_items(config: StudyConfig) -> None:
    if config.bws_config:
        raise UserError("With bws_config, items are tuples that are drawn from the data files. Change the items there.")


def clashes(
    tx: Transaction, items: Mapping[str, Fields], stored: Mapping[str, Record], *, correcting: bool = False
) -> Iterator[tuple[str, str]]:
    """Each id that is taken, and why. An item as it stood before a correction is the same item, sent again."""
    for key, row in stored.items():
        if row.kind != ItemKind.REGULAR:
            yield key, f"The id '{key}' belongs to a check or a training question. Give this item its own."
        elif not correcting and not _is_known(tx, row, new := items[key]):
            if tx.config.compare:
                yield key, sent_responses.clash(row.fields, new)
            else:
                names = list_names(differences(row.fields, new))
                advice = "Give it a new id, or send it as a correction."
                yield key, f"The study has an item '{key}' that differs in {names}. {advice}"


def _is_known(tx: Transaction, stored: Record, fields: Fields) -> bool:
    if not differences(stored.fields, fields):
        return True
    return any(not differences(each.earlier_fields, fields) for each in history(tx, stored.id))


def blank_fault(key: str, fields: Fields, visible: frozenset[str]) -> str | None:
    if not is_blank(fields, visible):
        return None
    return f"Annotators would see nothing of the item '{key}', which has no {list_names(sorted(visible))}. Fill it in."


def insert(tx: Transaction, items: Mapping[str, Fields]) -> None:
    """The ids must be new. Call `draw_sample` after the last of them."""
    statement = item.insert().values(round=tx.state.round, source=ItemSource.IMPORT, digest="")
    for keys in batched(items):
        tx.execute(statement, [{"key": key, "fields": items[key]} for key in keys])
        slots.restock(tx, tx.execute(select(item.c.id).where(item.c.key.in_(keys))).scalars())
        if tx.execute(select(item.c.id).where(item.c.alias.in_(keys))).first():
            check_items.renew_aliases(tx)
    tx.set_state(item_count=tx.state.item_count + len(items))
    tx.changed()


def draw_sample(tx: Transaction) -> None:
    """The overlap sample is drawn from all items at once."""
    if tx.config.num_annotators_per_item.overlap_sample:
        slots.lay_out(tx)


def _records(config: StudyConfig, rows: Sequence[Mapping[str, Any]], problems: list[Problem]) -> Iterator[ItemRecord]:
    """The rows as a data file would give them, with their indices as lines."""
    id_key, text_key = config.item_properties.id_key, config.item_properties.text_key
    # Where prompts' ids are made, an `id` is a response's own, and taking it would keep the responses apart.
    stand_in = id_key if config.compare and config.item_properties.id_from else "id"
    for index, row in enumerate(rows):
        given = row.get(id_key, row.get(stand_in))
        key = "" if isinstance(given, list | dict) else as_text(given).strip()
        sources = [row.get(name) for name in config.item_properties.id_from]
        if given in (None, "") and any(each not in (None, "") for each in sources):
            key = made_id(sources)
        fields = {**row, id_key: row.get(id_key, key) if id_key == text_key else key}
        if isinstance(fields.get(text_key), int | float):
            fields[text_key] = as_text(fields[text_key])
        if 0 < len(key) <= MAX_ID_CHARACTERS:
            yield ItemRecord(key, fields, index)
        else:
            fault = f"Give it an '{id_key}': a number, or text of up to {MAX_ID_CHARACTERS} characters."
            problems.append(Problem(fault, line=index))


def _at_index(problem: Problem) -> str:
    return problem.message if problem.line is None else f"items[{problem.line}]: {problem.message}"


def _checked(
    tx: Transaction, rows: Sequence[Mapping[str, Any]], effect: Effect, *, correcting: bool
) -> dict[str, Fields]:
    """The items by id. With `compare` the rows are responses, and the items are the pairs that they make."""
    items: dict[str, Fields] = {}
    problems: list[Problem] = []
    records, visible = _records(tx.config, rows, problems), visible_fields(tx.config)
    if tx.config.compare:
        warnings: list[Problem] = []
        with gathering(problems):
            pairing = sent_responses.pair_up(tx, records, Path(), warnings.append, correcting=correcting)
            items = {pair.key: pair.fields for pair in pairing.pairs}
            responses.write(tx, pairing.prompts)
            effect.waiting, effect.warnings = responses.count_alone(tx), list(map(_at_index, warnings))
    else:
        for key, fields, index in records:
            if items.setdefault(key, fields) != fields:
                fault = f"The id '{key}' is used by an earlier item too. Give each item its own."
                problems.append(Problem(fault, line=index))
            elif blank := blank_fault(key, fields, visible):
                problems.append(Problem(blank, line=index))
    refuse_any([Problem(_at_index(problem)) for problem in sorted(problems, key=lambda each: each.line or 0)])
    return items
