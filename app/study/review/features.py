"""Which optional features a study uses, so that the admin pages can leave out the others."""

from sqlalchemy import ColumnElement, Table, literal, select

from ...store.tables.core import annotator, page_answer
from ...store.tables.decisions import decision
from ..context import Transaction
from ..people import api_tokens
from ..results import judges, reports, surveys


def in_use(tx: Transaction) -> frozenset[str]:
    """Every admin page asks, so nothing here may read rows in proportion to the study's size."""
    config = tx.config
    has_uploads = _has_rows(tx, annotator, annotator.c.attributes.is_not(None))
    can_queue = any(scheme.policy in ("majority", "adjudicate") for scheme in config.schemes.values())
    found = {
        "adjudication": config.adjudication.enabled or can_queue or _has_rows(tx, decision),
        "groups": has_uploads or surveys.have_groups(tx) or _may_have_camps(tx),
        "models": config.model_annotators or judges.has_models(tx),
        "pay": config.is_paid,
        "ranking": config.compare,
        "surveys": _has_rows(tx, page_answer),
        "tokens": api_tokens.every(tx),
    }
    return frozenset(name for name, is_used in found.items() if is_used)


def _has_rows(tx: Transaction, table: Table, *conditions: ColumnElement[bool]) -> bool:
    return tx.execute(select(literal(1)).select_from(table).where(*conditions).limit(1)).first() is not None


def _may_have_camps(tx: Transaction) -> bool:
    searches = (summary.report.perspectives for summary in reports.summaries(tx).values())
    return any(camps and (camps.found or camps.deferred) for camps in searches)
