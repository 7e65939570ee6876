"""Turns a view into a file, streamed from one snapshot."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from enum import StrEnum
from functools import partial

from ...formats.writers import Column, Format, write_table
from ...store.connecting import Unwritable
from ..adjudication import aggregation
from ..answers import unfinished_imports
from ..context import Progress, Study, Transaction
from ..refusals import Refusal
from ..results import reports
from . import answers, bundle, camps, changes, fields, final, people, scores, soft, systems, training
from .table import Pieces, Rows, Table
from .watching import unwatched, watched

Export = Callable[[Study], Pieces]
Runner = Callable[[Study, Export], Pieces]

log = logging.getLogger("dissensus")


class View(StrEnum):
    LABELS = "labels"
    MATRIX = "matrix"
    SOFT = "soft"
    TRAINING = "training"
    FINAL = "final"
    SCORES = "scores"
    CAMPS = "camps"
    CAMP_LABELS = "camp_labels"
    ITEMS = "items"
    ANNOTATORS = "annotators"
    PARTICIPATIONS = "participations"
    HISTORY = "history"
    SURVEYS = "surveys"


_BY_ROUND: dict[View, Callable[[Transaction, int | None], Table]] = {
    View.LABELS: answers.labels,
    View.MATRIX: answers.matrix,
    View.SOFT: lambda tx, round: systems.of_items(tx, soft.table(tx, round)),
    View.TRAINING: training.table,
    View.FINAL: lambda tx, round: systems.of_items(tx, final.table(tx, round)),
    View.SCORES: scores.table,
}
_WITHOUT_ROUND_COLUMN = (View.SOFT, View.FINAL, View.SCORES)  # in `matrix`, one would pass for an annotator
_OF_CAMPS = {View.CAMPS: camps.members, View.CAMP_LABELS: camps.labels}
_WHOLE = {
    **_OF_CAMPS,
    View.ITEMS: fields.items,
    View.ANNOTATORS: people.annotators,
    View.PARTICIPATIONS: people.participations,
    View.HISTORY: answers.history,
    View.SURVEYS: people.surveys,
}
TAKE_ITEM_FIELDS = (View.LABELS, View.MATRIX, View.SOFT, View.FINAL, View.CAMP_LABELS, View.HISTORY)
_RECORDS = (View.HISTORY, View.PARTICIPATIONS)
"""These say what was stored and by whom, so they are true of a part of an import too.

