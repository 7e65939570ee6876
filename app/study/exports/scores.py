"""The `scores` view: each source item's score in a best-worst study."""

from ...formats.cells import as_text
from ...formats.writers import Column
from ..context import Transaction
from ..results import best_worst
from .table import Table

_COLUMNS = (
    Column("item_id"),
    Column("scheme"),
    Column("score", float),
    Column("method"),
    Column("best", int),
    Column("worst", int),
    Column("judgements", int),
    Column("text"),
)


def table(tx: Transaction, round: int | None) -> Table:
    return Table(_COLUMNS, ((*score[:-1], as_text(score.text)) for score in best_worst.scores(tx, round=round)))
