"""The estimated shares, as further columns of the training table."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from operator import itemgetter
from typing import Any

from ..formats.item_columns import named_apart
from ..formats.writers import Column
from ..stats.shares import estimate_shares, has_shares
from .answers import read_answers
from .evidence import Evidence

Rows = Generator[Sequence[Any], None, None]


def with_estimates(
    columns: Sequence[Column], rows: Rows, evidence: Evidence, unit_of: Callable[[Sequence[Any]], str] = itemgetter(0)
) -> tuple[list[Column], Rows]:
    """The estimates are those of the report. `unit_of` gives a row's item, as the evidence names it."""
    added, blocks = [], []
    for each in evidence.observations:
        answers = read_answers(each)
        if len(answers.design) and has_shares(answers):
            shares = estimate_shares(answers, answers.sample(), anonymous=each.anonymous).shares
            added += [Column(f"{each.variable.name}.estimated_share.{label}", float) for label in answers.classes]
            blocks.append(({item: place for place, item in enumerate(answers.design.items)}, shares))

    def longer() -> Rows:
        with closing(rows):
            for row in rows:
                cells, unit = list(row), unit_of(row)
                for places, shares in blocks:
                    cells += shares[places[unit]].tolist() if unit in places else [None] * shares.shape[1]
                yield cells

    return [*columns, *named_apart(added, columns)], longer()
