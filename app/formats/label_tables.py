"""Reads labels from tables of any layout. It says how it read them, and refuses to guess."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from ..coded import Coded, distinct
from ..problems import Problem, UserError, Warn, did_you_mean
from .labels.answers import LabelTable
from .labels.duplicates import settle_duplicates
from .labels.excluding import EXCLUDED, to_exclude
from .labels.files import read_table
from .labels.guessing import doubt_over_roles
from .labels.request import Request
from .labels.spellings import id_key, merge, note_on
from .labels.table import FILE, Table
from .labels.turns import with_turns_as_items
from .labels.values import settle_values
from .layouts import LAYOUTS, Layout
from .read_as import counted
from .tables import TableSource
from .unread_cells import refuse_unread


def read_label_table(paths: Sequence[TableSource], request: Request, warn: Warn, *, hint: str = "") -> LabelTable:
    """Raises `Doubt`, with the flags that would settle it, where the table can be read in more than one way.

    `hint` is said of a file that holds something other than labels.
    """
    if request.layout is not None and request.layout not in LAYOUTS:
        hint = did_you_mean(request.layout, LAYOUTS)
        raise UserError(f"There is no layout {request.layout!r}. Give --layout one of {', '.join(LAYOUTS)}.{hint}")
    if request.layout == "mace" and request.header is None:
        request = replace(request, header=False)
    source = with_turns_as_items(read_table(paths, request, warn), request)
    if not len(source):
        raise source.error("This table holds no labels.")
    layout = LAYOUTS[request.layout] if request.layout else _recognise(source, request)
    table = layout.read(source, request)
    files = f", in {counted(len(source.places.paths), 'file')}" if len(source.places.paths) > 1 else ""
    table = replace(table, layout=layout.NAME, description=layout.DESCRIPTION + files)
    _refuse_other_layouts(table, warn, hint)
    table = settle_values(_one_scheme(table, request), request)
    _refuse_unnamed(table)
    if not (table.is_exact or request.keep_spellings):
        table = _with_names_merged(table)
    return settle_duplicates(_without_excluded(table, request.exclude), request)


def _without_excluded(table: LabelTable, names: Sequence[str]) -> LabelTable:
    if not names:
        return table
    excluded = to_exclude(names, set() if table.is_anonymous else set(distinct(table.annotators)))
    return table.only([name not in excluded for name in table.annotators], EXCLUDED)


def _recognise(table: Table, request: Request) -> Layout:
    for layout in LAYOUTS.values():
        if layout.recognises(table, request):
            return layout
    raise doubt_over_roles(table, request)


def _one_scheme(table: LabelTable, request: Request) -> LabelTable:
    """The scheme that was asked for, where the table holds several. For a study, under the name that it has there."""
    schemes = set(distinct(table.schemes))
    if request.scheme in schemes:
        return table.only([scheme == request.scheme for scheme in table.schemes], "labels of other schemes")
    study = request.study_schemes
    if not study or table.has_scheme_column or len(schemes) != 1 or (schemes <= study.keys() and not request.scheme):
        return table
    measured = [name for name, variables in study.items() if variables] or list(study)
    name = request.scheme or (measured[0] if len(measured) == 1 else None)
    if name not in study:
        message = f"The table has no scheme column. Say which it holds with --scheme: {', '.join(study)}."
        raise UserError(table.source.places.problem(message))
    return replace(table, schemes=Coded.constant(str(name), len(table)))


def _refuse_other_layouts(table: LabelTable, warn: Warn, hint: str) -> None:
    """A file that names its columns otherwise than the rest would be left out without a word."""
    files = table.source.get(FILE)
    if files is None:
        return
    read = set(table.beside(files))
    for row in (files.texts.index(name) for name in files.counts if name not in read):
        own = [column for column in table.source if column.cells[row] is not None]
        if not set(own) & {*table.roles.get("label", ()), *table.roles.get("annotator", ())} - {files}:
            message = "This file lacks the columns that hold the others' labels. Leave it out, or use --sheet."
            raise table.source.error(f"{message} {hint}".strip(), row)
        problem = table.source.places.problem(f"This file holds no labels. {hint}".strip(), table.source.lines[row])
        warn(Problem(problem.message, problem.file, severity="warning"))


def _refuse_unnamed(table: LabelTable) -> None:
    for role, column in (("item", table.items), ("annotator", table.annotators), ("scheme", table.schemes)):
        if "" in distinct(column):
            message = f"This row has a label but no {role}. Fill it in on every row, also under merged cells."
            raise table.source.error(message, table.rows[column.index("")])
    if any(path.suffix.lower() == ".xlsx" for path in table.source.places.paths):
        refuse_unread(chain(table.annotators, table.schemes))
        for part in table.roles.get("item", ()) if table.has_item_rows else ():
            refuse_unread(table.beside(part))


def _with_names_merged(table: LabelTable) -> LabelTable:
    people, schemes = _merged(table.annotators), _merged(table.schemes)
    respelled = [item for item in distinct(table.items) if item.endswith(".0") or not item.isascii()]
    ids = set(distinct(table.items) if respelled else ())
    items = {item: id_key(item) for item in respelled if id_key(item) != item and id_key(item) in ids}
    notes = [*table.notes, *note_on(people, "annotator"), *note_on(items, "item"), *note_on(schemes, "scheme")]
    return replace(
        table,
        annotators=_respelled(table.annotators, people),
        items=_respelled(table.items, items),
        schemes=_respelled(table.schemes, schemes),
        notes=notes,
    )


def _merged(names: list[str]) -> dict[str, str]:
    return merge(Coded.of(names).counts())


def _respelled(names: list[str], merged: dict[str, str]) -> list[str]:
    return Coded.of(names).map(lambda name: merged.get(name, name)) if merged else names
