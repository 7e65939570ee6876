"""The lead's marks on splits: reading them, handing them to an analysis, and following renamed labels."""

from collections.abc import Callable, Sequence

from sqlalchemy import func, select

from ...analysis.evidence import Evidence, MarkedSplit, Observations, RoundEvidence, SplitRound
from ...batches import batched
from ...schemes.base import Scheme
from ...schemes.variables import Variable
from ...store.current import guidelines_of, latest_revision
from ...store.tables.core import assignment, item, submission
from ...store.tables.rounds import split_mark, study_round
from ..context import Record, Transaction
from .item_lists import items_of, unit_excerpts


def standing(tx: Transaction) -> Sequence[Record]:
    """Those that have not been taken back."""
    return tx.execute(select(split_mark).where(split_mark.c.mark.is_not(None)).order_by(split_mark.c.id)).all()


def variable_of(row: Record) -> str:
    return str(row.scheme if row.part is None else f"{row.scheme}::{row.part}")


def attach(tx: Transaction, evidence: Evidence, read_rounds: Callable[[], Sequence[RoundEvidence]]) -> Evidence:
    """Add what splits are shown with: the marks, and the start of each item on which answers differ."""
    marks = standing(tx)
    rounds = read_rounds() if marks else []
    split = {key for observations in evidence.observations for key in _split_items(observations)}
    rows = tx.stream(select(item.c.key, item.c.fields)) if split else ()
    keys = set(items_of(tx.config, split))
    excerpts = {unit: text for row in rows if row.key in keys for unit, text in unit_excerpts(tx.config, row).items()}
    for observations in evidence.observations:
        variable = observations.variable
        observations.excerpts = excerpts
        observations.marks = [_marked(tx, row, variable, rounds) for row in marks if variable_of(row) == variable.name]
    return evidence


def answered_under(tx: Transaction, keys: Sequence[str], *, before_round: int) -> int:
    """The newest version of the guidelines under which any of these items had been answered."""
    given = assignment.join(item).join(submission, latest_revision)
    newest = select(func.max(guidelines_of())).select_from(given).where(assignment.c.round < before_round)
    batches = batched(items_of(tx.config, keys))
    return max((tx.execute(newest.where(item.c.key.in_(batch))).scalar() or 0 for batch in batches), default=0)


def carry_over(tx: Transaction, scheme: Scheme) -> None:
    """A grid's rows are renamed as its labels are."""
    for old, new in scheme.renames().items():
        for column in split_mark.c["first_label", "second_label", "part"]:
            tx.execute(
                split_mark.update().where(split_mark.c.scheme == scheme.name, column == old).values({column: new})
            )


def _split_items(observations: Observations) -> set[str]:
    last = dict(zip(observations.items, observations.values, strict=True))
    return {key for key, value in zip(observations.items, observations.values, strict=True) if value != last[key]}


def _marked(tx: Transaction, row: Record, variable: Variable, rounds: Sequence[RoundEvidence]) -> MarkedSplit:
    """Its outcome comes from the round that was opened for it, and any others that answered most of its items."""
    labels, keys = (row.first_label, row.second_label), set(row.item_keys)

    def of_split(observations: Observations | None) -> Observations:
        whole = observations or Observations(variable)
        return whole.select(at for at, key in enumerate(whole.items) if key in keys)

    later = []
    for round in (round for round in rounds if round.number > row.marked_in_round):
        after = of_split(round.own.get(variable.name))
        if round.number == row.round or 2 * len(set(after.items)) >= len(keys):
            version = select(study_round.c.guideline_version).where(study_round.c.number == round.number)
            is_new = tx.execute(version).scalar_one() > answered_under(tx, row.item_keys, before_round=round.number)
            later.append(SplitRound(round.number, is_new, of_split(round.earlier.get(variable.name)), after))
    return MarkedSplit(labels, row.mark, tuple(later))