Accepting that part takes a write and cannot be undone. Rescuing answers and paying people must not depend on it.
"""


def offered(tx: Transaction, round: int | None) -> list[View]:
    """The views that this study has, for one round or for all."""
    _check_round(tx, round)
    views = View if round is None else _BY_ROUND
    applies = {View.SCORES: tx.config.bws_config, View.PARTICIPATIONS: tx.config.is_paid}
    searches = [summary.report.perspectives for summary in reports.summaries(tx).values()]
    applies |= dict.fromkeys(_OF_CAMPS, any(search and search.found for search in searches))
    return [view for view in views if applies.get(view, True)]


def _here(study: Study, export: Export) -> Pieces:
    return export(study)


def export(
    study: Study,
    view: View,
    format: Format,
    actor: str,
    *,
    round: int | None = None,
    item_fields: bool = False,
    estimated: bool = False,
    run: Runner = _here,
    progress: Progress = unwatched,
) -> Pieces:
    """A download, which is logged. What would stop it is raised here, before the first piece is sent."""
    if item_fields and view not in (*TAKE_ITEM_FIELDS, View.TRAINING, View.ITEMS):  # which always have them
        raise Refusal(
            "{view} cannot carry items' fields. These can: {views}.", view=view, views=", ".join(TAKE_ITEM_FIELDS)
        )
    if estimated and view is not View.TRAINING:
        raise Refusal("{view} has no estimated shares. Export training for those.", view=view)
    write = partial(
        table_pieces,
        view=view,
        format=format,
        round=round,
        item_fields=item_fields,
        progress=progress,
        estimated=estimated,
    )
    return _logged(study, run(study, write), actor, view=view, format=format, round=round)


def export_bundle(
    study: Study,
    actor: str,
    *,
    demographics: bool = False,
    free_text: bool = False,
    exclusion_reasons: bool = False,
    run: Runner = _here,
    progress: Progress = unwatched,
) -> Pieces:
    """The zip for publication. Each flag adds something that is withheld by default."""
    extras = bundle.Extras(demographics, free_text, exclusion_reasons)
    write = partial(_bundle_pieces, extras=extras, progress=progress)
    return _logged(study, run(study, write), actor, view="bundle", **vars(extras))


def export_changes(study: Study, cursor: str | None, actor: str, *, run: Runner = _here) -> Pieces:
    """What has changed in `labels` since the cursor, or all of it."""
    return _logged(study, run(study, partial(changes.pieces, cursor=cursor)), actor, view="changes")


def _bundle_pieces(study: Study, *, extras: bundle.Extras, progress: Progress) -> Pieces:
    progress("Analysing the answers", None)
    with _reading(study, with_finals=True) as tx:
        unfinished_imports.require_none(tx)
        yield b""
        yield from bundle.pieces(tx, extras, progress)


def table_pieces(
    study: Study,
    view: View,
    format: Format,
    round: int | None = None,
    item_fields: bool = False,
    progress: Progress = unwatched,
    estimated: bool = False,
) -> Pieces:
    reading: AbstractContextManager[Transaction]
    if view in _OF_CAMPS and round is None:
        reading = reports.reading_current(study, camps=True)
    else:
        reading = _reading(study, with_finals=view is View.FINAL and round is None)
    with reading as tx:
        if view not in _RECORDS:
            unfinished_imports.require_none(tx)
        table = _table(tx, view, round)
        table = watched(tx, training.with_estimates(tx, table, round) if estimated else table, view, progress)
        columns, rows = fields.added(tx, table) if item_fields and view in TAKE_ITEM_FIELDS else table
        with closing(rows):
            pieces = write_table(columns, rows, format)
            yield b""
            yield from pieces


def _reading(study: Study, *, with_finals: bool) -> AbstractContextManager[Transaction]:
    """Final values that come from a model must be current, whether or not a worker is running."""
    return reports.reading_current(study) if with_finals and aggregation.needs_report(study.config) else study.reading()


def _table(tx: Transaction, view: View, round: int | None) -> Table:
    if round is not None and view not in _BY_ROUND:
        raise Refusal("{view} has no rounds to choose from. These do: {views}.", view=view, views=", ".join(_BY_ROUND))
    _check_round(tx, round)
    table = _BY_ROUND[view](tx, round) if view in _BY_ROUND else _WHOLE[view](tx)
    return table if round is None or view not in _WITHOUT_ROUND_COLUMN else _naming_round(table, round)


def _naming_round(table: Table, round: int) -> Table:
    """The column follows those that the view had when it was first released, so that none of them moves."""
    names = [column.name for column in table.columns]
    place = names.index("entropy_within") if "entropy_within" in names else len(names)

    def rows() -> Rows:
        with closing(table.rows):
            yield from ((*row[:place], round, *row[place:]) for row in table.rows)

    return Table([*table.columns[:place], Column("round", int), *table.columns[place:]], rows())


def _check_round(tx: Transaction, round: int | None) -> None:
    if round is not None and not 1 <= round <= tx.state.round:
        raise Refusal("There is no round {round}. The study is in round {last}.", round=round, last=tx.state.round)


def _logged(study: Study, pieces: Pieces, actor: str, **details: object) -> Pieces:
    next(pieces)  # the first piece is empty, and comes once every check has passed
    try:
        with study.writing_rows() as tx:
            tx.audit(actor, "export", about=None, **details)
    except Unwritable as error:  # an export is then how the answers are rescued
        log.warning("This export is not in the study's log, as the database takes no writes (%s).", error)
    except BaseException:
        pieces.close()
        raise
    return pieces
