"""Reads a query's answers as observations, by column.

Fetching a row costs several times what finding it does. So the database joins many answers into one text, each distinct
answer is read once, and NumPy deals the results out.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import BigInteger, Select, Text, case, cast, func, select, type_coerce

from ...analysis.evidence import Observations
from ...batches import batched
from ...coded import Coded, Codes
from ...schemes.variables import Observation, Variable
from ...store.tables.core import annotator, answer, assignment, item, submission
from ...units import turn_key
from ..answers.stored import VALUE, asking
from ..context import Transaction

_SUBMISSIONS_A_TEXT = 50_000


def observe(tx: Transaction, answers: Select[Any], *, named: bool = True) -> dict[str, Observations]:
    """By variable, from a query such as `current_answers`. Each of the config's variables is there, answered or not.

    Unless they are `named`, items go by their numbers in the database, which takes a third less time.
    """
    found = {each.name: Observations(each) for scheme in tx.config.schemes.values() for each in scheme.variables()}
    item_ids, people, extra, cells = _fetch(tx, answers)
    if not cells:
        return found
    keys = select(item.c.id, item.c.key).where(item.c.id.in_(select(assignment.c.item_id)))
    key_of: dict[int, str] = dict(tx.execute(keys).all()) if named else {}
    name_of: dict[int, str] = dict(tx.execute(select(annotator.c.id, annotator.c.name)).all())
    for variable, rows, turns, values in _by_variable(tx, item_ids, cells):
        first, codes = _numbered(item_ids[rows] * (turns.max() + 1) + turns)
        units = item_ids[rows[first]].tolist()
        if named:
            units = [key_of[id] for id in units]
        if turns.any():
            units = [turn_key(unit, turn or None) for unit, turn in zip(units, turns[first].tolist(), strict=True)]
        items = Coded.from_codes(units, codes)
        first, codes = _numbered(people[rows])
        annotators = Coded.from_codes([name_of[id] for id in people[rows[first]].tolist()], codes)
        variable = found[variable.name].variable if variable.name in found else variable
        asked_again = set(np.flatnonzero(extra[rows]).tolist())
        found[variable.name] = Observations(variable, items, annotators, values, asked_again)
    return found


def _fetch(tx: Transaction, answers: Select[Any]) -> tuple[Codes, Codes, Codes, Coded[str]]:
    """Each answer's item, annotator, whether it is extra, and cell: its scheme's place in the config, and its JSON."""
    schemes = {name: f"\n{place} " for place, name in enumerate(tx.config.schemes)}
    if not schemes:
        return np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.intp), Coded()
    people = (tx.execute(select(func.max(annotator.c.id))).scalar() or 0) + 1
    pair = cast(assignment.c.item_id, BigInteger) * people + assignment.c.annotator_id
    # Stored JSON has no line break. The text is NULL, and so is left out, for a scheme that the config has lost.
    two_lines = cast(pair * 2 + case((assignment.c.extra, 1), else_=0), Text) + case(schemes, value=answer.c.scheme)
    joined = answers.with_only_columns(func.aggregate_strings(two_lines + VALUE, "\n"))
    numbers, cells, distinct = [np.zeros(0, np.int64)], list[str](), dict[str, str]()
    last = tx.execute(select(func.max(submission.c.id))).scalar() or 0
    for start in range(0, last + 1, _SUBMISSIONS_A_TEXT):
        some = joined.where(answer.c.submission_id.between(start, start + _SUBMISSIONS_A_TEXT - 1))
        if text := tx.execute(some).scalar():
            lines = text.split("\n")
            numbers.append(np.fromiter(map(int, lines[::2]), np.int64))
            cells += map(distinct.setdefault, lines[1::2], lines[1::2])
    pairs, extra = np.divmod(np.concatenate(numbers), 2)
    return *np.divmod(pairs, people), extra, Coded(cells)


def _by_variable(
    tx: Transaction, item_ids: Codes, cells: Coded[str]
) -> Iterator[tuple[Variable, Codes, Codes, list[Observation]]]:
    """For each of a variable's observations: which answer it is from, its turn or 0, and its value."""
    needs_item = [bool(scheme.item_fields()) for scheme in tx.config.schemes.values()]
    read_with = item_ids * np.array([needs_item[int(cell.partition(" ")[0])] for cell in cells.names])[cells.codes]
    first, reading = _numbered(read_with * len(cells.names) + cells.codes)
    readings = list(_read(tx, [cells[row] for row in first.tolist()], read_with[first].tolist()))
    if not any(readings):
        return
    variables, turns, values = zip(*(each for observed in readings for each in observed), strict=True)

    # An answer gives as many observations as its reading has. `which` is each one's place among those of all readings.
    sizes = np.fromiter(map(len, readings), np.intp)
    each_gives = sizes[reading]
    rows = np.repeat(np.arange(len(cells)), each_gives)
    which = np.arange(len(rows)) + (np.cumsum(sizes)[reading] - np.cumsum(each_gives))[rows]

    names = Coded(variable.name for variable in variables)
    turn, value, name = np.array(turns), np.fromiter(values, object, len(values)), names.codes[which]
    for own in np.split(np.argsort(name, kind="stable"), np.cumsum(np.bincount(name))[:-1]):
        yield variables[which[own[0]]], rows[own], turn[which[own]], Coded(value[which[own]].tolist())


def _read(
    tx: Transaction, cells: Sequence[str], item_ids: Sequence[int]
) -> Iterator[list[tuple[Variable, int, Observation]]]:
    """What each cell says about its item, whose id is 0 if it makes no difference."""
    names, asked = list(tx.config.schemes), asking(tx.config)
    for batch in batched(zip(cells, item_ids, strict=True)):
        ids = {id for _, id in batch if id}
        theirs = select(item.c.id, type_coerce(item.c.fields, Text)).where(item.c.id.in_(ids))
        fields: dict[int, str] = dict(tx.execute(theirs).all()) if ids else {}
        for cell, id in batch:
            place, _, value = cell.partition(" ")
            units = asked(names[int(place)], fields.get(id)).units(json.loads(value))
            yield [(variable, turn or 0, seen) for turn, each, part in units for variable, seen in each.observe(part)]


def _numbered(keys: NDArray[np.integer[Any]]) -> tuple[Codes, Codes]:
    """The row in which each distinct key first appears, in order, and each row's place among those."""
    if keys.max() > 4 * len(keys):  # too far apart for a table with a place for each
        keys = np.unique(keys, return_inverse=True)[1]
    rows, first_of = np.arange(len(keys)), np.full(keys.max() + 1, len(keys))
    np.minimum.at(first_of, keys, rows)
    is_first = first_of[keys] == rows
    return rows[is_first], (np.cumsum(is_first) - 1)[first_of[keys]]
