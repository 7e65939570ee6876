"""Models' labels from a table, set beside people's from a table or a study."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ... import kinds
from ...formats.cells import number_in
from ...formats.labels.answers import LabelTable
from ...formats.labels.spellings import id_key, merge
from ...formats.layouts.export import AFTER_SUGGESTION
from ...formats.tables import list_names
from ...problems import UserError
from ...schemes.pairwise import SIDES
from ..evidence import Observations
from ..export_columns import comparing_schemes, flagged
from ..numbers import numeric_scale
from .report import Trial

_OTHER_SIDE = {"left": "right", "right": "left"}
Sides = dict[str, tuple[str, str]]
"""Item -> the systems that `left` and `right` stand for."""


def models_in(table: LabelTable) -> LabelTable:
    """The answers that an export marks as models'."""
    marked = flagged(table, "model")
    return table.only([answer in marked for answer in range(len(table))], "answers of people")


def on_same_sides(table: LabelTable, sides: Sides) -> LabelTable:
    """With `left` and `right` exchanged where a row has them otherwise than `sides`, which gains the new items."""
    shown = list(zip(table.extra("left"), table.extra("right"), strict=False))
    if not shown or not _OTHER_SIDE.keys() & {value.casefold() for value in table.values}:
        return table
    values = [value.casefold() for value in table.values]
    for answer, (item, pair) in enumerate(zip(table.items, shown, strict=True)):
        first = sides.setdefault(item, sides.get(id_key(item), pair))
        if not all(pair) or sorted(first) != sorted(pair):
            message = f"Every row of item {item!r} must name the same two systems. Give each pair an id of its own."
            raise table.source.error(message, table.rows[answer])
        if first != pair:
            values[answer] = _OTHER_SIDE.get(values[answer], values[answer])
    return replace(table, values=values)


def prompts_in(table: LabelTable) -> dict[str, str]:
    """Item -> its prompt, in a table of comparisons that names them."""
    cells = (
        (table.extra("prompt_id") or table.extra("prompt")) if table.extra("left") or table.extra("system_a") else []
    )
    return {item: prompt for item, prompt in zip(table.items, cells, strict=False) if prompt}


def with_exported_pairs(trial: Trial, table: LabelTable) -> Trial:
    """A blind study's export names the systems that `A` and `B` stand for."""
    if trial.people.variable.scheme not in comparing_schemes(table):
        return trial
    pairs = zip(table.extra("system_a"), table.extra("system_b"), strict=True)
    return replace(trial, systems=dict(zip(table.items, pairs, strict=True)), sides=SIDES)


def suggested_rows(table: LabelTable, people: Observations) -> frozenset[int]:
    """Those that an export marks so, or for which a column `suggestion` holds something."""
    marked = flagged(table, AFTER_SUGGESTION) | {row for row, cell in enumerate(table.extra("suggestion")) if cell}
    schemes, name = table.schemes, people.variable.name
    seen = {(table.items[row], table.annotators[row]) for row in marked if schemes[row] == name}
    return frozenset(row for row, key in enumerate(zip(people.items, people.annotators, strict=True)) if key in seen)


def with_models(trials: Sequence[Trial], table: LabelTable, *, keep_spellings: bool) -> list[Trial]:
    if table.is_anonymous:
        raise table.source.error("This table holds vote counts. Give each model's labels under its name.")
    schemes, names = table.by_scheme(), [trial.people.variable.name for trial in trials]
    if len(schemes) == len(trials) == 1 and not table.has_scheme_column:
        schemes = {names[0]: table}
    if schemes.keys().isdisjoint(names):
        theirs = f"The models answer {list_names(schemes)}, and people {list_names(names)}."
        raise UserError(f"{theirs} Name them alike, or choose one of people's with --scheme.")
    return [
        _with_labels(trial, schemes[name], keep_spellings) if name in schemes else trial
        for name, trial in zip(names, trials, strict=True)
    ]


def _with_labels(trial: Trial, table: LabelTable, keep_spellings: bool) -> Trial:
    people, variable = trial.people, trial.people.variable
    behaviour = kinds.of(variable.kind)
    if both := set(table.annotators) & {*people.annotators, *trial.models.annotators}:
        message = f"{list_names(sorted(both))} cannot be both in this table of models and among the other labels."
        raise UserError(table.source.places.problem(f"{message} Give each model a name of its own."))
    ids = {id_key(item): item for item in people.items} | {item: item for item in people.items}
    items = [ids.get(item) or ids.get(id_key(item), item) for item in table.items]
    if people.items and ids.keys().isdisjoint(items):
        starts = f"Its ids start {sorted(set(items))[:3]}, and people's {sorted(set(people.items))[:3]}."
        raise UserError(table.source.places.problem(f"No item here has people's labels. {starts} Spell them alike."))
    known = behaviour.labels_in(people.values).union(variable.labels)
    spelled: Mapping[str, str] = {} if keep_spellings else merge(Counter(table.values), known)
    cells = [
        _as_side(trial, item, cell) or spelled.get(cell, cell) for item, cell in zip(items, table.values, strict=True)
    ]
    if behaviour.is_label and (soft := next((cell for cell in cells if cell[:1] == "{" and cell not in known), None)):
        message = (
            "This model gives shares, and people one label. Give its likeliest label, or run `dissensus evaluate`."
        )
        raise table.source.error(message, table.rows[cells.index(soft)])
    is_open_scale = behaviour.is_ordered and _is_numeric_scale(variable.labels)
    observed = {}
    for cell in dict.fromkeys(cells):
        try:
            observed[cell] = behaviour.from_cell(cell, () if is_open_scale else variable.labels)
        except ValueError as error:
            raise table.source.error(str(error), table.rows[cells.index(cell)]) from None
    values = [observed[cell] for cell in cells]
    if behaviour.is_label and not is_open_scale and known and 2 * sum(map(known.__contains__, values)) < len(values):
        words = f"The models give {list_names(sorted(set(values)))}, and people {list_names(sorted(known))}."
        raise UserError(table.source.places.problem(f"{words} Spell the labels alike."))
    if is_open_scale and (stray := next((cell for cell in observed if number_in(cell) is None), None)):
        message = f"{stray!r} is no point of people's scale. Fix it, or pass it to --missing."
        raise table.source.error(message, table.rows[cells.index(stray)])
    if is_open_scale:  # a model may use a point that no person did
        variable = replace(variable, labels=tuple(numeric_scale({*variable.labels, *values})))
    had = trial.models
    models = Observations(variable, [*had.items, *items], [*had.annotators, *table.annotators], [*had.values, *values])
    ours = dict(zip(table.items, items, strict=True))
    prompts = {**trial.prompts, **{ours[item]: prompt for item, prompt in prompts_in(table).items()}}
    return replace(trial, people=replace(people, variable=variable), models=models, prompts=prompts)


def _as_side(trial: Trial, item: str, cell: str) -> str | None:
    """A verdict on a pair may name the system that won, as it may in an import."""
    systems = trial.systems.get(item, ())
    return trial.sides[systems.index(cell)] if cell in systems and cell not in trial.sides else None


def _is_numeric_scale(labels: Sequence[str]) -> bool:
    return bool(labels) and None not in map(number_in, labels) and list(labels) == list(numeric_scale(labels))
