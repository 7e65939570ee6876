"""Stores an analysis so that all of it appears at once.

The report goes in as incomplete, and its items' rows follow in short batches. Readers see neither until one transaction
marks it complete and deletes the report before it. Rows whose report has gone are deleted afterwards, in batches too.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from ...batches import batched
from ...problems import Unavailable
from ...store.prepared import Prepared
from ...store.tables.core import annotator
from ...store.tables.review import annotator_result, item_result, report, workload
from ..context import Study, Transaction
from ..pacing import paced
from ..tasks import Task

Row = dict[str, Any]

ROWS_PER_WRITE = 500

_ADD = {table: Prepared(table.insert().inline()) for table in (item_result, annotator_result, workload)}


@dataclass(frozen=True)
class Analysis:
    """The rows of one analysis."""

    data_version: int
    summaries: str
    body: bytes
    annotator_ids: frozenset[int]
    annotators: list[Row]
    workloads: list[Row]
    items: list[Row]


class Superseded(Exception):
    """An analysis that is at least as new was stored first, or someone whom this one names has been erased."""


def store(study: Study, analysis: Analysis, task: Task) -> None:
    with study.writing_rows() as tx:
        task.confirm(tx)
        _take_turn(tx, analysis)
        report_id = _insert_report(tx, analysis)
    try:
        for number, batch in enumerate(paced(study, batched(analysis.items, ROWS_PER_WRITE))):
            task.progress("storing the results", 0.85 + 0.15 * number * ROWS_PER_WRITE / len(analysis.items))
            rows = [{"report_id": report_id, **row} for row in batch]
            with study.writing_rows() as tx:
                task.confirm(tx)
                _require_incomplete(tx, report_id)
                tx.run_many(_ADD[item_result], rows)
        with study.writing_rows() as tx:
            task.finish(tx)
            _take_turn(tx, analysis)
            _require_incomplete(tx, report_id)
            _complete(tx, report_id, analysis)
    finally:
        with suppress(Unavailable):  # what is left is in no page, and goes with the next analysis
            with study.writing_rows() as tx:
                tx.execute(report.delete().where(report.c.id == report_id, ~report.c.complete))
            _delete_unused_items(study)


def _take_turn(tx: Transaction, analysis: Analysis) -> None:
    """Analyses begin and complete one at a time. They lock the reports, and not the study, so annotators go on."""
    tx.execute(select(report.c.id).order_by(report.c.id).with_for_update()).all()
    if tx.execute(select(report.c.id).where(report.c.complete, report.c.data_version > analysis.data_version)).first():
        raise Superseded


def _insert_report(tx: Transaction, analysis: Analysis) -> int:
    if analysis.annotator_ids - set(tx.execute(select(annotator.c.id)).scalars()):
        raise Superseded
    row = {"data_version": analysis.data_version, "summaries": analysis.summaries, "body": analysis.body}
    return int(tx.execute(report.insert().returning(report.c.id), {**row, "created_at": tx.now}).scalar_one())


def _require_incomplete(tx: Transaction, report_id: int) -> None:
    if not tx.execute(select(report.c.id).where(report.c.id == report_id, ~report.c.complete)).first():
        raise Superseded


def _complete(tx: Transaction, report_id: int, analysis: Analysis) -> None:
    """This also deletes the incomplete reports that are no newer, whether or not their writers are alive."""
    tx.execute(report.delete().where(report.c.id != report_id, report.c.data_version <= analysis.data_version))
    tx.execute(report.update().where(report.c.id == report_id).values(complete=True))
    for table, rows in ((annotator_result, analysis.annotators), (workload, analysis.workloads)):
        tx.execute(table.delete())
        tx.run_many(_ADD[table], rows)


def _delete_unused_items(study: Study) -> None:
    key = item_result.c["report_id", "item_id"]
    with study.reading() as tx:
        unused = select(*key).where(item_result.c.report_id.not_in(select(report.c.id))).order_by(*key)
        ranges = [
            dict(batch)  # the last item of each report in the batch
            for batch in batched(map(tuple, tx.stream(unused)), ROWS_PER_WRITE)
        ]
    for last_items in paced(study, ranges):
        with study.writing_rows() as tx:
            for report_id, last in last_items.items():
                tx.execute(item_result.delete().where(key.report_id == report_id, key.item_id <= last))
